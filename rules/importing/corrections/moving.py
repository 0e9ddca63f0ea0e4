"""Corrections that move lines: from one entry to another, or between its text and rationale."""

import textwrap
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from rules.errors import InputError
from rules.importing.corrections.anchors import Source, as_lines, holds, numbers_in
from rules.importing.corrections.excerpts import (
    Cut,
    Edit,
    edit_commentary,
    edit_entry,
    has_prose,
    inserted,
    markdown_of,
    with_text,
)
from rules.importing.corrections.values import LineRole
from rules.importing.drafts import DraftChange, DraftEntry, DraftNote, DraftSheet, Lines
from rules.importing.formats.sandbox import TooSlowError
from rules.importing.posts import read_markdown
from rules.text.changes import Action, Instruction
from rules.text.entries import Kind
from rules.text.structure.blocks import join_blocks
from rules.text.structure.plain import plain_text

NOISE, LEFT_OUT = "noise", "left-out"
_LONGEST_NAME = 60
_LOOKED_AHEAD = 20

_Holder = TypeVar("_Holder", DraftEntry, DraftSheet)


def with_entries(sheet: DraftSheet, index: int, *entries: DraftEntry, count: int = 1) -> DraftSheet:
    """These entries in place of `count` from that index."""
    kept = sheet.entries
    return replace(sheet, entries=(*kept[:index], *entries, *kept[index + count :]))


def set_aside(sheet: DraftSheet, numbers: Sequence[int], role: str) -> DraftSheet:
    """No doubt remains about lines that aren't used."""
    gone = set(numbers)
    doubts = (d for d in sheet.doubts if not (d.lines and gone.issuperset(numbers_in(d.lines))))
    notes = (*sheet.notes, DraftNote(role, as_lines(numbers)))
    return replace(sheet, notes=notes, doubts=tuple(doubts))


def without_notes(sheet: DraftSheet, numbers: Iterable[int]) -> DraftSheet:
    gone = set(numbers)
    notes = (replace(note, lines=_without(note.lines, gone)) for note in sheet.notes)
    return replace(sheet, notes=tuple(note for note in notes if note.lines))


def mark(
    sheet: DraftSheet, source: Source, index: int | None, numbers: list[int], role: LineRole
) -> DraftSheet:
    if index is None and role is not LineRole.NOISE:
        return sheet
    sheet, text = _take(sheet, source, numbers)
    if index is None or role is LineRole.NOISE:
        sheet = set_aside(sheet, numbers, NOISE)
    else:
        sheet = with_entries(sheet, index, _give(sheet.entries[index], source, numbers, text, role))
    return replace(sheet, entries=tuple(e for e in sheet.entries if source.written(e.lines)))


def merge(sheet: DraftSheet, index: int) -> DraftSheet:
    """An item with no verb of its own continues the wording above it."""
    first, second = sheet.entries[index - 1 : index + 1]
    changes = list(first.changes)
    for change in second.changes:
        said, above, name = change.instruction, changes[-1], change.citation.title
        is_same_rule = change.citation == above.citation and said.action is Action.NOTE
        if has_prose(above) and (is_same_rule or (change.tentative and said.adds_rule)):
            label = "" if is_same_rule or not name else markdown_of(f"**{name}**")
            changes[-1] = with_text(above, join_blocks(above.instruction.text, label, said.text))
        else:
            changes.append(change)
    merged = replace(
        first,
        changes=tuple(changes),
        rationale=join_blocks(first.rationale, second.rationale),
        questions=first.questions + second.questions,
        examples=first.examples + second.examples,
        lines=as_lines(numbers_in(first.lines + second.lines)),
    )
    return with_entries(sheet, index - 1, merged, count=2)


