"""What each unmarked heading is: the title, or the start of a section, a mod or an entry."""

import re
from itertools import pairwise

from rules.importing.sheets.citations.locators import BOOK_TITLE
from rules.importing.sheets.lines.chunks import Chunk, Shape
from rules.importing.sheets.lines.markers import Heading, Role
from rules.importing.sheets.lines.signs import SHEET_WORDS, is_commentary, numbering_of
from rules.importing.sheets.splitting.parts import Part
from rules.importing.sheets.splitting.questions import FAQ
from rules.importing.sheets.splitting.splitter import BARE_RANK
from rules.text.entries import Kind

_KINDS = {
    Kind.BALANCE: re.compile(r"\b(?:re)?balanc(?:e|ing)\b|\b(?:nerfs|buffs)\b", re.I),
    Kind.CLARIFICATION: re.compile(r"\b(?:clarifications?|rulings)$", re.I),
}
_MODS = re.compile(r"\b(?:mods|variants|(?:optional|experimental|variant) rules|modules)\b", re.I)
_GROUP = re.compile(r"\b(?:changes|questions|updates|rules)$", re.I)
_INTRODUCTION = re.compile(
    r"(?:intro(?:duction)?|foreword|preface|about|overview|welcome|why)\b", re.I
)
_OF_THE_SHEET = re.compile(r"\b(?:errata|faq|corrections|version [0-9]+)\b", re.IGNORECASE)
_CLOSING = re.compile(
    r"(?:conclusions?|(?:final|closing) \w+|thanks?|credits|feedback|see you|until next)\b", re.I
)
_ONE_MOD = re.compile(
    r"[(\[](?:optional|experimental|variant|playtest\w*)(?: rule)?[)\]]|\b(?:variant|mod)$"
    r"|^(?:(?:optional|experimental|variant)(?: rule)?(?::| [-–—])|experimental\b)",
    re.IGNORECASE,
)
_ON_TRIAL = re.compile(
    r"\b(?:(?:still|currently|are|am|been) (?:experimenting|(?:play)?testing|trying out|trialling)"
    r"|(?:these|this|they|following|below|section)(?: \w+){0,2} (?:is|are) (?:\w+ )?(?<!not )"
    r"(?:optional|experimental|untested)|an (?:optional|experimental) (?:rule|module|variant))",
    re.IGNORECASE,
)
_BOOK_CODE = re.compile(r"\w \((?!(?:NEW|FAQ|WIP|TBD|OPTIONAL)\))([A-Z]{2}[A-Z0-9]{0,2})\)$")
_NO_RULE = re.compile(r"\b(?:general|misc\w*|other|various|new|updated?|[0-9]{4})\b", re.I)
_VERSION = re.compile(
    r"^(?:(?P<sign>[✦★◆†])|\[(?P<first>new|updated)\]) ?"
    r"| [(\[](?P<last>new|updated|revised|v[0-9][\w.]*|\w+ printing)[)\]]$",
    re.IGNORECASE,
)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATED = re.compile(
    r"(?:(?:updated?|added|new|changes|as of)\W{1,3}(?:in |on |for )?)?(?P<mark>"
    rf"(?:[0-9]{{1,2}}\w{{0,2}} )?{_MONTH} (?:[0-9]{{1,2}}\w{{0,2}},? )?[0-9]{{4}}"
    r"|[0-9]{4}-[0-9]{2}-[0-9]{2}|(?:v|version )[0-9][\w.]*)(?: (?:update|changes))?",
    re.IGNORECASE,
)

# A heading with the parts under it, up to the next heading.
Run = list[Part]


def label_headings(parts: list[Part]) -> None:
    _label_title(parts)
    starts = [index for index, part in enumerate(parts) if part.heading]
    runs = [parts[start:end] for start, end in pairwise([*starts, len(parts)])]
    headings = [part.heading for part in parts if part.heading]
    chapters = _chapters(headings, runs)
    # Capitals set a heading above the rest only where the rest have none.
    plain = [h.title for h in headings if h.rank == BARE_RANK and h.role is None]
    capitals_rank = 4 * sum(map(str.isupper, plain)) < 3 * len(plain)
    begun = any(part.makes_entry for part in parts[: starts[0]]) if starts else False
    for at, (heading, run) in enumerate(zip(headings, runs, strict=True)):
        if heading.role is None:
            _take_marks(heading)
            below = headings[at + 1] if at + 1 < len(headings) else None
            heading.role = _role(heading, run, below, begun=begun, chapter=at in chapters)
            if heading.rank == BARE_RANK and capitals_rank and heading.title.isupper():
                heading.rank -= 1
        begun |= heading.role is Role.ENTRY or any(part.makes_entry for part in run)
    _end_tight_lists(headings, runs)
    _find_mods_with_parts(headings)


