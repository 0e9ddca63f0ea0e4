"""Simple tables: lines whose wide gaps fall one under another."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise

from rules.importing.formats.pdf.model import Column, Line, Row, Run, Table, around, join_runs

# How far across the page each of a table's columns reaches.
_Extents = list[tuple[float, float]]

_MAX_COLUMNS = 30


def find_tables(rows: list[list[Run]], column: Column) -> Iterator[Line | Table]:
    """A column's rows as tables and the lines between them."""
    done = index = 0
    while index < len(rows):
        if len(rows[index]) > 1:
            start, stop, extents = _reach(rows, index, done, column)
            if _is_table(rows[start:stop], extents, column):
                yield from (Line(join_runs(row), column) for row in rows[done:start])
                yield Table(_records(rows[start:stop], extents, column), column)
                done = index = stop
                continue
        index += 1
    yield from (Line(join_runs(row), column) for row in rows[done:])


def _reach(
    rows: list[list[Run]], first: int, least: int, column: Column
) -> tuple[int, int, _Extents]:
    """The rows around `first` that keep to the same columns."""
    extents, size = _merged([], rows[first]), rows[first][0].size
    stop = first + 1
    for index in range(first + 1, len(rows)):
        row, wider = rows[index], _merged(extents, rows[index])
        gap = _gap(rows[index - 1], row)
        lost = len(extents) - len(wider)
        if gap > 2.2 * size or row[0].size > 1.12 * size or len(wider) < 2:
            break
        if lost > (len(extents) // 3 if len(row) > 1 else 0):
            break
        extents = wider
        wrapped = stop == index and gap < 0.55 * size
        if len(row) > 1 or row[0].box.left > extents[0][1] or wrapped:
            stop = index + 1
        elif index > stop + 1:
            break
    start = first
    while start > least and _wraps_into(rows[start - 1], rows[start], extents, column):
        start -= 1
    return start, stop, _merged([], [run for row in rows[start:stop] for run in row])


def _wraps_into(above: list[Run], row: list[Run], extents: _Extents, column: Column) -> bool:
    """Whether a line is the top of a tall cell in a table's first row."""
    if len(_merged(extents, above)) != len(extents) or _is_ruled(above, row, column):
        return False
    indented = above[0].box.left > extents[0][1]
    return _gap(above, row) < (0.55 if indented else 0) * row[0].size


def _gap(above: list[Run], below: list[Run]) -> float:
    return below[0].box.top - above[0].box.bottom


def _merged(extents: _Extents, runs: list[Run]) -> _Extents:
    merged: _Extents = []
    for left, right in sorted([*extents, *((run.box.left, run.box.right) for run in runs)]):
        if merged and left < merged[-1][1] + 2:
            merged[-1] = merged[-1][0], max(right, merged[-1][1])
        else:
            merged.append((left, right))
    return merged


def _is_table(rows: list[list[Run]], extents: _Extents, column: Column) -> bool:
    """Loosely justified lines have wide gaps too, but they fill the column and aren't ruled."""
    if not 2 <= len(extents) <= _MAX_COLUMNS:
        return False
    parted = [row for row in rows if len(row) > 1]
    box = around(run.box for row in rows for run in row)
    ruled = any(
        shape.left < extents[0][1] <= shape.right
        and shape.height < box.height + 30
        and shape.width > extents[0][1] - extents[0][0] + 3
        and box.top - 9 < shape.top < box.top
        for shape in column.page.shapes
    )
    loose = all(
        abs(row[-1].box.right - column.box.right) < 3
        and all(b.box.left - a.box.right < 2.5 * a.size for a, b in pairwise(row))
        for row in parted
    )
    return (ruled and (len(parted) > 1 or not loose)) or (len(parted) > 1 and not loose)


def _is_ruled(above: list[Run], below: list[Run], column: Column) -> bool:
    """Whether a line, or the edge of a tint, runs between two lines. An underline is too close."""
    upper, lower = above[0].box, below[0].box
    return any(
        shape.left < lower.left + 1
        and shape.right > lower.right - 1
        and any(upper.bottom + 0.5 < y < lower.top + 1 for y in (shape.top, shape.bottom))
        and (shape.height > 3 or shape.y > upper.bottom + 1)
        for shape in column.page.shapes
    )


def _records(rows: list[list[Run]], extents: _Extents, column: Column) -> list[Row]:
    lefts = [left for left, _ in extents]
    records: list[Row] = []
    for row, opens in zip(rows, _openings(rows, extents, column), strict=True):
        if opens:
            records.append(Row([[] for _ in extents], column.page))
        for run in row:
            records[-1].cells[bisect_right(lefts, run.box.left) - 1].append(run)
    return records


def _openings(rows: list[list[Run]], extents: _Extents, column: Column) -> list[bool]:
    """Which lines start a row of the table. The others are wrapped cells."""
    ruled = [_is_ruled(above, below, column) for above, below in pairwise(rows)]
    keyed = [len(row) > 1 and row[0].box.left <= extents[0][1] for row in rows[1:]]
    if sum(ruled) > sum(keyed) / 2:
        return [True, *ruled]
    gaps = [_gap(above, below) / below[0].size for above, below in pairwise(rows)]
    padding = max(gaps, default=0) - 0.35
    return [True] + [
        rule or gap > 0.7 or (key and gap > (padding if row[0].text[0].islower() else 0))
        for rule, key, gap, row in zip(ruled, keyed, gaps, rows[1:], strict=True)
    ]


def continue_table(table: Table, more: Table) -> bool:
    """Add the part of a table that is in the next column, less any repeated header."""
    if table.column is more.column or len(table.rows[0].cells) != len(more.rows[0].cells):
        return False
    repeated = _texts(table.rows[0]) == _texts(more.rows[0])
    if not repeated and is_header(more.rows[0], more.rows[-1]):
        return False
    table.rows += more.rows[repeated:]
    table.column = more.column
    return True


def is_header(row: Row, last: Row) -> bool:
    """Whether a row is set in other type than the table's last."""
    styles, usual = ({run.style for cell in r.cells for run in cell} for r in (row, last))
    return all(style.bold for style in styles) or not styles & usual


def _texts(row: Row) -> list[list[str]]:
    return [[run.text for run in cell] for cell in row.cells]
