"""The texts, diffs and likely partners of the few pairs that one page shows."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from rules.models import Edition
from rules.queries.books import edition_outline
from rules.queries.editions import printed_texts
from rules.queries.lineage import printed_candidates
from rules.queries.matching.review import Pair, Review, is_named
from rules.text.cache import MEGABYTE, BoundedCache
from rules.text.citing.catalogue import Candidate
from rules.text.citing.partners import Partners
from rules.text.contents import Node
from rules.text.diff import BlockDiff, diff_texts
from rules.text.matching import Fate

_MOST_LIKELY = 3
MOST_FOUND = 10
_CACHE = BoundedCache[Partners](12 * MEGABYTE, lambda partners: partners.weight)


@dataclass(frozen=True, slots=True)
class Printing:
    """`above` are the headings over it. It `is_taken` if it has a partner in the other edition."""

    node: Node
    above: list[str]
    text: str
    is_taken: bool


@dataclass(frozen=True, slots=True)
class Card:
    pair: Pair
    old: Printing | None
    new: Printing | None
    diff: Sequence[BlockDiff]
    likely: list[Printing]


class Side:
    """One of the two editions of a review."""

    def __init__(self, review: Review, *, is_new: bool) -> None:
        self.edition: Edition = review.edition if is_new else review.previous
        self.index = edition_outline(self.edition)
        self._fates = {
            node.key: pair.change
            for pair in review.pairs
            if (node := pair.new if is_new else pair.old)
        }

    def printings(self, keys: Collection[int]) -> dict[int, Printing]:
        texts = printed_texts([self.edition.pk], keys)
        return {
            key: Printing(node, self._above(node), texts.get(key, ""), not self._is_free(key))
            for key in keys
            for node in [self.index.nodes[key]]
        }

    def likest(self, printing: Printing, most: int) -> list[int]:
        """A rule whose words are all still there has none to spare for another."""
        node, keys = printing.node, list(self.index.nodes)
        rule = Candidate(node.key, node.title, node.number, node.pages, None, printing.text)
        return [keys[place] for place in self._partners.likest(rule, self._unsettled, most)]

    def named(self, typed: str) -> list[int]:
        """The very name first, and then those with no partner."""
        found = [node for node in self.index.nodes.values() if is_named(node, typed)]
        found.sort(
            key=lambda node: (
                typed.casefold() not in (node.title.casefold(), node.number.casefold()),
                not self._is_free(node.key),
            )
        )
        return [node.key for node in found]

    def _is_free(self, key: int) -> bool:
        return self._fates.get(key) in (Fate.ADDED, Fate.REMOVED)

    def _above(self, node: Node) -> list[str]:
        if parent := self.index.nodes.get(node.parent or 0):
            return [*self._above(parent), parent.name]
        return []

    @cached_property
    def _unsettled(self) -> set[int]:
        fates = enumerate(map(self._fates.get, self.index.nodes))
        return {place for place, fate in fates if fate not in (Fate.SAME, Fate.MOVED)}

    @cached_property
    def _partners(self) -> Partners:
        key = (self.edition.pk, self.edition.digest)
        return _CACHE.get(key, lambda: Partners(printed_candidates(self.edition)))


def cards_of(review: Review, pairs: Sequence[Pair]) -> list[Card]:
    before, after = Side(review, is_new=False), Side(review, is_new=True)
    olds = before.printings([pair.old.key for pair in pairs if pair.old])
    news = after.printings([pair.new.key for pair in pairs if pair.new])
    for_added = _likely(before, [news[p.new.key] for p in pairs if p.new and not p.old])
    for_removed = _likely(after, [olds[p.old.key] for p in pairs if p.old and not p.new])
    likely, cards = for_added | for_removed, []
    for pair in pairs:
        old = olds[pair.old.key] if pair.old else None
        new = news[pair.new.key] if pair.new else None
        diff = diff_texts(old.text, new.text) if old and new and old.text != new.text else ()
        alone = None if old and new else old or new
        cards.append(Card(pair, old, new, diff, likely[alone.node.key] if alone else []))
    return cards


def _likely(other: Side, lone: Sequence[Printing]) -> dict[int, list[Printing]]:
    keys = {each.node.key: other.likest(each, _MOST_LIKELY) for each in lone}
    found = other.printings({key for likest in keys.values() for key in likest})
    return {rule: [found[key] for key in likest] for rule, likest in keys.items()}
