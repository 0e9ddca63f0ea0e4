"""Signs that a sheet was cut in the wrong places: an item left unread, or wording that runs on."""

import re
from collections.abc import Iterator
from itertools import pairwise

from rules.importing.drafts import Doubt
from rules.importing.sheets.citations.vocabulary import EXPLAINS
from rules.importing.sheets.lines.chunks import Chunk, Shape
from rules.importing.sheets.lines.markers import NOTE, Role, Topic
from rules.importing.sheets.lines.signs import is_commentary, states_rule
from rules.importing.sheets.lines.wraps import is_finished
from rules.importing.sheets.outlining.texts import lines_of
from rules.importing.sheets.splitting.parts import Item, Part

_PAGE = r"\b(?:pages?|pgs?\.?|pp?\.?) ?[0-9]{1,4}"
_CITES = re.compile(
    rf"\W*+(?:\w++\W++){{0,6}}?{_PAGE}|\W*+[0-9]++\.[0-9][0-9.]*+\W++(?-i:[A-Z])", re.I
)
_MENTIONS = re.compile(_PAGE, re.IGNORECASE)
_PRINTED = re.compile(
    rf"{_PAGE}|\b(?:chart|(?-i:Table)|counter|hex [0-9]+|player aid|icon"
    r"|(?:side|back|front) of th(?:is|e) card)\b",
    re.IGNORECASE,
)
_REFERS = re.compile(rf"\b(?:see|described|explained|shown|per)\b[^.()]{{0,50}}\(?{_PAGE}", re.I)
_FAULTS = re.compile(
    r"\b(?:should|wrong|incorrect\w*|typo|misprint\w*|missing|error|mistake|omitted)\b", re.I
)
_EDITS = re.compile(
    r"\b(?:strike|delete|remove|replace|change|add|insert|amend)\b"
    r"(?: [^.]{0,30}\b(?:sentence|paragraph|bullet)| (?:the following|to read|to|with):| [“\"‘])"
    r"|\b(?:should (?:now )?(?:read|say)|now reads)\b|\bshould be [“\"‘]|^this \w+ should\b"
    r"|[”\"’] (?:\w+ ){0,2}(?:deleted|removed|added)\b",
    re.IGNORECASE,
)
_ABOUT_TEXT = re.compile(
    r"\b(?:errat\w+|wording|printing|typo|clarif\w+|sentence|paragraph|version|https?)\b|©", re.I
)
_MORE_OF_IT = re.compile(
    r"[^“‘]*[.!?][”’]$|[“‘]|(?:[Aa]nd|Also|In addition|Then|Change|Replace|Delete|Remove|Add)\b"
)
_RUNS_INTO_TITLE = re.compile(r"[.!?][)”’\"]? [^.!?:]{1,80}[^\W_]$")
_FEW_WORDS = 6
_RARE = 4

UNREAD = "This seems to cite or edit a rule, but wasn't read as a change. Make it one if it is."
RUNS_ON = "It isn't clear where the new wording ends. Check its last lines."
CUT_SHORT = (
    "The lines after the new wording are kept as its rationale. Check that they aren't part."
)
NO_VERB = "This is read as a new rule, in a sheet that corrects printed ones. Check which it is."
UNNAMED = "This is read as another change to the rule above. Check that it isn't about a new one."


def stray_doubts(parts: list[Part]) -> Iterator[Doubt]:
    edits = sum(bool(part.item and part.item.clause) for part in parts)
    new_rules = [part for part in parts if _is_new_rule(part)]
    explained = [above for above, part in pairwise(parts) if _explains_at_once(part)]
    # What an author does often is meant, and what is rare in a sheet may be a misreading.
    for message, found in ((NO_VERB, new_rules), (CUT_SHORT, explained)):
        if edits > _RARE * len(found):
            yield from (Doubt(message, lines_of(part.chunks)) for part in found)
    padded = [Part(None), *parts, Part(None)]
    for above, part, below in zip(padded, parts, padded[2:], strict=False):
        if part.marked:
            continue
        for chunk in _beside_changes(part):
            if _may_be_item(chunk):
                yield Doubt(UNREAD, lines_of([chunk]))
        if part.item and (message := _about_bounds(part.item, part, above, below)):
            yield Doubt(message, lines_of(part.chunks))


