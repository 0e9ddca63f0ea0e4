"""Making corrections over a reading. One that no longer fits does nothing."""

import re
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from rules.errors import InputError
from rules.importing.corrections import moving
from rules.importing.corrections.anchors import Source, as_lines, holds
from rules.importing.corrections.excerpts import (
    edit_commentary,
    edit_entry,
    find,
    has_prose,
    markdown_of,
    with_text,
)
from rules.importing.corrections.values import (
    AddPicture,
    Correction,
    Describe,
    LeaveOut,
    Mark,
    Merge,
    NameBook,
    OnEntry,
    Retarget,
    Split,
    Stance,
    TakeStance,
    fingerprint,
)
from rules.importing.drafts import Doubt, DraftChange, DraftEntry, DraftSheet
from rules.importing.posts import LIMITS
from rules.text.changes import Action, Citation, Instruction, Position, Unit
from rules.text.entries import Kind
from rules.text.structure.blocks import join_blocks
from rules.text.structure.plain import plain_text

NEW_RULE = Instruction(Action.INSERT, position=Position.END, adds=Unit.RULE)
_STANCES = {
    Stance.REPLACES: (Instruction(Action.REPLACE), Kind.ERRATUM),
    Stance.ON_TOP: (Instruction(Action.NOTE), Kind.CLARIFICATION),
    Stance.NEW: (NEW_RULE, Kind.ADDITION),
}
_ABOUT_A_PICTURE = re.compile(r"\b(?:pictures?|images?)\b", re.IGNORECASE)
_LONGEST_TITLE = 80

_Value = TypeVar("_Value")


def corrected(sheet: DraftSheet, source: Source, corrections: Iterable[Correction]) -> DraftSheet:
    """Each split reads its lines again, so together they get no longer than the post itself."""
    deadline = time.monotonic() + LIMITS.seconds
    for correction in corrections:
        if isinstance(correction, Split) and time.monotonic() > deadline:
            continue
        with suppress(InputError):
            sheet = _apply(sheet, source, correction)
    return sheet


def stance_of(change: DraftChange) -> Stance | None:
    """Only a change that is a whole rule's worth of text has one."""
    bare = replace(change.instruction, text="")
    if not change.instruction.text:
        return None
    if bare.adds_rule:
        return Stance.NEW
    return next((stance for stance, (said, _kind) in _STANCES.items() if said == bare), None)


def wants_picture(doubt: Doubt) -> bool:
    return bool(_ABOUT_A_PICTURE.search(doubt.message))


def three_way(before: _Value, ours: _Value, now: _Value) -> _Value:
    """Our version of something that was `before`, unless the post has itself changed it since."""
    return ours if now == before else now


def _apply(sheet: DraftSheet, source: Source, correction: Correction) -> DraftSheet:
    match correction:
        case NameBook(name=name, title=title):
            return replace(sheet, books=tuple({**dict(sheet.books), name: title}.items()))
        case Split(line=line) if source.number(line):
            return moving.split(sheet, source, source.number(line))
        case AddPicture():
            return _add_picture(sheet, source, correction)
        case Mark(lines=lines, role=role) if numbers := sorted({*map(source.number, lines)} - {0}):
            return moving.mark(sheet, source, _index(sheet, source, correction), numbers, role)
        case OnEntry() if (index := _index(sheet, source, correction)) is not None:
            return _apply_to_entry(sheet, source, index, correction)
    return sheet


def _index(sheet: DraftSheet, source: Source, about: OnEntry) -> int | None:
    number = source.number(about.line)
    holders = [index for index, entry in enumerate(sheet.entries) if holds(entry.lines, number)]
    return holders[about.rank] if about.rank < len(holders) else None


def _apply_to_entry(sheet: DraftSheet, source: Source, index: int, about: OnEntry) -> DraftSheet:
    entry = sheet.entries[index]
    match about:
        case Merge() if index and source.first_anchor(entry.lines) == about.line:
            return moving.merge(sheet, index)
        case LeaveOut():
            rest = moving.with_entries(sheet, index)
            return moving.set_aside(rest, source.written(entry.lines), moving.LEFT_OUT)
        case Describe(title=title, kind=kind):
            entry = replace(entry, title=title or entry.title, kind=kind or entry.kind)
        case TakeStance(stance=stance):
            sheet, entry = _reassured(sheet, entry), _take_stance(entry, stance)
        case Retarget() if about.index < len(entry.changes):
            sheet, entry = _reassured(sheet, entry), _retarget(entry, about)
    return moving.with_entries(sheet, index, entry)


