"""Unmarked parts rearranged into what an author who used markers would have written."""

import re
from collections.abc import Iterator
from itertools import pairwise

from rules.importing.sheets.chunks import Chunk, Shape
from rules.importing.sheets.locators import BOOK_TITLE
from rules.importing.sheets.markers import Aside, Heading, Role, Topic
from rules.importing.sheets.parts import Part
from rules.importing.sheets.signs import SHEET_WORDS, emphasis_of, is_commentary, is_sign_off
from rules.importing.sheets.splitting import BARE_RANK
from rules.text.entries import Kind

_KINDS = {
    Kind.BALANCE: re.compile(r"\b(?:re)?balanc(?:e|ing)\b|\b(?:nerfs|buffs)\b", re.I),
    Kind.CLARIFICATION: re.compile(r"\b(?:clarifications?|rulings)$", re.I),
}
_MODS = re.compile(r"\b(?:mods|variants|optional rules|modules)\b", re.I)
_GROUP = re.compile(r"\b(?:changes|questions|updates|rules)$", re.I)
_INTRODUCTION = re.compile(
    r"(?:intro(?:duction)?|foreword|preface|about|overview|welcome|why)\b", re.I
)
_CLOSING = re.compile(r"(?:conclusions?|(?:final|closing) \w+|thanks?|credits|feedback)\b", re.I)


def guess_structure(parts: list[Part]) -> list[Part]:
    parts = _with_closing(parts)
    _resume_after_examples(parts)
    _move_lead_ins(parts)
    parts = [piece for part in parts for piece in _with_commentary(part)]
    _label_title(parts)
    _label_headings(parts)
    return parts


def _with_closing(parts: list[Part]) -> list[Part]:
    last = parts[-1]
    if last.marked or (not any(map(_makes_entry, parts)) and not last.heading):
        return parts
    needed = 0 if last.opener is None or (last.item and not last.item.takes_text) else 1
    signs = (index for index, chunk in enumerate(last.body) if is_sign_off(chunk))
    start = next((index for index in signs if index >= needed), None)
    if last.opener is None and last.body:
        start = 0
    if start is None:
        return parts
    last.body, closing = last.body[:start], last.body[start:]
    return [*parts, Part(Heading("", 0, Role.CLOSING), body=closing)]


def _resume_after_examples(parts: list[Part]) -> None:
    """An example that starts on its marker's line is one paragraph, and the rule goes on after."""
    wording: Part | None = None
    for part in parts:
        if wording and part.topic is Topic.EXAMPLE and part.body and part.body[0].inline:
            pictures = [chunk for chunk in part.body[1:2] if chunk.text.startswith("![")]
            kept = 1 + len(pictures)
            wording.body += part.body[kept:]
            del part.body[kept:]
        else:
            wording = part if part.item and part.item.takes_text and not part.marked else None


def _move_lead_ins(parts: list[Part]) -> None:
    """A comment that ends in a colon gives the reason for the item after it."""
    for part, following in pairwise(parts):
        item = following.item
        if not item or item.follows or part.marked or part.heading or part is parts[0]:
            continue
        needed = 1 if part.topic or (part.item and part.item.takes_text) else 0
        if part.opener is None:
            item.preface[:0], part.body = part.body, []
        elif len(part.body) > needed and part.body[-1].text.endswith(":"):
            item.preface.insert(0, part.body.pop())


def _with_commentary(part: Part) -> Iterator[Part]:
    """Unmarked wording ends where its author starts to talk about it."""
    yield part
    if part.marked or not (part.item and part.item.takes_text):
        return
    if not part.item.clause and len(part.body) > 1 and is_commentary(part.body[0]):
        part.item.preface.append(part.body.pop(0))
    for index, chunk in enumerate(part.body[1:], 1):
        if not chunk.is_bullet and (is_commentary(chunk) or emphasis_of(chunk) == 1):
            part.body, comments = part.body[:index], part.body[index:]
            yield Part(Aside(Topic.WHY), body=comments)
            return


def _makes_entry(part: Part) -> bool:
    return bool(part.item or part.topic is Topic.QUESTION)


def _label_title(parts: list[Part]) -> None:
    """The title is among the headings that open the document, before any text."""
    opening: list[Heading] = []
    for part in parts[1:]:
        if not part.heading or part.heading.role:
            break
        opening.append(part.heading)
        if part.body:
            break
    if not opening or len(parts[0].body) > 1:
        return
    tops = [part for part in parts if part.heading and part.heading.rank == 1]
    named = [heading for heading in opening if SHEET_WORDS.search(heading.title)]
    if opening[0].rank == 1 and len(tops) == 1:
        named = opening[:1]
    elif not named and len(opening) > 1 and opening[0].rank == BARE_RANK:
        named = [heading for heading in opening[:1] if not _describe(heading)]
    if named:
        for heading in opening[: opening.index(named[0])]:
            heading.role, heading.title = Role.TITLE, ""
        named[0].role = Role.TITLE


def _label_headings(parts: list[Part]) -> None:
    starts = [index for index, part in enumerate(parts) if part.heading]
    entries = [index for index, part in enumerate(parts) if _makes_entry(part)]
    begun = False
    for start, end in zip(starts, [*starts[1:], len(parts)], strict=False):
        part, heading = parts[start], parts[start].heading
        assert heading
        begun |= bool(entries) and entries[0] < start
        if heading.role is None:
            below = parts[end].heading if end < len(parts) else None
            has_items = any(map(_makes_entry, parts[start:end]))
            heading.role = _role(heading, part.body, has_items, below, begun)
        begun |= heading.role is Role.ENTRY


def _describe(heading: Heading) -> bool:
    """Note what a heading says of everything under it, and whether it says anything."""
    title = heading.title
    heading.kind = next((kind for kind, words in _KINDS.items() if words.search(title)), None)
    heading.holds_mods = bool(_MODS.search(title))
    book = SHEET_WORDS.sub("", title).strip(" :-–—")
    heading.book = book if BOOK_TITLE.search(book) else ""
    return bool(heading.kind or heading.holds_mods or heading.book)


def _role(
    heading: Heading, body: list[Chunk], has_items: bool, below: Heading | None, begun: bool
) -> Role:
    title = heading.title
    groups = _describe(heading) or bool(SHEET_WORDS.search(title))
    introduces = bool(body) and body[-1].text.endswith(":") and not has_items
    groups |= introduces or not (body or has_items)
    if heading.rank == BARE_RANK:
        heading.rank -= 2 if groups else title.isupper()
    if has_items or groups:
        return Role.SECTION
    prose = [chunk for chunk in body if chunk.shape is Shape.PROSE]
    talks = title.endswith("?") or 2 * sum(map(is_commentary, prose)) > len(prose)
    if not begun and (talks or _INTRODUCTION.match(title)):
        return Role.INTRODUCTION
    if below is None or below.role is Role.CLOSING:
        return Role.CLOSING if talks or _CLOSING.match(title) else Role.ENTRY
    holds_more = heading.rank < below.rank < BARE_RANK and _GROUP.search(title)
    return Role.SECTION if talks or holds_more else Role.ENTRY
