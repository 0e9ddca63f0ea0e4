"""Finding margin tables by their shape: as the margin grows, winners get more and losers less.

Column names only break ties and vouch for an odd table, so other languages are read too.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, pairwise, permutations, product
from typing import TypeVar

from rules.importing.margins.cells import Span, read_pair, read_points, read_span
from rules.importing.margins.grids import Cells, Grid, grids

_T = TypeVar("_T")
_Pair = tuple[int | float, int | float]

_MOST_COLUMNS = 8
_MOST_ROWS = 200
# Far more ways to pick its columns than any real table has.
_MOST_CHOICES = 100
_MARGIN = re.compile(r"margin|\bmov\b|\bdiff|\blead\b|spread|\b(?:wins?|won|victory) by")
_WIN = re.compile(r"\b(?:wins?|winner|winning|won|victor|w)s?\b")
_LOSS = re.compile(r"\b(?:loss|loses?|loser|losing|lost|defeat|defeated|l)s?\b")
_UPPER_END = re.compile(r"up to|at most|\bmax(?:imum)?\b(?!\W*\d)|≤|<=")


@dataclass(frozen=True, slots=True)
class MarginRow:
    start: int
    end: int | None
    win: int | float
    loss: int | float


@dataclass(frozen=True, slots=True)
class MarginTable:
    """Smallest margin first. Gaps and overlaps are the author's, and are left to be refused.

    `draw` is the points of a row for draws that stands beside a band from 0.
    """

    rows: tuple[MarginRow, ...]
    draw: int | float | None = None


def read_tables(text: str, *, is_expected: bool = False) -> list[MarginTable]:
    """In the order written. If one `is_expected`, it needs less to tell it from a dice table."""
    found: dict[int, MarginTable] = {}
    taken: set[int] = set()
    for grid in grids(text):
        fits = 1 < len(grid.rows) <= _MOST_ROWS and len(grid.heads) <= _MOST_COLUMNS
        if fits and taken.isdisjoint(grid.lines):
            readings = _readings(grid, is_expected)
            if best := max(readings, key=lambda each: each[0], default=None):
                found[grid.lines.start] = best[1]
                taken.update(grid.lines)
    return [found[line] for line in sorted(found)]


def may_head_a_table(line: str) -> bool:
    return any(word.search(line) for word in (_MARGIN, _WIN, _LOSS))


def _readings(grid: Grid, is_expected: bool) -> Iterator[tuple[tuple[int, ...], MarginTable]]:
    """Each choice of columns that makes a margin table, after what speaks for it."""
    heads, columns = grid.heads, list(zip(*grid.rows, strict=True))
    is_captioned = bool(
        _MARGIN.search(grid.caption) or (_WIN.search(grid.caption) and _LOSS.search(grid.caption))
    )
    is_likely = is_expected or is_captioned
    points = [(at, pairs) for at, pairs in _points(columns) if is_likely or _is_shared_out(pairs)]
    choices = product(_margins(heads, columns) if points else (), points)
    for (used, spans), ((winner, loser), pairs) in islice(choices, _MOST_CHOICES):
        if used & {winner, loser} or (table := _table(spans, pairs)) is None:
            continue
        names_margin = any(_MARGIN.search(heads[at]) for at in used)
        names_points = bool(_WIN.search(heads[winner]) and _LOSS.search(heads[loser]))
        # With nothing to name it, a table must start at 0, which no die rolls.
        starts_well = is_captioned or table.rows[0].start <= (1 if is_expected else 0)
        if (starts_well and _is_graded(table.rows)) or (names_margin and names_points):
            ranges = sum(not span.is_bare for span in spans)
            yield (names_margin + names_points, ranges, _is_shared_out(pairs), -min(used)), table


def _margins(heads: Cells, columns: Sequence[Cells]) -> Iterator[tuple[set[int], list[Span]]]:
    for at, column in enumerate(columns):
        if (spans := _each(read_span, column)) is None:
            continue
        if _UPPER_END.search(heads[at]):
            spans = [Span(None, span.start) if span.is_bare else span for span in spans]
        yield {at}, spans
        for other, ends in enumerate(columns):
            if abs(other - at) == 1 and (joined := _from_and_to(spans, ends)):
                yield {at, other}, joined


def _from_and_to(starts: Sequence[Span], cells: Cells) -> list[Span] | None:
    """Two columns are one range only if they meet, row after row."""
    ends = [span.start if (span := read_span(cell)) else None for cell in cells]
    spans = [Span(start.start, end) for start, end in zip(starts, ends, strict=True)]
    ordered = sorted(spans, key=lambda span: span.start or 0)
    meet = all(one.end is not None and one.end + 1 == two.start for one, two in pairwise(ordered))
    return spans if meet and all(start.end is None for start in starts) else None


def _points(columns: Sequence[Cells]) -> Iterator[tuple[tuple[int, int], list[_Pair]]]:
    """The winner's column and the loser's, which may be the same, with what they hold."""
    for at, column in enumerate(columns):
        if pairs := _each(read_pair, column):
            yield (at, at), [(max(pair), min(pair)) for pair in pairs]
    numbers = {at: read for at, each in enumerate(columns) if (read := _each(read_points, each))}
    for winner, loser in permutations(numbers, 2):
        pairs = list(zip(numbers[winner], numbers[loser], strict=True))
        if all(win >= loss for win, loss in pairs):
            yield (winner, loser), pairs


def _each(read: Callable[[str], _T | None], cells: Cells) -> list[_T] | None:
    values = [value for cell in cells if (value := read(cell)) is not None]
    return values if len(values) == len(cells) else None


def _table(spans: Sequence[Span], pairs: Sequence[_Pair]) -> MarginTable | None:
    def place(row: tuple[Span, _Pair]) -> tuple[int, bool]:
        span = row[0]
        return (span.end or 0) if span.start is None else span.start, not span.is_draw

    ordered = sorted(zip(spans, pairs, strict=True), key=place)
    rows: list[MarginRow] = []
    for span, (win, loss) in ordered:
        reached = max(rows[-1].start, rows[-1].end or 0) if rows else -1
        rows.append(
            MarginRow(reached + 1 if span.start is None else span.start, span.end, win, loss)
        )
    table = MarginTable(tuple(rows))
    if ordered[0][0].is_draw and rows[1].start == 0:
        table = replace(table, rows=table.rows[1:], draw=rows[0].win)
    return table if all(one.start < two.start for one, two in pairwise(table.rows)) else None


def _is_graded(rows: Sequence[MarginRow]) -> bool:
    steady = all(one.win <= two.win and one.loss >= two.loss for one, two in pairwise(rows))
    return steady and (rows[0].win, rows[0].loss) != (rows[-1].win, rows[-1].loss)


def _is_shared_out(pairs: Sequence[_Pair]) -> bool:
    """Little but a margin table divides the same total in every row."""
    return len(pairs) > 2 and len({win + loss for win, loss in pairs}) == 1
