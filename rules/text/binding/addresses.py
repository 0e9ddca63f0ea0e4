"""Following an address to the part of a text that it names, or saying why it names none."""

import re
from collections.abc import Callable
from dataclasses import replace

from rules.text.changes import Address, Step, Unit
from rules.text.placement import MissError
from rules.text.structure import grid
from rules.text.structure.outline import Outline, Part
from rules.text.structure.quotes import ELLIPSES, fold, name_key
from rules.text.wording import count, describe_address, describe_step, noun, plural

CHECK_THE_EDITION = "Check it against this edition."
_ASIDE = re.compile(r"\([^()]*\)")
_TABLE_WORD = re.compile(r"\b(?:the|table)\b[ \d.:-]*", re.IGNORECASE)
_MEASURE = re.compile(
    r"[*_:]* ([-+−]?\d[\w/\"”]*+(?: (?:ft|feet|inches|hexes|m)\b)?)(?![.,]\d| ?[-+(])"
)
_ELLIPSIS = re.compile("|".join(map(re.escape, reversed(ELLIPSES))))


def locate(outline: Outline, address: Address, old: str | None = None) -> Part:
    """The part at an address that has no `words` step. `old` is what that part should say."""
    part = outline.rule
    for depth, step in enumerate(address):
        holder = describe_address(address[:depth]) if depth else "this rule"
        found = parts_at(outline, part, step)
        if old and depth == len(address) - 1 and step.index is None:
            found = [each for each in found if says(outline, each, old)] or found
        part = choose(found, step, holder)
    return part


def locate_value(outline: Outline, address: Address, old: str) -> Part:
    """Where to swap `old`. A stat that no profile labels is in the one sentence that names it."""
    try:
        return locate(outline, address)
    except MissError:
        if not all(step.unit in (Unit.ROW, Unit.CELL) and step.name for step in address):
            raise
        names = [re.compile(rf"\b{re.escape(step.name or '')}s?\b", re.I) for step in address]
        found = [
            sentence
            for sentence in outline.sentences(outline.rule)
            if says(outline, sentence, old)
            and all(name.search(outline.text, sentence.start, sentence.end) for name in names)
        ]
        if len(found) != 1:
            raise
        return found[0]


def says(outline: Outline, part: Part, quoted: str) -> bool:
    """Whether a part holds some quoted wording, in which an ellipsis stands for any words."""
    pieces = [piece.strip(" .") for line in quoted.split("\n") for piece in _ELLIPSIS.split(line)]
    return all(outline.wording.find(piece, part.start, part.end) for piece in pieces if fold(piece))


def choose(found: list[Part], step: Step, holder: str) -> Part:
    """The part, or run of parts, that a step's ordinal picks."""
    holder = holder[0].upper() + holder[1:]
    if not found:
        missing = describe_step(step).removeprefix("the ") if step.name else plural(step.unit)
        raise MissError(f"{holder} has no {missing}. {CHECK_THE_EDITION}")
    if step.index is None:
        if len(found) > 1:
            which = f"{plural(step.unit)} of that name" if step.name else plural(step.unit)
            raise MissError(f"{holder} has {count(len(found))} {which}. Say which one is meant.")
        return found[0]
    first, last = (
        index - 1 if index > 0 else len(found) + index
        for index in (step.index, step.last or step.index)
    )
    if not 0 <= first <= last < len(found):
        units = noun(step.unit) if len(found) == 1 else plural(step.unit)
        raise MissError(
            f"{holder} has {count(len(found))} {units}, so {describe_step(step)} can't be found. "
            f"{CHECK_THE_EDITION}"
        )
    return replace(found[first], end=found[last].end)


def parts_at(outline: Outline, within: Part, step: Step) -> list[Part]:
    """The parts that a step's ordinal would count."""
    match step.unit:
        case Unit.PARAGRAPH | Unit.BULLET if step.name:
            return _named(outline.subentries(within), step.name)
        case Unit.PARAGRAPH:
            return outline.paragraphs(within)
        case Unit.SENTENCE if within.unit is Unit.ROW:
            return outline.sentences(grid.cells(outline, within)[-1])
        case Unit.SENTENCE:
            return outline.sentences(within)
        case Unit.BULLET:
            return outline.bullets(within)
        case Unit.SUBENTRY:
            found = _named(outline.subentries(within), step.name)
            return found or _named(grid.profile_cells(outline, within), step.name)
        case Unit.TABLE:
            return _tables(outline, within, step.name)
        case Unit.ROW:
            return _rows(outline, within, step.name)
        case Unit.CELL:
            return _cells(outline, within, step.name)
    raise MissError("Quoted words can only be the last thing that a change names. Reword it.")


def _tables(outline: Outline, within: Part, name: str | None) -> list[Part]:
    found = grid.tables(outline, within)
    if not name:
        return found
    bare = _TABLE_WORD.sub("", name).strip()
    return (
        _named(found, name, lambda caption: _TABLE_WORD.sub("", caption))
        or [table for table in found if grid.is_headed(outline, table, bare)]
        # A rule's only table often goes by the rule's own name.
        or (found if len(found) == 1 else [])
    )


def _rows(outline: Outline, within: Part, key: str | None) -> list[Part]:
    found = grid.rows(outline, within)
    return (
        _named(found, key)
        or [row for row in found if grid.holds(outline, row, key or "")]
        or [row for row in found if name_key(_headed(outline, row)) == name_key(key or "")]
    )


def _headed(outline: Outline, row: Part) -> str:
    """A row's key after its column's name, as in "level 3"."""
    return " ".join([*(cell.name for cell in grid.cells(outline, row)[:1]), row.name])


def _cells(outline: Outline, within: Part, column: str | None) -> list[Part]:
    if within.unit is Unit.ROW:
        return _named(grid.cells(outline, within), column)
    if found := _named(grid.profile_cells(outline, within), column):
        return found
    body = grid.rows(outline, within)
    if column and body and _named(grid.cells(outline, body[0]), column):
        raise MissError("That table has several rows. Say which row is meant.")
    # A profile may be set as a line of labelled values rather than as a table.
    if not column:
        return []
    return _named(outline.subentries(within), column) or _measures(outline, within, column)


def _measures(outline: Outline, within: Part, label: str) -> list[Part]:
    """The values that follow a word in a sub-entry's running text, as in "reach 5 ft."."""
    if within.unit is not Unit.SUBENTRY:
        return []
    labels = outline.wording.find(label, within.body, within.end)
    values = (_MEASURE.match(outline.text, end, within.end) for _, end in labels)
    return [Part(Unit.CELL, *value.span(1), value.start(1)) for value in values if value]


def _named(
    parts: list[Part],
    name: str | None,
    shorten: Callable[[str], str] = lambda name: _ASIDE.sub("", name),
) -> list[Part]:
    """The parts of exactly this name, or failing that of this name once both are shortened."""
    if not name:
        return parts
    exact, short = name_key(name), name_key(shorten(name))
    return [part for part in parts if name_key(part.name) == exact] or [
        part for part in parts if short and name_key(shorten(part.name)) == short
    ]