def _label_title(parts: list[Part]) -> None:
    """The title is among the headings that open the document, before any text."""
    opening: list[Heading] = []
    for part in parts[1:]:
        if not part.heading or part.heading.role or (opening and numbering_of(part.heading.title)):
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


def _chapters(headings: list[Heading], runs: list[Run]) -> set[int]:
    """Numbered headings are the outer ones if plain headings come between them."""
    bare = [at for at, h in enumerate(headings) if h.rank == BARE_RANK and h.role is None]
    numbered = [at for at in bare if numbering_of(headings[at].title)]
    nests = any(
        at + 1 < following and len(runs[at]) == 1
        for at, following in pairwise([*numbered, len(headings) if numbered[1:] else 0])
    )
    return set(numbered) if nests else set()


def _take_marks(heading: Heading) -> None:
    title = heading.title.removeprefix(numbering_of(heading.title))
    if mark := _VERSION.search(title):
        heading.version = mark["sign"] or mark["first"] or mark["last"]
        title = title[: mark.start()] + title[mark.end() :]
    elif dated := _DATED.fullmatch(title):
        heading.version = dated["mark"]
    heading.title = title or heading.title


def _describe(heading: Heading, *, coded: bool = False) -> bool:
    """Note what a heading says of everything under it, and whether it says anything.

    Over items, a code in brackets is a book's. Elsewhere it may be part of a rule's name.
    """
    title = heading.title
    heading.kind = next((kind for kind, words in _KINDS.items() if words.search(title)), None)
    heading.holds_mods = bool(_MODS.search(title))
    book = SHEET_WORDS.sub("", title).strip(" :-–—")
    code = _BOOK_CODE.search(book) if coded else None
    heading.book = code[1] if code else book if BOOK_TITLE.search(book) else ""
    return bool(heading.kind or heading.holds_mods or heading.book)


def _role(heading: Heading, run: Run, below: Heading | None, *, begun: bool, chapter: bool) -> Role:
    title, body = heading.title, run[0].body
    has_items = any(part.makes_entry for part in run)
    governs = _describe(heading, coded=has_items) or bool(
        SHEET_WORDS.search(title) or _DATED.fullmatch(title)
    )
    introduces = bool(body) and body[-1].text.endswith(":") and not has_items
    groups = governs or chapter or introduces or not (body or has_items)
    if heading.rank == BARE_RANK:
        heading.rank -= 3 if chapter else 2 if groups else 0
    if _is_optional(heading, body, begun=begun or chapter or has_items):
        return Role.MOD
    if not (governs or FAQ.search(title) or _NO_RULE.search(title) or _GROUP.search(title)):
        heading.rule = title if all(p.topic is not None for p in run[1:]) else ""
    if has_items or groups:
        return Role.SECTION
    prose = [chunk for chunk in body if chunk.shape is Shape.PROSE]
    talks = title.endswith("?") or 2 * sum(map(is_commentary, prose)) > len(prose)
    presents = any(_OF_THE_SHEET.search(chunk.text) for chunk in body[:1])
    if not begun and (talks or presents or _INTRODUCTION.match(title)):
        return Role.INTRODUCTION
    if below is None or below.role in (Role.CLOSING, Role.APPENDIX):
        return Role.CLOSING if talks or _CLOSING.match(title) else Role.ENTRY
    holds_more = heading.rank < below.rank < BARE_RANK and _GROUP.search(title)
    return Role.SECTION if talks or holds_more else Role.ENTRY


def _is_optional(heading: Heading, body: list[Chunk], *, begun: bool) -> bool:
    """An introduction may say that the whole sheet is optional, which makes no mod of it."""
    if heading.holds_mods or heading.book or _CLOSING.match(heading.title):
        return False
    on_trial = begun and any(_ON_TRIAL.search(chunk.text) for chunk in body[:2])
    return on_trial or bool(_ONE_MOD.search(heading.title))


def _find_mods_with_parts(headings: list[Heading]) -> None:
    """Among mods, a heading with deeper ones under it holds them as its parts."""
    mods_rank = None
    for heading, below in pairwise(headings):
        if heading.holds_mods:
            mods_rank = heading.rank
        elif mods_rank is None or heading.rank <= mods_rank:
            mods_rank = None
        elif heading.role is Role.ENTRY and heading.rank < below.rank < BARE_RANK:
            heading.role = Role.SECTION


def _end_tight_lists(headings: list[Heading], runs: list[Run]) -> None:
    """After names with their text right below, a heading that stands clear is further out."""
    rank, tight = BARE_RANK, 0
    for heading, run in zip(headings, runs, strict=True):
        body = run[0].body
        if heading.rank < BARE_RANK:
            rank, tight = heading.rank if heading.kind else BARE_RANK, 0
        elif body and not body[0].parted:
            tight += 1
        elif body and tight > 1:
            heading.rank, rank = rank, BARE_RANK
