"""Every way that some lines might be a grid of figures. A paste keeps no one kind of divider."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from rules.importing.margins.cells import FIGURES, tidied
from rules.text.structure.tables import is_delimiter, split_row

_LONGEST_LINE = 1000
_LONGEST_CELL = 80
_BULLET = re.compile(r"^(?:> ?)?(?:[-•·] +|\d{1,2}[.)] +)?")
_BREAK = re.compile(r"<br>\n?|\r\n?|\n")
_DIGIT = re.compile(r"[\d½]")

Cells = Sequence[str]


@dataclass(frozen=True, slots=True)
class Grid:
    """`heads` has a name, perhaps empty, for each column. `caption` is the line above the rows."""

    lines: range
    caption: str
    heads: Cells
    rows: Sequence[Cells]


def grids(text: str) -> Iterator[Grid]:
    """The surest dividers first, and each grid both upright and on its side."""
    lines = [_BULLET.sub("", tidied(line[:_LONGEST_LINE])) for line in _BREAK.split(text)]
    lines = [line for line in lines if line.strip("-=+|: ") and not is_delimiter(line)]
    for split in (split_row, _on(r"\t"), _on(r"\s{2,}|\t"), _on(";"), _on(","), _by_figures):
        cells = [[cell.strip()[:_LONGEST_CELL] for cell in split(line)] for line in lines]
        for run in _runs([len(row) if _DIGIT.search("".join(row)) else 0 for row in cells]):
            rows = cells[run.start : run.stop]
            caption, above = (lines[run.start - 1], cells[run.start - 1]) if run.start else ("", [])
            if len(rows) > 1 and len(rows[0]) > 1:
                yield from _both_ways(run, caption, above, rows)
    yield from _a_cell_to_a_line(lines)


def _on(divider: str) -> Callable[[str], Cells]:
    return re.compile(divider).split


def _by_figures(line: str) -> Cells:
    """The words before the first figure, and then each figure."""
    return [FIGURES.split(line, maxsplit=1)[0], *FIGURES.findall(line)]


def _runs(widths: Sequence[int]) -> Iterator[range]:
    """Lines in a row with the same width, other than 0."""
    start = 0
    for width, same in groupby(widths):
        stop = start + len(list(same))
        if width:
            yield range(start, stop)
        start = stop


def _both_ways(run: range, caption: str, above: Cells, rows: Sequence[Cells]) -> Iterator[Grid]:
    width = len(rows[0])
    # A copied table often loses its empty corner.
    heads = ["", *above][-width:] if width - len(above) in (0, 1) else [""] * width
    yield Grid(run, caption, heads, rows)
    # A head may hold a figure: "Player 1", "Margin (max 120)".
    yield Grid(run, " ".join(rows[0]), rows[0], rows[1:])
    first, *rest = columns = list(zip(*rows, strict=True))
    if _DIGIT.search("".join(first)):
        yield Grid(run, caption, [""] * len(rows), columns)
    yield Grid(run, " ".join([caption, *first]), first, rest)


def _a_cell_to_a_line(lines: Sequence[str]) -> Iterator[Grid]:
    is_cell = [bool(FIGURES.match(line)) and len(FIGURES.findall(line)) == 1 for line in lines]
    for run in _runs(is_cell):
        cells = [line[:_LONGEST_CELL] for line in lines[run.start : run.stop]]
        for width in (3, 2, 4):
            if len(cells) % width == 0:
                heads = [*[""] * width, *lines[max(run.start - width, 0) : run.start]][-width:]
                rows = [cells[at : at + width] for at in range(0, len(cells), width)]
                yield Grid(run, " ".join(heads), heads, rows)
