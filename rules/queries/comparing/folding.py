"""The pairs of two editions, gathered into what a reader would call one difference."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from rules.queries.lineage import RuleChange
from rules.text.contents import Node
from rules.text.matching import Fate


@dataclass(frozen=True, slots=True)
class Alteration:
    """One rule's change, a split or merge with all its parts, or a run of rules that moved.

    In a run, `old` and `new` correspond one to one.
    """

    fate: Fate
    old: tuple[Node, ...]
    new: tuple[Node, ...]

    @property
    def node(self) -> Node:
        """The rule that it is listed under."""
        return (self.new or self.old)[0]

    @property
    def is_renumbering(self) -> bool:
        return self.fate is Fate.MOVED and _is_renumbered(self.old[0], self.new[0])

    @property
    def old_numbers(self) -> str:
        return _span(self.old)

    @property
    def new_numbers(self) -> str:
        return _span(self.new)

    def concerns(self, key: int) -> bool:
        return any(node.key == key for node in (*self.old, *self.new))


def fold(
    pairs: Sequence[RuleChange], old: Iterable[Node], new: Iterable[Node]
) -> Iterator[Alteration]:
    """What differs, in the order of `pairs`. `old` and `new` are all the rules of each side."""
    groups = [*_families(pairs), *_renumberings(pairs, old, new), *_relocations(pairs)]
    openings = defaultdict(list)
    for fate, members in groups:
        openings[members[0]].append(_gathered(fate, members))
    for pair in pairs:
        yield from openings.get(pair, ())
        if pair.change in (Fate.REWORDED, Fate.ADDED, Fate.REMOVED):
            yield _gathered(pair.change, [pair])


_Groups = Iterator[tuple[Fate, list[RuleChange]]]


def _families(pairs: Sequence[RuleChange]) -> _Groups:
    """Splits and merges that share a rule are told together, so that no text is shown twice."""
    rows = {pair: at for at, pair in enumerate(pairs) if pair.change in (Fate.SPLIT, Fate.MERGED)}
    sharing = defaultdict(list)
    for pair in rows:
        sharing["old", pair.old].append(pair)
        sharing["new", pair.new].append(pair)
    for first in rows:
        family, waiting = set(), [first]
        while waiting:
            pair = waiting.pop()
            kin = [*sharing.pop(("old", pair.old), ()), *sharing.pop(("new", pair.new), ())]
            family.update(kin)
            waiting += kin
        if family:
            yield first.change, sorted(family, key=rows.__getitem__)


def _renumberings(pairs: Sequence[RuleChange], old: Iterable[Node], new: Iterable[Node]) -> _Groups:
    """A run has no gap on either side, so that its two ranges hold exactly the same rules.

    A rule that was reworded too doesn't break its run, and is listed by itself as well.
    """
    before, after = _ordinals(old), _ordinals(new)
    runs: dict[tuple[int, int], list[RuleChange]] = {}
    for pair in pairs:
        was, now = pair.old, pair.new
        if was and now and pair.change in (Fate.MOVED, Fate.REWORDED) and _is_renumbered(was, now):
            i, j = before[was.key], after[now.key]
            runs[i, j] = runs.pop((i - 1, j - 1), [])
            runs[i, j].append(pair)
    for run in runs.values():
        if any(pair.change is Fate.MOVED for pair in run):
            yield Fate.MOVED, run


def _relocations(pairs: Sequence[RuleChange]) -> _Groups:
    """Rules that went from one parent to another together, with no new numbers to tell it by."""
    together = defaultdict(list)
    for pair in pairs:
        was, now = pair.old, pair.new
        if was and now and pair.change is Fate.MOVED and not _is_renumbered(was, now):
            together[was.parent, now.parent].append(pair)
    return ((Fate.MOVED, members) for members in together.values())


def _gathered(fate: Fate, pairs: Sequence[RuleChange]) -> Alteration:
    old = dict.fromkeys(pair.old for pair in pairs if pair.old)
    new = dict.fromkeys(pair.new for pair in pairs if pair.new)
    return Alteration(fate, tuple(old), tuple(new))


def _is_renumbered(old: Node, new: Node) -> bool:
    return bool(old.number and new.number) and old.number != new.number


def _ordinals(nodes: Iterable[Node]) -> dict[int, int]:
    return {node.key: at for at, node in enumerate(node for node in nodes if node.number)}


def _span(nodes: Sequence[Node]) -> str:
    return "–".join(node.number for node in dict.fromkeys((nodes[0], nodes[-1])))
