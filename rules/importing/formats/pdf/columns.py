"""Reading order: a page is cut at its gutters, and across where something spans them."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median

from rules.importing.formats.pdf.model import Box, Column, Grid, Item, Page, Run, Sidebar, around

_MAX_DEPTH = 12
_MAX_CANDIDATES = 8
_CLEARANCE = 3


@dataclass(slots=True)
class _Band:
    """Items with no white line across the page between them."""

    items: list[Item]
    top: float
    bottom: float

    @property
    def runs(self) -> list[Run]:
        return [item for item in self.items if isinstance(item, Run)]


@dataclass(frozen=True, slots=True)
class _Cut:
    """Bands `start` to `stop` are in columns, with a gutter at `x`."""

    weight: int
    x: float
    start: int
    stop: int


class Layout:
    """Cuts pages into columns. It learns a book's gutters, for pages with too little to show."""

    def __init__(self, body_size: float) -> None:
        self._size = body_size
        self._gutters: Counter[int] = Counter()

    def learn(self, page: Page) -> None:
        for column in self.columns(list(page.runs), page):
            if sum(isinstance(item, Run) and item.is_prose for item in column.items) > 5:
                self._gutters[round(column.box.left)] += 1

    def columns(self, items: list[Item], page: Page, depth: int = 0) -> list[Column]:
        if not items:
            return []
        bands = _bands(items)
        cuts = self._cuts(bands, page) if depth < _MAX_DEPTH else ()
        cut = max(cuts, key=lambda cut: (cut.weight, -cut.x), default=None)
        if cut is None:
            boxes = [item.box for item in items if isinstance(item, Run)]
            return [Column(around(boxes or [item.box for item in items]), items, page)]
        beside = _items(bands[cut.start : cut.stop])
        parts = (
            _items(bands[: cut.start]),
            [item for item in beside if item.box.x < cut.x],
            [item for item in beside if item.box.x >= cut.x],
            _items(bands[cut.stop :]),
        )
        return [column for part in parts for column in self.columns(part, page, depth + 1)]

    def _cuts(self, bands: list[_Band], page: Page) -> Iterator[_Cut]:
        items = _items(bands)
        least = min(item.box.left for item in items) + 9 * self._size
        edges = Counter(int(item.box.left) for item in items if item.box.left > least)
        for edge, _ in edges.most_common(_MAX_CANDIDATES):
            x = edge - _CLEARANCE
            for start, stop in self._stretches(bands, x, page):
                beside = _items(bands[start:stop])
                if (weight := self._weigh(beside, x)) and not self._is_row(beside, x, page):
                    yield _Cut(weight, x, start, stop)

    def _stretches(self, bands: list[_Band], x: float, page: Page) -> Iterator[tuple[int, int]]:
        """The longest ranges of bands that nothing crosses at `x`."""
        # No column ends in a heading, so one that comes last is over whatever follows.
        spanning = [*(_crosses(band, x) for band in bands), True]
        for index, pair in enumerate(pairwise(bands)):
            if all(_is_table_row(band, x, page) for band in pair):
                spanning[index] = spanning[index + 1] = True
        for index in reversed(range(len(bands))):
            if self._is_heading(bands[index], x):
                spanning[index] |= spanning[index + 1] or self._heads_both(bands, index, x)
        edges = _edges(page, x)
        start = 0
        for index, band in enumerate(bands):
            ruled = index > 0 and any(bands[index - 1].bottom <= y <= band.top for y in edges)
            if spanning[index] or ruled:
                yield start, index
                start = index + spanning[index]
        yield start, len(bands)

    def _is_heading(self, band: _Band, x: float) -> bool:
        return all(
            isinstance(item, Run)
            and item.box.right < x
            and (item.size > 1.15 * self._size or all(span.style.bold for span in item.spans))
            for item in band.items
        )

    def _heads_both(self, bands: list[_Band], index: int, x: float) -> bool:
        """A short heading spans the page if both columns stop above it and start again below."""
        heading = bands[index]
        if index == 0 or heading.runs[0].size < 1.15 * self._size:
            return False
        below = _items(bands[index + 1 : index + 3])
        tops = [
            min((item.box.top for item in below if (item.box.x < x) == left), default=None)
            for left in (True, False)
        ]
        if tops[0] is None or tops[1] is None:
            return False
        return abs(tops[0] - tops[1]) < self._size < heading.top - bands[index - 1].bottom

    def _is_row(self, items: list[Item], x: float, page: Page) -> bool:
        """Whether prose that stands side by side is a table's: closely ruled, or with a key."""
        box = around(item.box for item in items)
        edges = _edges(page, x)
        above = any(0 <= box.top - y < self._size for y in edges)
        below = any(0 <= y - box.bottom < self._size for y in edges)
        if above and below and box.height < 0.4 * page.box.height:
            return True
        prose = min((run.box.left for run in _runs(items) if run.is_prose), default=box.left)
        return prose < x and sum(run.box.right < prose for run in _runs(items)) > 1

    def _weigh(self, items: list[Item], x: float) -> int:
        """How much prose is on the lesser side of `x`; 0 if the sides are cells of a table."""
        left = [run for run in _runs(items) if run.box.x < x]
        right = [run for run in _runs(items) if run.box.x >= x]
        if len({item.box.x < x for item in items}) < 2:
            return 0
        before = sum(run.is_prose and x - run.box.right < run.box.width for run in left)
        after = sum(run.is_prose and run.box.left - x < 4 * self._size for run in right)
        known = any(self._gutters[round(x) + _CLEARANCE + step] for step in (-1, 0, 1))
        tabled = not (left and right) and any(isinstance(item, Grid) for item in items)
        if tabled or (known and before + after >= 2):
            return min(before, after) + 1
        boxed = any(isinstance(item, Sidebar) for item in items)
        enough = min(before, after) >= (1 if boxed or before >= 8 else 3)
        return min(before, after) if enough else 0


