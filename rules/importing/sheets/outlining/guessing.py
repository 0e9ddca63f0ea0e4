"""Unmarked parts rearranged into what an author who used markers would have written."""

import re
from collections.abc import Iterator
from itertools import pairwise

from rules.importing.sheets.lines.chunks import Chunk, Shape
from rules.importing.sheets.lines.markers import Aside, Heading, Role, Topic
from rules.importing.sheets.lines.signs import (
    emphasis_of,
    is_commentary,
    is_labelled_caption,
    is_sign_off,
    may_be_caption,
    numbering_of,
)
from rules.importing.sheets.outlining.governing import with_governing_text
from rules.importing.sheets.outlining.headings import label_headings
from rules.importing.sheets.splitting.parts import Item, Part
from rules.text.changes import Action, Unit


def guess_structure(parts: list[Part]) -> list[Part]:
    parts = _with_closing(parts)
    captions = [Part(Aside(Topic.CAPTION), head=[chunk]) for chunk in _take_captions(parts)]
    _resume_after_examples(parts)
    _move_lead_ins(parts)
    parts = [piece for part in parts for piece in _with_commentary(part)]
    label_headings(parts)
    return [*with_governing_text(parts), *captions]


def _take_captions(parts: list[Part]) -> Iterator[Chunk]:
    """The captions of lost pictures. One that is under its picture stays with it."""
    for part, following in zip(parts, [*parts[1:], None], strict=True):
        body = part.body
        if part.marked or not body or any("![" in chunk.text for chunk in body):
            continue
        needed = 0 if part.item and not part.item.takes_text else 1
        over_heading = following and following.heading and following.heading.title
        if part.heading and over_heading and part is parts[1]:
            needed = 0 if numbering_of(over_heading) else 1
        after_list = any(chunk.is_bullet for chunk in [*part.head, *body[-2:-1]])
        if over_heading and len(body) > needed and may_be_caption(body[-1], after_list=after_list):
            yield body.pop()
        yield from filter(is_labelled_caption, body[needed:])
        body[needed:] = [chunk for chunk in body[needed:] if not is_labelled_caption(chunk)]


def _with_closing(parts: list[Part]) -> list[Part]:
    last = parts[-1]
    if last.marked or (not any(part.makes_entry or part.heading for part in parts)):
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
    """A comment that ends in a colon, or names the next item's rule, is that item's reason."""
    for part, following in pairwise(parts):
        item = following.item
        if not item or item.follows or part.marked or part.heading or part is parts[0]:
            continue
        needed = 1 if part.topic or (part.item and part.item.takes_text) else 0
        if part.opener is None:
            item.preface[:0], part.body = part.body, []
        elif len(part.body) > needed and _leads_to(item, part):
            item.preface.insert(0, part.body.pop())


def _leads_to(item: Item, above: Part) -> bool:
    comment = above.body[-1]
    if comment.text.endswith(":"):
        return True
    apart = comment.parted and not comment.inline and is_commentary(comment)
    return apart and _mentions(comment, item) and not _mentions(comment, above.item)


def _mentions(comment: Chunk, item: Item | None) -> bool:
    names = item.target.names[-1:] if item else []
    return any(re.search(rf"\b{re.escape(name)}", comment.text, re.IGNORECASE) for name in names)


def _with_commentary(part: Part) -> Iterator[Part]:
    """Unmarked wording ends where its author starts to talk about it."""
    yield part
    if part.marked or not (part.item and part.item.takes_text):
        return
    if not part.item.clause and len(part.body) > 1 and is_commentary(part.body[0]):
        part.item.preface.append(part.body.pop(0))
    for index, chunk in enumerate(part.body[1:], 1):
        talks = is_commentary(chunk) or emphasis_of(chunk) == 1 or is_sign_off(chunk)
        if not chunk.is_bullet and (talks or _outgrows(part.item, part.body[index - 1], chunk)):
            part.item.unsure |= not talks
            part.body, comments = part.body[:index], part.body[index:]
            yield Part(Aside(Topic.WHY), body=comments)
            return


def _outgrows(item: Item, above: Chunk, chunk: Chunk) -> bool:
    """Whether a new paragraph follows wording that was to be no more than sentences."""
    if not item.clause:
        return False
    replaced = item.target.steps if item.clause.action is Action.REPLACE else []
    unit = replaced[-1].unit if replaced else item.clause.adds
    both_prose = above.shape is chunk.shape is Shape.PROSE and not above.mark
    if chunk.text.startswith(("![", "[")):
        return False
    ended = both_prose and chunk.parted and above.text.endswith(".")
    return ended and unit is Unit.SENTENCE