def split(sheet: DraftSheet, source: Source, number: int) -> DraftSheet:
    """Start an entry at a line of another, or of what was taken for commentary."""
    index = next((i for i, e in enumerate(sheet.entries) if holds(e.lines, number)), None)
    if index is None:
        return _promote(sheet, source, number)
    head = sheet.entries[index]
    numbers = [each for each in source.written(head.lines) if each >= number]
    if numbers == source.written(head.lines):
        raise InputError(f"Nothing was split: “{head.title}” already starts at line {number}.")
    tail = _read(source, numbers, head)
    if _is_empty(tail):
        raise _no_wording(number)
    head, tail = _share_changes(head, tail)
    head = _cut(head, edit_entry, source, numbers)[0]
    return with_entries(sheet, index, replace(head, lines=_without(head.lines, numbers)), tail)


def place(sheet: DraftSheet, entry: DraftEntry, section: str = "") -> DraftSheet:
    """Add an entry where its lines come, in the section of this title or else its neighbour's."""
    index = sum(each.lines < entry.lines for each in sheet.entries)
    headings = [n.lines for n in sheet.notes if n.role == "heading" and n.lines < entry.lines]
    above, below = sheet.entries[:index][-1:], sheet.entries[index:][:1]
    is_parted = above and max(headings, default=()) > above[0].lines
    neighbour = next(iter(below + above if is_parted else above + below), None)
    titles = [each.title for each in sheet.sections]
    if section in titles:
        entry = replace(entry, section=titles.index(section))
    elif neighbour:
        entry = replace(entry, section=neighbour.section)
    return with_entries(sheet, index, entry, count=0)


def _promote(sheet: DraftSheet, source: Source, number: int) -> DraftSheet:
    """The new entry runs to the next heading or entry."""
    starts = [first for e in sheet.entries for first, _last in e.lines]
    starts += [note.lines[0][0] for note in sheet.notes if note.role == "heading" and note.lines]
    end = min((start for start in starts if start > number), default=max(source.keys) + 1)
    unused = tuple(run for n in sheet.notes if n.role in (NOISE, LEFT_OUT) for run in n.lines)
    numbers = [
        n for n in source.written(((number, end - 1),)) if n == number or not holds(unused, n)
    ]
    return place(_take(sheet, source, numbers)[0], _read(source, numbers, None))


def _read(source: Source, numbers: list[int], head: DraftEntry | None) -> DraftEntry:
    """These lines as one entry: as they read alone, or else under a heading that says so."""
    text, opening = source.excerpt(numbers), plain_text(markdown_of(source.line(numbers[0])))
    name = " ".join(opening.split())
    is_name = len(numbers) > 1 and len(name) <= _LONGEST_NAME and name[-1:] not in ".!?"
    title = textwrap.shorten(name.rstrip(":"), _LONGEST_NAME, placeholder="…") or "Untitled"
    body = source.excerpt(numbers[1:]) if is_name else text
    entry = _sole_entry(text, len(numbers)) or _sole_entry(f"### Entry: {title}\n\n{body}")
    if entry is None:
        raise _no_wording(numbers[0])
    if head:
        changes = tuple(_continuing(c, head, "" if is_name else title) for c in entry.changes)
        is_note = all(change.instruction.action is Action.NOTE for change in changes)
        kind = Kind.CLARIFICATION if is_note else entry.kind
        entry = replace(entry, changes=changes, kind=kind)
    section, mod = (head.section, head.mod) if head else (None, None)
    return replace(entry, section=section, mod=mod, lines=as_lines(numbers))


def _is_empty(entry: DraftEntry) -> bool:
    is_silent = all(change.instruction == Instruction(Action.NOTE) for change in entry.changes)
    return is_silent and not (entry.rationale or entry.questions or entry.examples)


def _no_wording(number: int) -> InputError:
    return InputError(
        f"Nothing was split: from line {number} on, there is no wording to make an entry of. "
        "Choose an earlier line."
    )


def _sole_entry(text: str, line_count: int = 0) -> DraftEntry | None:
    """All that a text holds as one entry, provided that its entries have this many lines."""
    try:
        sheet = read_markdown(text)
    except TooSlowError:
        raise
    except InputError:
        return None
    while len(sheet.entries) > 1:
        sheet = merge(sheet, 1)
    entry = sheet.entries[0]
    return entry if len(Source(text).written(entry.lines)) >= line_count else None