def _edges(page: Page, x: float) -> list[float]:
    """The heights at which a line, or the edge of a tint, runs across a gutter."""
    return [y for box in page.shapes if box.left < x - 2 < box.right for y in (box.top, box.bottom)]


def _items(bands: list[_Band]) -> list[Item]:
    return [item for band in bands for item in band.items]


def _runs(items: list[Item]) -> Iterator[Run]:
    for item in items:
        if isinstance(item, Run | Sidebar):
            yield from [item] if isinstance(item, Run) else item.runs


def _bands(items: list[Item]) -> list[_Band]:
    bands: list[_Band] = []
    for item in sorted(items, key=lambda item: item.box.top):
        if bands and item.box.top < bands[-1].bottom:
            bands[-1].items.append(item)
            bands[-1].bottom = max(bands[-1].bottom, item.box.bottom)
        else:
            bands.append(_Band([item], item.box.top, item.box.bottom))
    return bands


def _crosses(band: _Band, x: float) -> bool:
    """A picture or sidebar that the columns flow around doesn't end them."""
    return any(item.box.left < x < item.box.right + 2 for item in band.runs or band.items)


def _is_table_row(band: _Band, x: float, page: Page) -> bool:
    """Whether this is a row of one wide table. Two tables' lines would stop at the gutter."""
    runs = band.runs
    if len(runs) < 3 or band.bottom - band.top > 1.2 * runs[0].size:
        return False
    if len({run.box.x < x for run in runs}) < 2 or any(run.is_prose for run in runs):
        return False
    near = [box for box in page.shapes if box.top - 30 < band.top < box.bottom + 30]
    return not near or any(box.left < x < box.right for box in near)


def widen(columns: list[Column]) -> list[Column]:
    """Give a column of short lines the measure of the book's others that start where it does."""
    rights: dict[int, list[float]] = defaultdict(list)
    for column in columns:
        if len(column.items) > 5:
            rights[round(column.box.left / 4)].append(column.box.right)
    usual = {left: median(found) for left, found in rights.items()}
    return [
        replace(column, box=_at_least(column.box, usual.get(round(column.box.left / 4), 0)))
        for column in columns
    ]


def _at_least(box: Box, right: float) -> Box:
    return box._replace(right=max(box.right, right))
