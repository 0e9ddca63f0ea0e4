"""Applying the edits that hold to the printed text, one layer after another."""

from bisect import bisect_left
from collections.abc import Sequence

from rules.text.combining.order import Layer, Order, Path, Run
from rules.text.placement import PRINTED, writer_of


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
