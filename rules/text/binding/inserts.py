"""Adding words, sentences, bullets, rows and blocks to a text."""

import re
from dataclasses import replace

from rules.text.binding.addresses import locate
from rules.text.binding.splices import (
    ALREADY_APPLIED,
    Splice,
    as_bullets,
    as_inline,
    as_new_list,
    as_rows,
    read_rows,
    renumbering,
)
from rules.text.binding.swaps import add_words, find_words
from rules.text.changes import Address, Instruction, Position, Step, Unit, quotes_words
from rules.text.placement import MissError, Size
from rules.text.structure import grid
from rules.text.structure.blocks import BREAK, BlockKind, kind_of, normalise
from rules.text.structure.outline import Outline, Part
from rules.text.structure.plain import plain_text
from rules.text.structure.quotes import fold, words_of
from rules.text.structure.sentences import final_stop, space_between

_ADDED_INSIDE = {
    Unit.RULE: Unit.PARAGRAPH,
    Unit.TABLE: Unit.ROW,
    Unit.SENTENCE: Unit.WORDS,
    Unit.WORDS: Unit.WORDS,
}
# Fewer words than this can be in a rule already by chance.
_TELLING_WORDS = 4
_NAME = re.compile(r"[^\s,;]+(?: [^\s,;]+){0,3}")


def insert(outline: Outline, instruction: Instruction) -> list[Splice]:
    address = instruction.address
    leads = instruction.position in (Position.BEFORE, Position.START)
    adds = _what_is_added(instruction)
    if quotes_words(address):
        return _insert_at_words(outline, instruction, adds, leads=leads)
    place = locate(outline, _holder(instruction, adds), instruction.old)
    return [_add(outline, place, adds, instruction.text, leads=leads)]


def _what_is_added(instruction: Instruction) -> Unit:
    if instruction.adds:
        return instruction.adds
    step = instruction.address[-1] if instruction.address else Step(Unit.RULE)
    beside = instruction.position in (Position.BEFORE, Position.AFTER)
    if instruction.address and (beside or step == Step(step.unit)) and step.unit is not Unit.TABLE:
        return step.unit
    return Unit.PARAGRAPH if beside else _ADDED_INSIDE.get(step.unit, Unit.SENTENCE)


def _holder(instruction: Instruction, adds: Unit) -> Address:
    """The address without a last step that only means "among those"."""
    address = instruction.address
    beside = instruction.position in (Position.BEFORE, Position.AFTER)
    return address[:-1] if address and address[-1] == Step(adds) and not beside else address


def _insert_at_words(
    outline: Outline, instruction: Instruction, adds: Unit, *, leads: bool
) -> list[Splice]:
    step, new = instruction.address[-1], instruction.text.strip()
    within = locate(outline, instruction.address[:-1])
    old = instruction.old or step.name or ""
    first = step.name if step.name and fold(step.name) != fold(old) else None
    if first:
        result = f"{first} {new} {fold(old)[len(fold(first)) :]}"
    else:
        result = f"{new} {old}" if leads else f"{old} {new}"
    splices = []
    for start, end in find_words(outline, within, step, old, result):
        if first and (anchors := outline.wording.find(first, start, end)):
            end, leads = anchors[0][1], False
        if adds is Unit.WORDS:
            splices.append(add_words(outline, start if leads else end, new, leads=leads))
        else:
            place = _around(outline, Part(Unit.WORDS, start, end, start), adds)
            splices.append(_add(outline, place, adds, new, leads=leads))
    return list(dict.fromkeys(splices))


def _around(outline: Outline, part: Part, unit: Unit) -> Part:
    """The sentence, bullet or row that a smaller part lies in, or else the part itself."""
    if unit is Unit.SENTENCE:
        candidates = outline.sentences_at(part.start)
    elif unit is Unit.BULLET:
        candidates = outline.bullets(outline.rule)
    else:
        candidates = grid.rows(outline, outline.rule) if unit is Unit.ROW else []
    touched = [each for each in candidates if each.start < part.end and part.start < each.end]
    return replace(touched[0], end=touched[-1].end) if touched else part


def _add(outline: Outline, place: Part, adds: Unit, typed: str, *, leads: bool) -> Splice:
    new = normalise(typed)
    if not outline.blocks:
        return _beside(place, as_new_list(new) if adds is Unit.BULLET else new, leads=leads)
    if adds is Unit.ROW:
        return _add_row(outline, place, typed, leads=leads)
    if adds is Unit.CELL:
        raise MissError("A single cell can't be added to a table. Replace the row or the table.")
    _check_is_new(outline, place if adds in (Unit.WORDS, Unit.SENTENCE) else outline.rule, new)
    if adds in (Unit.WORDS, Unit.SENTENCE):
        return _add_running_text(outline, place, adds, new, leads=leads)
    in_list = outline.block_at(place.start).kind is BlockKind.LIST
    if adds is Unit.BULLET or (adds is place.unit is Unit.SUBENTRY and in_list):
        return _add_bullet(outline, place, new, leads=leads)
    if adds is place.unit is Unit.SUBENTRY and not outline.is_whole_blocks(place):
        glue = BREAK + "\n" if BREAK in outline.block_at(place.start).text else " "
        return _beside(place, as_inline(outline, place.start, new), glue, Size.LINE, leads=leads)
    return _add_block(outline, place, new, leads=leads)


