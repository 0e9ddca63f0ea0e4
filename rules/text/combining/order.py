"""One order for every character that the book and its changes write."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from rules.text.placement import CHARACTER_SLOT, PRINTED, Edit, Point, writer_of

# A place in that order. A printed character is (offset, slot). One that an edit wrote is the place
# of that edit, its change's rank, and then its own (offset, slot); and so on for edits to edits.
Path = tuple[int, ...]
LAST = 2**32


@dataclass(frozen=True, slots=True)
class Layer:
    """The edits of one change, with its rank in the order of layers."""

    fingerprint: str
    rank: int
    edits: tuple[Edit, ...]


class Run(NamedTuple):
    """Characters that one writer wrote, from `offset` on. An empty run marks a deletion."""

    writer: str
    offset: int
    text: str

    def piece(self, start: int, end: int | None = None) -> "Run":
        return Run(self.writer, self.offset + start, self.text[start:end])


class Order:
    """Turns points into paths. Layers come after those that they were written on top of."""

    def __init__(self, layers: Iterable[Layer]) -> None:
        self.edits: dict[str, Edit] = {}
        self._roots: dict[str, Path] = {PRINTED: ()}
        for layer in layers:
            for number, edit in enumerate(layer.edits):
                writer = writer_of(layer.fingerprint, number)
                self.edits[writer] = edit
                self._roots[writer] = (*self.path(edit.at), layer.rank)

    def path(self, point: Point) -> Path:
        return (*self._roots[point.writer], point.offset, point.slot)

    def place_of(self, run: Run, index: int = 0) -> Path:
        return (*self._roots[run.writer], run.offset + index, CHARACTER_SLOT)

    def footprint(self, edit: Edit, rank: int) -> tuple[Path, Path]:
        """The stretch that an edit claims. An insert claims only what it writes itself."""
        if edit.covers:
            return self.path(edit.covers[0]), (*self.path(edit.covers[1]), LAST)
        own = (*self.path(edit.at), rank)
        return own, (*own, LAST)


def footprints(order: Order, edits: Iterable[Edit], rank: int) -> list[tuple[Path, Path]]:
    return [order.footprint(edit, rank) for edit in edits]


def overlap(ours: list[tuple[Path, Path]], theirs: list[tuple[Path, Path]]) -> bool:
    return any(low <= end and start <= high for low, high in ours for start, end in theirs)
