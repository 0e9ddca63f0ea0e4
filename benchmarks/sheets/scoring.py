"""Read each sample sheet and hold the result against its right readings."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from benchmarks.sheets.copies import Copy
from benchmarks.sheets.readings import Reading, show, split_readings
from rules.importing.drafts import DraftChange, DraftEntry, DraftSheet, Lines
from rules.importing.sheets import read_sheet
from rules.text.changes import Action

BATCHES = sorted(Path(__file__).parent.glob("batch-*"))
LEAST_RIGHT = 0.9
MOST_SILENT = 0.02


class Verdict(StrEnum):
    RIGHT = "right"
    DOUBTED = "wrong with a doubt"
    SILENT = "wrong with none"


@dataclass(frozen=True, slots=True)
class Mark:
    """`needless` is a doubt about an edit that was read right."""

    verdict: Verdict
    needless: bool
    detail: str


def mark_batch(folder: Path, copy: Copy = str) -> list[Mark]:
    return [mark for path in sorted(folder.iterdir()) for mark in _mark_sheet(path, copy)]


def share(marks: list[Mark], verdict: Verdict) -> float:
    return sum(mark.verdict is verdict for mark in marks) / len(marks)


def meets_targets(marks: list[Mark]) -> bool:
    return share(marks, Verdict.RIGHT) >= LEAST_RIGHT and share(marks, Verdict.SILENT) < MOST_SILENT


def _mark_sheet(path: Path, copy: Copy = str) -> Iterator[Mark]:
    """One mark for each instruction, and one for each edit that the sheet never asked for."""
    text, readings = split_readings(copy(path.read_text(encoding="utf-8")))
    sheet = read_sheet(text)
    asked = [reading for reading in readings if reading.written != "none"]
    for reading in asked:
        yield _mark(sheet, reading, path.name)
    for entry in sheet.entries:
        expected = sum(_covers(entry.lines, reading.line) for reading in asked)
        for change in _edits(entry)[expected:]:
            doubted = _doubted(sheet, entry.lines)
            detail = f"{path.name} {entry.lines}: not asked for\n    read {show(change)}"
            yield Mark(Verdict.DOUBTED if doubted else Verdict.SILENT, False, detail)


def _mark(sheet: DraftSheet, reading: Reading, name: str) -> Mark:
    entries = [entry for entry in sheet.entries if _covers(entry.lines, reading.line)]
    changes = [change for entry in entries for change in entry.changes]
    lines = tuple(span for entry in entries for span in entry.lines)
    doubted = _doubted(sheet, lines or ((reading.line, reading.line),))
    right = doubted if reading.written == "person" else any(map(reading.fits, changes))
    verdict = Verdict.RIGHT if right else Verdict.DOUBTED if doubted else Verdict.SILENT
    read = "".join(f"\n    read {show(change)!r}" for change in changes)
    needless = right and doubted and reading.written != "person"
    return Mark(verdict, needless, f"{name}: {reading.written}{read}")


def _edits(entry: DraftEntry) -> list[DraftChange]:
    return [change for change in entry.changes if change.instruction.action is not Action.NOTE]


def _doubted(sheet: DraftSheet, lines: Lines) -> bool:
    return any(
        first <= end and start <= last
        for doubt in sheet.doubts
        for first, last in doubt.lines
        for start, end in lines
    )


def _covers(lines: Lines, line: int) -> bool:
    return any(first <= line <= last for first, last in lines)
