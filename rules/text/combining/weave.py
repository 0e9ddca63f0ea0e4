"""One order for every character that the book and its changes write, and the text it gives."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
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


def weave(printed: str, layers: Sequence[Layer], order: Order) -> tuple[list[Run], dict[str, str]]:
    """The runs that the layers leave, and by fingerprint the wording that each took out."""
    runs = [Run(PRINTED, 0, printed)] if printed else []
    replaced = {}
    for layer in layers:
        taken = []
        for number, edit in enumerate(layer.edits):
            if edit.keeps:
                continue
            if edit.covers:
                low, high = order.footprint(edit, layer.rank)
                first, last = _split(runs, low, order), _split(runs, high, order)
                taken.append("".join(run.text for run in runs[first:last]).strip())
                del runs[first:last]
            written = Run(writer_of(layer.fingerprint, number), 0, edit.text)
            index = _split(runs, order.place_of(written), order)
            runs[index:index] = _parted(written) if edit.mending.parted and edit.text else [written]
        if any(taken):
            replaced[layer.fingerprint] = taken[0]
    return runs, replaced


def _parted(run: Run) -> list[Run]:
    """Blank lines lie outside the edit's own offsets, by which later changes know its words."""
    return [Run(run.writer, -4, "\n\n"), run, Run(run.writer, len(run.text) + 2, "\n\n")]


def _split(runs: list[Run], path: Path, order: Order) -> int:
    """The index of the first run at or after a path, parting the run that it falls inside."""
    index = bisect_left(runs, path, key=order.place_of)
    if index:
        run = runs[index - 1]
        cut = bisect_left(range(len(run.text)), path, key=lambda at: order.place_of(run, at))
        if cut < len(run.text):
            runs[index - 1 : index] = [run.piece(0, cut), run.piece(cut)]
    return index