def _check_is_new(outline: Outline, place: Part, new: str) -> None:
    """The edition on file may be a corrected printing."""
    if len(words_of(new)) < _TELLING_WORDS:
        return
    start, end = outline.block_at(place.start).start, outline.block_at(place.end).end
    if fold(new) in fold(outline.text[start:end]):
        raise MissError(ALREADY_APPLIED)


def _beside(
    part: Part, new: str, glue: str = "\n\n", size: Size = Size.BLOCK, *, leads: bool
) -> Splice:
    if leads:
        return Splice(part.start, part.start, new + glue, size, leads=True)
    return Splice(part.end, part.end, glue + new, size)


def _add_block(outline: Outline, place: Part, new: str, *, leads: bool) -> Splice:
    start, end = outline.block_at(place.start).start, outline.block_at(place.end).end
    return _beside(replace(place, start=start, end=end), new, leads=leads)


def _add_running_text(
    outline: Outline, place: Part, adds: Unit, new: str, *, leads: bool
) -> Splice:
    if place.unit is Unit.ROW:
        place = grid.cells(outline, place)[-1]
    sentences = outline.sentences(place)
    if place.unit is Unit.CELL and not sentences:
        return _beside(place, as_inline(outline, place.start, new), "", Size.WORDS, leads=leads)
    if not sentences or (place.unit is Unit.RULE and kind_of(new) is not BlockKind.PARAGRAPH):
        return _add_block(outline, place, new, leads=leads)
    sentence = sentences[0 if leads else -1]
    own = outline.text_of(sentence)
    is_sentence = final_stop(new) is not None and (leads or new[:1].isupper())
    if adds is Unit.WORDS and not is_sentence:
        end = sentence.start + (final_stop(own) or len(own))
        listed = replace(sentence, end=end)
        if place.unit in (Unit.SUBENTRY, Unit.CELL) and _are_names(outline.text_of(listed), new):
            name = as_inline(outline, sentence.start, new)
            return _beside(listed, name, ", ", Size.WORDS, leads=leads)
        return add_words(outline, sentence.start if leads else end, new, leads=leads)
    glue = space_between(new, own) if leads else space_between(own, new)
    new = as_inline(outline, sentence.start, new)
    return _beside(sentence, new, glue, Size.SENTENCE, leads=leads)


def _are_names(listed: str, new: str) -> bool:
    """Whether "Agile, Fast (2)" is gaining a "Tough", which needs a comma of its own."""
    names = [plain_text(name) for name in (*listed.split(", "), *new.split(", "))]
    return ", " in listed and all(_NAME.fullmatch(name) and name[0].isupper() for name in names)


def _add_bullet(outline: Outline, place: Part, new: str, *, leads: bool) -> Splice:
    in_list = outline.block_at(place.start).kind is BlockKind.LIST
    if place.unit in (Unit.BULLET, Unit.SUBENTRY) and in_list:
        item = place
    elif place.unit is Unit.SENTENCE and in_list:
        item = _around(outline, place, Unit.BULLET)
    elif items := outline.bullets(place):
        item = _outer_one(outline, items, "lists", "bullet", leads=leads)
    else:
        return _add_block(outline, place, as_new_list(new), leads=leads)
    splice = _beside(item, as_bullets(outline, item, new), "\n", Size.LINE, leads=leads)
    return replace(splice, mending=renumbering(outline, item))


def _add_row(outline: Outline, place: Part, typed: str, *, leads: bool) -> Splice:
    rows = grid.rows(outline, place) or [_around(outline, place, Unit.ROW)]
    if rows[0].unit is not Unit.ROW:
        raise MissError("There is no table with rows there. Say which table gains the row.")
    row = _outer_one(outline, rows, "tables", "row", leads=leads)
    new = as_rows(outline, row, read_rows(outline, row, typed))
    if new in outline.block_at(row.start).text:
        raise MissError(ALREADY_APPLIED)
    return _beside(row, new, "\n", Size.LINE, leads=leads)


def _outer_one(
    outline: Outline, parts: list[Part], holders: str, unit: str, *, leads: bool
) -> Part:
    if outline.block_at(parts[0].start) != outline.block_at(parts[-1].start):
        raise MissError(f"This rule has several {holders}. Say which {unit} the new one follows.")
    return parts[0 if leads else -1]
