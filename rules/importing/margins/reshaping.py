"""Giving a margin table its shape back, so that an import doesn't take its rows for headings."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise, takewhile

from rules.importing.margins.cells import FIGURES
from rules.importing.margins.tables import may_head_a_table, read_tables
from rules.text.structure.tables import format_table, split_row

MOST_LINES = 80
_LONGEST_LINE = 120
_FIGURES = re.compile(FIGURES.pattern, re.IGNORECASE)
_DASH = re.compile("[‐‑‒–—―−]")
_HEAD = re.compile(r"margin of victory|won by|\S+", re.IGNORECASE)
_MARKED = re.compile(r"(?:[-*+•]|\d{1,3}[.)]) |[|#>]|.*[.:]$")

Rows = list[Sequence[str]]


def may_open_a_table(line: str) -> bool:
    return _may_be_a_row(line) and may_head_a_table(line.casefold())


def reshaped(lines: Sequence[str]) -> tuple[Rows, int]:
    """The author's own cells, if these lines open with a margin table, and how many it takes."""
    own = list(takewhile(_may_be_a_row, lines))
    for rows, count in _shapes(own):
        if len(rows) > 1 and len(rows[0]) > 1 and read_tables(format_table(rows)):
            return rows, count
    return [], 0


def _may_be_a_row(line: str) -> bool:
    return len(line) <= _LONGEST_LINE and "\t" not in line and not _MARKED.match(line)


def _shapes(lines: Sequence[str]) -> Iterator[tuple[Rows, int]]:
    body = list(takewhile(_FIGURES.search, lines[1:]))
    splits: list[Callable[[str], Sequence[str]]] = [split_row]
    splits += [re.compile(divider).split for divider in (" {2,}", ";", ",")]
    for split in [*splits, _at_figures]:
        rows: Rows = [split(lines[0])]
        for cells in map(split, body):
            if len(cells) != len(rows[0]):
                break
            rows.append(cells)
        yield rows, len(rows)
    heads = list(takewhile(lambda line: not _FIGURES.search(line), lines))
    if width := len(heads):
        flat = [*heads, *takewhile(_is_one_figure, lines[width:])]
        rows = [flat[at : at + width] for at in range(0, len(flat) - width + 1, width)]
        yield rows, len(rows) * width


def _is_one_figure(line: str) -> bool:
    return bool(_FIGURES.match(line)) and len(_at_figures(line)) == 1


def _at_figures(line: str) -> Sequence[str]:
    """A cell starts at each figure, or at each word if there is none. Nothing is left out."""
    starts = [found.start() for found in _FIGURES.finditer(_DASH.sub("-", line))]
    if not starts:
        return _HEAD.findall(line)
    return [line[start:end] for start, end in pairwise(sorted({0, *starts, len(line)}))]
