"""What the pairs made so far say about the rest: parents, children and neighbours."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import product

from rules.text.matching.likeness import Pair
from rules.text.matching.sides import BOOK, Side

# Stands for a neighbour where a run of rules ends.
_EDGE = -2
# Two runs of unpaired rules are tried each against each if that makes no more pairs than this.
_SMALL = 30
_CLOSE = 20
_DRIFT = (0, 1, -1)


class _Neighbours:
    """For each rule, the nearest paired rule on one side, and how many others lie between."""

    def __init__(self, runs: Iterable[Iterable[int]], paired: Mapping[int, int], size: int) -> None:
        self.nearest, self.skipped = [_EDGE] * size, [0] * size
        for run in runs:
            last, skipped = _EDGE, 0
            for at in run:
                self.nearest[at], self.skipped[at] = last, skipped
                last, skipped = (at, 0) if at in paired else (last, skipped + 1)

    @classmethod
    def all_of(cls, side: Side, paired: Mapping[int, int]) -> list["_Neighbours"]:
        """Before and after among siblings, then before and after in reading order."""
        families, book = list(side.children.values()), range(side.size)
        ways = (families, map(reversed, families), [book], [reversed(book)])
        return [cls(runs, paired, side.size) for runs in ways]


class Surroundings:
    """A view of `old_of`, the old place of each paired new rule, as it stands now."""

    def __init__(self, old: Side, new: Side, old_of: Mapping[int, int]) -> None:
        self._old, self._new = old, new
        self._old_of = {**old_of, BOOK: BOOK, _EDGE: _EDGE}
        self._new_of = {was: now for now, was in self._old_of.items()}
        olds, news = _Neighbours.all_of(old, self._new_of), _Neighbours.all_of(new, self._old_of)
        self._ways = list(zip(olds, news, strict=True))
        self._shared = Counter((old.parents[was], new.parents[now]) for now, was in old_of.items())
        self._old_paired = Counter(old.parents[was] for was in old_of.values())
        self._new_paired = Counter(new.parents[now] for now in old_of)

    def same_parent(self, was: int, now: int) -> bool:
        return self._old_of.get(self._new.parents[now]) == self._old.parents[was]

    def children(self, was: int, now: int) -> float:
        """From 1, if all their children are each other's, to -1, if those all went elsewhere."""
        olds, news = self._old.children.get(was), self._new.children.get(now)
        if not olds or not news:
            return 0
        paired = self._old_paired[was] + self._new_paired[now]
        if not (shared := self._shared[was, now]):
            return -paired / (len(olds) + len(news))
        # Children that were added or removed count against the pair less than those that left.
        # One child in common may only be a child that moved.
        return 2 * shared / (paired + (len(olds) + len(news) - paired) / 2 + 0.8)

    def order(self, was: int, now: int, is_family: bool) -> float:
        """From 0 to 1: how far the two follow the same rule, and come before the same rule."""
        if not (is_family or self._shared):
            return 0
        before = self._agree(0, was, now, is_family) or self._agree(2, was, now, 0)
        # Lists mostly grow at the end, so both being last says little unless they start alike too.
        last = is_family * (0.9 if before == 1 else 0.6)
        after = self._agree(1, was, now, last) or self._agree(3, was, now, 0)
        return 0.52 * before + 0.48 * after

    def _agree(self, way: int, was: int, now: int, at_edge: float) -> float:
        old, new = self._ways[way]
        neighbour = new.nearest[now]
        if self._old_of[neighbour] != old.nearest[was]:
            partner = self._old_of[neighbour]
            return 0.2 if way > 1 and partner >= 0 and abs(partner - was) <= _CLOSE else 0
        here, there = old.skipped[was], new.skipped[now]
        closeness = (0.7 if here else 1) if here == there else 0.9 / (1 + max(here, there)) ** 0.7
        return closeness * at_edge if neighbour == _EDGE else closeness

    def outlooks(self) -> tuple[dict[int, Hashable], dict[int, Hashable]]:
        """For each unpaired rule, old and new: a value that changes when its surroundings do."""

        def outlook(end: int, side: Side, partners: dict[int, int]) -> dict[int, Hashable]:
            unpaired = [at for at in range(side.size) if at not in partners]
            columns: list[list[int | None]] = [
                [partners.get(side.parents[at]) for at in unpaired],
                [(self._old_paired, self._new_paired)[end].get(at) for at in unpaired],
            ]
            for way in (ways[end] for ways in self._ways):
                columns.append([partners[way.nearest[at]] for at in unpaired])
                columns.append([way.skipped[at] for at in unpaired])
            return dict(zip(unpaired, zip(*columns, strict=True), strict=True))

        return outlook(0, self._old, self._new_of), outlook(1, self._new, self._old_of)

    def parents(self) -> Iterator[Pair]:
        """Unpaired rules that have paired children in common."""
        return (p for p in self._shared if p[0] not in self._new_of and p[1] not in self._old_of)

    def suggestions(self) -> Iterator[Pair]:
        """Unpaired rules that stand in like places, in numbers proportional to the book's size."""
        old, new = self._old, self._new
        olds = [was for was in range(old.size) if was not in self._new_of]
        news = [now for now in range(new.size) if now not in self._old_of]

        def runs(old_keys: Iterable[Hashable], new_keys: Iterable[Hashable]) -> Iterator[Pair]:
            groups: dict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
            for was, key in zip(olds, old_keys, strict=True):
                groups[key][0].append(was)
            for now, key in zip(news, new_keys, strict=True):
                groups[key][1].append(now)
            return (pair for before, after in groups.values() for pair in _abreast(before, after))

        homes = [old.parents[was] for was in olds]
        new_homes = [self._old_of.get(new.parents[now]) for now in news]
        yield from runs(homes, new_homes)
        for before, after in ((old.titles, new.titles), (old.words, new.words)):
            yield from runs(
                [(home, before[was]) for home, was in zip(homes, olds, strict=True)],
                [(home, after[now]) for home, now in zip(new_homes, news, strict=True)],
            )
        for behind, ahead in self._ways:
            yield from runs(
                [_beside(behind.nearest[was], at) for at, was in zip(homes, olds, strict=True)],
                [
                    _beside(self._old_of[ahead.nearest[now]], home)
                    for home, now in zip(new_homes, news, strict=True)
                ],
            )


def _beside(neighbour: int, parent: int | None) -> Hashable:
    return (parent,) if neighbour == _EDGE else neighbour


def _abreast(olds: Sequence[int], news: Sequence[int]) -> Iterator[Pair]:
    """Long runs are only laid side by side, from their starts and from their ends."""
    if len(olds) * len(news) <= _SMALL:
        yield from product(olds, news)
        return
    for shift in {start + drift for start in (0, len(news) - len(olds)) for drift in _DRIFT}:
        yield from zip(olds[max(-shift, 0) :], news[max(shift, 0) :], strict=False)