def _is_new_rule(part: Part) -> bool:
    """Whether this is only a name and some text."""
    if part.marked or not part.body:
        return False
    if item := part.item:
        return not (item.clause or item.exact or item.target.located or item.target.tag)
    heading = part.heading
    return bool(heading and heading.role is Role.ENTRY and not heading.kind)


def _explains_at_once(part: Part) -> bool:
    """Whether wording was ended at a line like "This allows…", which a rule may have too."""
    if part.topic is not Topic.WHY or part.head or not part.body:
        return False
    return not part.body[0].parted and bool(EXPLAINS.match(part.body[0].text))


def _beside_changes(part: Part) -> list[Chunk]:
    """The text that edits nothing. Questions and examples have reason to speak of pages."""
    if item := part.item:
        remarks = [] if item.takes_text else part.body
        return [chunk for chunk in [*item.preface, *remarks] if not chunk.inline]
    if part.heading or part.topic is Topic.CAPTION:
        return part.chunks
    return part.body[1:] if part.topic and part.head else part.body


def _may_be_item(chunk: Chunk) -> bool:
    text = chunk.text
    if chunk.shape in (Shape.CODE, Shape.VERBATIM) or text.startswith("!["):
        return False
    if _EDITS.search(text) or (_PRINTED.search(text) and _FAULTS.search(text)):
        return True
    return bool(_CITES.match(text)) and not (_REFERS.search(text) or is_commentary(chunk))


def _about_bounds(item: Item, part: Part, above: Part, below: Part) -> str:
    if not item.clause:
        return ""
    if any(map(_MENTIONS.search, item.target.names)):
        return UNREAD
    if item.follows and _may_name_a_rule(above):
        return UNNAMED
    if item.unsure:
        return RUNS_ON
    if item.takes_text:
        return RUNS_ON if _runs_on(part.body) or _may_go_on(part, below) else ""
    if any(_CITES.match(chunk.text) and not chunk.mark for chunk in (item.wording or [])[1:]):
        return RUNS_ON
    remarks = [chunk.text for chunk in part.body if not (chunk.inline or is_commentary(chunk))]
    return CUT_SHORT if any(map(_MORE_OF_IT.match, remarks)) else ""


def _may_name_a_rule(above: Part) -> bool:
    """Whether the line over an instruction that cites nothing may be what it is about."""
    if not above.body or above.body[-1].inline or is_commentary(above.body[-1]):
        return False
    is_wording = above.item and above.item.takes_text
    return _may_be_title(above.body[-1]) or not (is_wording or above.topic)


def _may_go_on(part: Part, below: Part) -> bool:
    """Whether the subheading or note that ended some wording may be a part of it."""
    if not (part.body and below.head and below.body) or part.body[0].inline:
        return False
    if below.heading:
        return not below.head[0].parted and states_rule(below.body[0])
    return bool(NOTE.match(below.head[0].text)) and states_rule(below.body[0], surely=True)


def _is_paragraph(chunk: Chunk) -> bool:
    return chunk.shape is Shape.PROSE and not (chunk.mark or chunk.text.startswith(("![", "[")))


def _may_be_title(chunk: Chunk) -> bool:
    return _is_paragraph(chunk) and not (chunk.inline or is_finished(chunk.text))


def _runs_on(wording: list[Chunk]) -> bool:
    """Whether wording with no mark at its end may have taken in what stood after it."""
    later = [chunk for chunk in wording[1:] if _is_paragraph(chunk)]
    last = wording[-1] if wording else None
    if last and last.shape is Shape.PROSE and _RUNS_INTO_TITLE.search(last.text[-100:]):
        return True
    if not later:
        return False
    if any(_may_be_item(chunk) or _ABOUT_TEXT.search(chunk.text) for chunk in later):
        return True
    return any(map(_may_be_title, later[-1:])) or not all(map(_may_be_rule, later))


def _may_be_rule(chunk: Chunk) -> bool:
    return states_rule(chunk) or (is_finished(chunk.text) and len(chunk.text.split()) < _FEW_WORDS)
