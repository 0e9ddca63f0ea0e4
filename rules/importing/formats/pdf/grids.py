"""Tables with a line around every cell, which say for themselves where their cells are."""

from bisect import bisect_right
from collections.abc import Iterable

from rules.importing.formats.pdf.model import (
    Box,
    Grid,
    Page,
    Row,
    Run,
    clusters,
    join_runs,
    rows_of,
)

_NEAR = 3.5


def take_grids(page: Page) -> list[Grid]:
    """Remove each ruled table's runs from the page."""
    upright = [box for box in page.shapes if box.width <= _NEAR]
    level = [box for box in page.shapes if box.height <= _NEAR]
    grids = []
    for box in clusters(clusters(upright + level, 2), 2) if len(upright) > 2 else ():
        xs = _distinct(line.x for line in upright if box.holds(line))
        ys = _distinct(line.y for line in level if box.holds(line) and _meets(line, xs))
        inside = [run for run in page.runs if box.holds(run.box)]
        if len(xs) < 3 or len(ys) < 2 or not inside:
            continue
        rows = _rows(inside, xs, ys, page)
        # A frame with a rule down the middle, or a table with no lines between its rows.
        if len(rows) < 4 and any(len(row.cells[0]) > 4 for row in rows):
            continue
        grids.append(Grid(box, rows))
        page.runs = [run for run in page.runs if not box.holds(run.box)]
        page.shapes = [shape for shape in page.shapes if not box.holds(shape)]
    return grids


def _distinct(places: Iterable[float]) -> list[float]:
    kept: list[float] = []
    for place in sorted(places):
        if not kept or place - kept[-1] > _NEAR:
            kept.append(place)
    return kept


def _meets(line: Box, xs: list[float]) -> bool:
    """An underline doesn't reach from wall to wall."""
    return all(any(abs(end - x) < _NEAR for x in xs) for end in (line.left, line.right))


def _rows(runs: list[Run], xs: list[float], ys: list[float], page: Page) -> list[Row]:
    rows: dict[int, list[list[Run]]] = {}
    for run in runs:
        cells = rows.setdefault(bisect_right(ys, run.box.y), [[] for _ in xs[1:]])
        cells[bisect_right(xs[1:-1], run.box.left + 1)].append(run)
    return [
        Row([[join_runs(line) for line in rows_of(cell)] for cell in cells], page)
        for _, cells in sorted(rows.items())
    ]
