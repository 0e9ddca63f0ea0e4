"""What is on a page. Lengths are in points, from its top left corner as a reader sees it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def area(self) -> float:
        return self.width * self.height

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return (self.top + self.bottom) / 2

    def holds(self, other: "Box") -> bool:
        across = self.left - 2 <= other.left and other.right <= self.right + 2
        return across and self.top <= other.y <= self.bottom

    def touches(self, other: "Box", reach: float) -> bool:
        across = self.left - reach < other.right and other.left - reach < self.right
        return across and self.top - reach < other.bottom and other.top - reach < self.bottom


def around(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


def clusters(boxes: list[Box], reach: float) -> list[Box]:
    """The box around each group that touches, for the first hundred groups."""
    found: list[Box] = []
    for box in sorted(boxes, key=lambda box: -box.width - box.height):
        near = [cluster for cluster in found if cluster.touches(box, reach)]
        if near or len(found) < 100:
            found = [cluster for cluster in found if cluster not in near]
            found.append(around([box, *near]))
    return found


def is_walled(before: Box, after: Box, walls: list[Box]) -> bool:
    """Whether one of these upright lines stands between two things that are side by side."""
    return any(before.right <= w.x <= after.left and w.top < after.y < w.bottom for w in walls)


class Style(NamedTuple):
    size: float
    bold: bool = False
    italic: bool = False
    family: str = ""


class Span(NamedTuple):
    text: str
    style: Style


def main_style(spans: Iterable[Span]) -> Style:
    lengths: Counter[Style] = Counter()
    for text, style in spans:
        lengths[style] += len(text)
    return max(lengths, key=lengths.__getitem__)


@dataclass(frozen=True, slots=True)
class Run:
    """Words on one baseline with no wide gap between them: a line of a column, or of a cell."""

    box: Box
    spans: tuple[Span, ...]
    text: str
    style: Style

    @classmethod
    def of(cls, box: Box, spans: Iterable[Span]) -> "Run":
        spans = tuple(spans)
        return cls(box, spans, "".join(span.text for span in spans), main_style(spans))

    @property
    def size(self) -> float:
        return self.style.size

    @property
    def is_prose(self) -> bool:
        """Longer than a label or most cells."""
        return self.box.width > 9 * self.size


def join_runs(runs: list[Run]) -> Run:
    """Runs that stand side by side, as one."""
    if len(runs) == 1:
        return runs[0]
    spans = list(runs[0].spans)
    for before, run in pairwise(runs):
        if run.box.left - before.box.right > 0.12 * run.size:
            spans.append(Span(" ", spans[-1].style))
        spans += run.spans
    main = max(runs, key=lambda run: len(run.text)).box
    return Run.of(around(run.box for run in runs)._replace(top=main.top, bottom=main.bottom), spans)


def rows_of(runs: Iterable[Run]) -> list[list[Run]]:
    """Runs grouped by baseline, from the top down and then from the left."""
    rows: list[list[Run]] = []
    for run in sorted(runs, key=lambda run: run.box.y):
        if rows and run.box.y - rows[-1][0].box.y < 0.4 * max(run.size, rows[-1][0].size):
            rows[-1].append(run)
        else:
            rows.append([run])
    return [sorted(row, key=lambda run: run.box.left) for row in rows]


@dataclass(frozen=True, slots=True)
class Figure:
    """Where a picture is. Those with the same `key` look alike; a drawing has none."""

    box: Box
    sheet: int
    key: str = ""


@dataclass(frozen=True, slots=True)
class Sidebar:
    box: Box
    runs: list[Run]


@dataclass(slots=True)
class Page:
    """`sheet` counts the file's pages from 0, and a spread has two on one sheet.

    `shapes` are straight lines and rectangles. `number` is the printed one.
    """

    sheet: int
    box: Box
    runs: list[Run]
    shapes: list[Box] = field(default_factory=list)
    figures: list[Figure] = field(default_factory=list)
    label: str = ""
    number: int | None = None


@dataclass(frozen=True, slots=True)
class Column:
    """A stretch that is read from the top down. `box` reaches as far as a full line would."""

    box: Box
    items: list["Item"]
    page: Page


@dataclass(frozen=True, slots=True)
class Line:
    run: Run
    column: Column

    @property
    def indent(self) -> float:
        return self.run.box.left - self.column.box.left

    @property
    def room(self) -> float:
        return self.column.box.right - self.run.box.right


@dataclass(slots=True)
class Paragraph:
    """`level` is a heading's. `breaks` index the lines that start after a hard break."""

    lines: list[Line]
    level: int = 0
    breaks: set[int] = field(default_factory=set)

    @property
    def text(self) -> str:
        return " ".join(line.run.text for line in self.lines)

    @property
    def style(self) -> Style:
        return main_style(span for line in self.lines for span in line.run.spans)


@dataclass(frozen=True, slots=True)
class Row:
    """Each cell is its lines."""

    cells: list[list[Run]]
    page: Page


@dataclass(frozen=True, slots=True)
class Grid:
    box: Box
    rows: list[Row]


@dataclass(slots=True)
class Table:
    rows: list[Row]
    column: Column


@dataclass(frozen=True, slots=True)
class Picture:
    figure: Figure
    page: Page


@dataclass(frozen=True, slots=True)
class Aside:
    blocks: list["Block"]
    page: Page


Item = Run | Figure | Sidebar | Grid
Block = Paragraph | Table | Picture | Aside


def runs_in(blocks: list[Block]) -> Iterator[Run]:
    """Every line, in reading order."""
    for block in blocks:
        if isinstance(block, Paragraph):
            yield from (line.run for line in block.lines)
        elif isinstance(block, Table):
            yield from (run for row in block.rows for cell in row.cells for run in cell)
        elif isinstance(block, Aside):
            yield from runs_in(block.blocks)