def _continuing(change: DraftChange, head: DraftEntry, made_up_title: str) -> DraftChange:
    """Lines that name no rule, or no book, go on about those of the entry that they left."""
    cited, said = head.changes[-1].citation, change.instruction
    if change.citation.title == made_up_title != "":
        return DraftChange(
            cited, Instruction(Action.NOTE, text=said.text) if said.adds_rule else said
        )
    if change.citation.pages and not change.citation.book:
        return replace(change, citation=replace(change.citation, book=cited.book))
    return change


def _share_changes(head: DraftEntry, tail: DraftEntry) -> tuple[DraftEntry, DraftEntry]:
    """A change that both have goes to the tail, as it was first read, with its whole citation."""
    kept, moved = list(head.changes), []
    for change in reversed(tail.changes):
        twins = [i for i, each in enumerate(kept) if i and _gist(each) == _gist(change)]
        moved.append(kept.pop(twins[-1]) if twins else change)
    is_named_by_rule = tail.title.endswith(("…", "."))
    title = moved[-1].citation.title if is_named_by_rule and kept != list(head.changes) else ""
    tail = replace(tail, changes=tuple(reversed(moved)), title=title or tail.title)
    return replace(head, changes=tuple(kept)), tail


def _gist(change: DraftChange) -> Instruction:
    """Read apart from its neighbours, a change's wording starts the same but may end otherwise."""
    return replace(change.instruction, text=change.instruction.text.partition("\n")[0])


def _take(sheet: DraftSheet, source: Source, numbers: list[int]) -> tuple[DraftSheet, str]:
    """The sheet without these lines, and their Markdown. An entry may be left with no lines."""
    texts, loose = {}, set(numbers)
    for index, entry in enumerate(sheet.entries):
        if own := [number for number in numbers if holds(entry.lines, number)]:
            entry, texts[own[0]] = _cut(entry, edit_entry, source, own)
            sheet = with_entries(sheet, index, replace(entry, lines=_without(entry.lines, own)))
            loose -= set(own)
    if loose:
        sheet, texts[min(loose)] = _cut(sheet, edit_commentary, source, sorted(loose))
    return without_notes(sheet, numbers), join_blocks(*(texts[first] for first in sorted(texts)))


def _cut(
    holder: _Holder, edit: Callable[[_Holder, Edit], _Holder], source: Source, numbers: list[int]
) -> tuple[_Holder, str]:
    """Lines that lie together keep their list or table. Others are looked for by halves."""
    lines = source.excerpt(numbers)
    for cut in Cut.attempts(lines):
        rest = edit(holder, cut)
        if cut.taken:
            return rest, cut.taken
    if len(numbers) == 1:
        return holder, markdown_of(lines)
    middle = len(numbers) // 2
    holder, first = _cut(holder, edit, source, numbers[:middle])
    holder, second = _cut(holder, edit, source, numbers[middle:])
    return holder, join_blocks(first, second)


def _give(
    entry: DraftEntry, source: Source, numbers: list[int], text: str, role: LineRole
) -> DraftEntry:
    own = source.written(entry.lines)
    later = [source.line(number) for number in own if number > numbers[-1]][:_LOOKED_AHEAD]
    entry = replace(entry, lines=as_lines([*own, *numbers]))
    if role is LineRole.RATIONALE:
        return replace(entry, rationale=inserted(entry.rationale, text, later))
    *others, last = entry.changes
    if not has_prose(last):
        note = DraftChange(last.citation, Instruction(Action.NOTE, text=inserted("", text, ())))
        return replace(entry, changes=(*entry.changes, note))
    last = with_text(last, inserted(last.instruction.text, text, later))
    return replace(entry, changes=(*others, last))


def _without(lines: Lines, numbers: Iterable[int]) -> Lines:
    return as_lines(set(numbers_in(lines)).difference(numbers))
