"""Pinning splices, whose offsets hold for one text only, to the identities of its characters."""

from bisect import bisect_right
from dataclasses import replace
from itertools import accumulate

from rules.text.binding.splices import Splice
from rules.text.combining.order import LAST, Order, Path, Run
from rules.text.placement import (
    REPLACEMENT_SLOT,
    RULE_END,
    RULE_START,
    Edit,
    Point,
    Size,
    slot_after,
    slot_before,
)


class Pinner:
    """Knows who wrote each character of the text that a change was written for."""

    def __init__(self, runs: list[Run], order: Order) -> None:
        self._order = order
        self._runs = [run for run in runs if run.text]
        self._starts = [0, *accumulate(len(run.text) for run in self._runs)]
        self._deletions = [order.edits[run.writer] for run in runs if not run.text]

    def pin(self, splice: Splice) -> Edit:
        start, end, size = splice.start, splice.end, splice.size
        if start == end:
            return Edit(
                self._insertion_point(splice), splice.text, None, size, mending=splice.mending
            )
        # A unit takes in whatever smaller units are added at its two ends.
        low = self._widened(start, size, slot_before(size - 1), leads=True)
        high = self._widened(end, size, slot_after(size - 1), leads=False)
        at = self._point(start, REPLACEMENT_SLOT, leads=True)
        return Edit(at, splice.text, (low, high), size, splice.keeps, splice.mending)

    def runs_between(self, start: int, end: int) -> list[Run]:
        return [
            run.piece(max(start - first, 0), end - first)
            for run, first in zip(self._runs, self._starts, strict=False)
            if first < end and start < first + len(run.text)
        ]

    def _insertion_point(self, splice: Splice) -> Point:
        if splice.size is Size.BLOCK and splice.start == (0 if splice.leads else self._starts[-1]):
            return RULE_START if splice.leads else RULE_END
        slot = slot_before(splice.size) if splice.leads else slot_after(splice.size)
        return self._widened(splice.start, splice.size, slot, leads=splice.leads, inserts=True)

    def _character(self, offset: int) -> tuple[Run, int]:
        index = bisect_right(self._starts, offset) - 1
        return self._runs[index], offset - self._starts[index]

    def _place_of(self, offset: int) -> Path:
        if 0 <= offset < self._starts[-1]:
            return self._order.place_of(*self._character(offset))
        return (-LAST,) if offset < 0 else (LAST,)

    def _point(self, gap: int, slot: int, *, leads: bool) -> Point:
        run, index = self._character(gap if leads else gap - 1)
        return Point(run.writer, run.offset + index + (not leads), slot)

    def _widened(
        self, gap: int, size: Size, slot: int, *, leads: bool, inserts: bool = False
    ) -> Point:
        """The outermost point that is still in this gap.

        A unit ends where it would without the changes to its last words. Pinned there, a change
        beside it doesn't depend on them, and a change to all of it takes them in.
        """
        before, after = self._place_of(gap - 1), self._place_of(gap)

        def path(point: Point) -> Path:
            return self._order.path(point) + ((LAST,) if inserts or not leads else ())

        # An earlier insert in this gap may have become a unit of its own, which must stay outside.
        slots = range(slot, REPLACEMENT_SLOT + 1) if leads else range(slot, -2, -1)
        points = [self._point(gap, each, leads=leads) for each in slots]
        point = next((each for each in points if before < path(each) < after), points[0])
        while True:
            edits = [edit for edit in self._deletions if edit.size < size]
            if point.writer and self._is_at_edge(point, leads=leads):
                edits.append(self._order.edits[point.writer])
            wider = [
                other
                for other in (replace(_edge(edit, leads=leads), slot=slot) for edit in edits)
                if before < path(other) < after
                and (path(other) < path(point) if leads else path(other) > path(point))
            ]
            if not wider:
                return point
            point = wider[0]

    def _is_at_edge(self, point: Point, *, leads: bool) -> bool:
        edit = self._order.edits[point.writer]
        if edit.is_whole_rule or edit.is_at_an_edge:
            return False
        return point.offset == (0 if leads else len(edit.text))


def _edge(edit: Edit, *, leads: bool) -> Point:
    return edit.covers[0 if leads else 1] if edit.covers else edit.at