def _reassured(sheet: DraftSheet, entry: DraftEntry) -> DraftSheet:
    """Its author has said what the entry does, which answers the reader's doubts about that."""

    def is_answered(doubt: Doubt) -> bool:
        is_own = bool(doubt.lines) and holds(entry.lines, doubt.lines[0][0])
        return is_own and len(entry.changes) == 1 and not wants_picture(doubt)

    return replace(sheet, doubts=tuple(doubt for doubt in sheet.doubts if not is_answered(doubt)))


def _take_stance(entry: DraftEntry, stance: Stance) -> DraftEntry:
    said, kind = _STANCES[stance]

    def restated(change: DraftChange) -> DraftChange:
        citation = change.citation
        if stance is Stance.NEW and not (citation.title or citation.number):
            citation = replace(citation, title=entry.title)
        place = change.place if stance is Stance.NEW else None
        return DraftChange(citation, replace(said, text=change.instruction.text), place)

    changes = tuple(restated(change) if stance_of(change) else change for change in entry.changes)
    is_implied = any(_STANCES[s][1] is entry.kind for s in map(stance_of, entry.changes) if s)
    return replace(entry, changes=changes, kind=kind if is_implied else entry.kind)


def _retarget(entry: DraftEntry, correction: Retarget) -> DraftEntry:
    now = entry.changes[correction.index]
    versions = (correction.before, correction.after, now)
    before, after, cited = (change.citation for change in versions)
    citation = Citation(
        three_way(before.title, after.title, cited.title),
        three_way(before.number, after.number, cited.number),
        three_way(before.book, after.book, cited.book),
        three_way(before.pages, after.pages, cited.pages),
        three_way(before.path, after.path, cited.path),
    )
    said = three_way(*(replace(change.instruction, text="") for change in versions))
    text = three_way(*(change.instruction.text for change in versions))
    change = DraftChange(citation, replace(said, text=text), now.place if said.adds_rule else None)
    changes = tuple(change if i == correction.index else c for i, c in enumerate(entry.changes))
    follows = not correction.index and entry.title == cited.title
    is_new_no_more = entry.kind is Kind.ADDITION and now.instruction.adds_rule > said.adds_rule
    return replace(
        entry,
        changes=changes,
        title=(follows and citation.title) or entry.title,
        kind=Kind.ERRATUM if is_new_no_more else entry.kind,
    )


def _add_picture(sheet: DraftSheet, source: Source, correction: AddPicture) -> DraftSheet:
    """It goes with the lines in doubt. Under an empty heading, it is a new rule of that name."""
    known = ((source.first_anchor(d.lines), fingerprint(d.message)) for d in sheet.doubts)
    if (correction.line, correction.doubt) not in known:
        return sheet
    description = " ".join(re.sub(r"[\\\[\]<>*_`]", " ", correction.description).split())
    picture = f"![{description}](/pictures/{correction.digest})"
    number = source.number(correction.line)
    line = source.line(number) if number else ""
    beside = _Beside(line, picture)
    index = _index(sheet, source, OnEntry(line=correction.line))
    if index is not None:
        entry = edit_entry(sheet.entries[index], beside)
        return moving.with_entries(sheet, index, entry if beside.is_done else _last(entry, picture))
    if any(note.role == "heading" and holds(note.lines, number) for note in sheet.notes):
        title = plain_text(markdown_of(line)).strip(" :")[:_LONGEST_TITLE] or "Untitled"
        change = DraftChange(Citation(title), replace(NEW_RULE, text=picture))
        entry = DraftEntry(title, Kind.ADDITION, (change,), lines=as_lines([number]))
        return moving.place(moving.without_notes(sheet, [number]), entry, title)
    sheet = edit_commentary(sheet, beside)
    return sheet if beside.is_done else replace(sheet, intro=join_blocks(sheet.intro, picture))


def _last(entry: DraftEntry, picture: str) -> DraftEntry:
    *others, last = entry.changes
    if not has_prose(last):
        return replace(entry, rationale=join_blocks(entry.rationale, picture))
    return replace(
        entry, changes=(*others, with_text(last, join_blocks(last.instruction.text, picture)))
    )


class _Beside:
    """An edit that adds a picture to the first text that has a line."""

    def __init__(self, line: str, picture: str) -> None:
        self._line, self._picture = line, picture
        self.is_done = False

    def __call__(self, text: str) -> str:
        if self.is_done or not find(text, self._line):
            return text
        self.is_done = True
        return join_blocks(text, self._picture)
