"""How alike two rules' texts are, and how alike they are to the rest."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from math import sqrt
from typing import NamedTuple

from rules.text.matching.searching import TermIndex
from rules.text.matching.sides import BOOK, Side
from rules.text.matching.terms import Terms, weigh_terms

Pair = tuple[int, int]

_FEW_COPIES = 6
# A rule with no more children than this is also read as one text with them.
_FEW_CHILDREN = 8
_WITH_CHILDREN = 0.7
_OPENING = 12


class _Text(NamedTuple):
    """The terms that both editions have, and the weight of all its terms."""

    terms: Terms
    mass: float


class Likeness:
    """`alike` holds the pairs of old and new places that their texts alone suggest."""

    def __init__(self, old: Side, new: Side) -> None:
        self._old, self._new = old, new
        self._weights, self._shared = weigh_terms(old.terms, new.terms)
        text = cache(self._text)
        self._olds, self._news = list(map(text, old.terms)), list(map(text, new.terms))
        self._old_families, self._new_families = self._families(old), self._families(new)
        self._known: dict[Pair, float] = {}
        # In a short book common words aren't seen to be common, so strangers look more alike.
        self.chance = 0.12 + 0.4 / sqrt(max(old.size, new.size, 2))
        self.alike = {*self._copies(), *self._found()}
        self._old_rivals, self._new_rivals = self._rivals(0), self._rivals(1)

    def mass(self, terms: Iterable[int]) -> float:
        return sum(map(self._weights.__getitem__, terms))

    def between(self, was: int, now: int) -> float:
        """From 0 to 1: the weight of the terms in common, as a share of the two texts'."""
        if (known := self._known.get((was, now))) is None:
            known = self._known[was, now] = self._measure(was, now)
        return known

    def openings(self, was: int, now: int) -> float:
        """How alike their first words are: of two parts of a rule, the first is its heir."""
        old, new = self._old.words[was], self._new.words[now]
        if max(len(old), len(new)) < 2 * _OPENING or self.between(was, now) < self.chance:
            return self.between(was, now)
        if old[:_OPENING] == new[:_OPENING]:
            return 1
        before, after = frozenset(old[:_OPENING]), frozenset(new[:_OPENING])
        return self.mass(before & after) / sqrt(self.mass(before) * self.mass(after))

    def background(self, was: int, now: int) -> tuple[float, float]:
        """How much each resembles some other rule. Among twins, likeness proves little."""
        old = self._rival(self._old_rivals.get(was, []), now, self._new)
        new = self._rival(self._new_rivals.get(now, []), was, self._old)
        # A rule is no more like its partner than its copies are.
        if self._new.is_copied[now]:
            old = max(old, self.between(was, now))
        if self._old.is_copied[was]:
            new = max(new, self.between(was, now))
        return old, new

    def _rival(self, rivals: list[tuple[float, int]], partner: int, side: Side) -> float:
        for likeness, other in rivals:
            if partner not in (other, side.parents[other]) and other != side.parents[partner]:
                return max(likeness, self.chance)
        return self.chance

    def _text(self, terms: Terms) -> _Text:
        return _Text(terms & self._shared, self.mass(terms))

    def _families(self, side: Side) -> dict[int, _Text]:
        """Editions differ in where they put subheadings, which takes words out of a rule's text."""
        return {
            at: self._text(side.terms[at].union(*(side.terms[child] for child in children)))
            for at, children in side.children.items()
            if at != BOOK and side.words[at] and len(children) <= _FEW_CHILDREN
        }

    def _measure(self, was: int, now: int) -> float:
        old, new = self._old, self._new
        if not old.words[was] or not new.words[now]:
            return 0
        if old.words[was] == new.words[now]:
            return 1
        before, after = self._olds[was], self._news[now]
        # What isn't on file may be all that the other text has besides.
        if old.is_partial[was]:
            after = after._replace(mass=min(after.mass, before.mass * 1.5))
        if new.is_partial[now]:
            before = before._replace(mass=min(before.mass, after.mass * 1.5))
        own = self._overlap(before, after)
        if own < self.chance or not (was in self._old_families or now in self._new_families):
            return own
        whole = self._overlap(
            self._old_families.get(was, before), self._new_families.get(now, after)
        )
        return own + _WITH_CHILDREN * max(whole - own, 0)

    def _overlap(self, old: _Text, new: _Text) -> float:
        return min(self.mass(old.terms & new.terms) / sqrt(old.mass * new.mass), 0.99)

    def _copies(self) -> Iterator[Pair]:
        for words, olds in self._old.by_words.items():
            news = self._new.by_words.get(words, [])
            if words and max(len(olds), len(news)) <= _FEW_COPIES:
                yield from ((was, now) for was in olds for now in news)

    def _found(self) -> Iterator[Pair]:
        for was, news in _search(self._old, self._olds, self._new, self._news):
            yield from ((was, now) for now in news)
            yield from self._with_parents(was, news[0])
        for now, olds in _search(self._new, self._news, self._old, self._olds):
            yield from ((was, now) for was in olds)
            yield from self._with_parents(olds[0], now)

    def _with_parents(self, was: int, now: int) -> Iterator[Pair]:
        above_old, above_new = self._old.parents[was], self._new.parents[now]
        if above_old in self._old_families:
            yield above_old, now
        if above_new in self._new_families:
            yield was, above_new
        if above_old in self._old_families and above_new in self._new_families:
            yield above_old, above_new

    def _rivals(self, end: int) -> dict[int, list[tuple[float, int]]]:
        found = defaultdict(list)
        for pair in self.alike:
            found[pair[end]].append((self.between(*pair), pair[1 - end]))
        return {at: sorted(rivals, reverse=True)[:4] for at, rivals in found.items()}


def _search(
    seekers: Side, sought: list[_Text], among: Side, texts: list[_Text]
) -> Iterator[tuple[int, list[int]]]:
    """Each seeker with the rules that it may be, unless its very words are there."""
    lost = [at for at, words in enumerate(seekers.words) if words not in among.by_words]
    wanted: Terms = frozenset().union(*(sought[at].terms for at in lost))
    index = TermIndex(enumerate(text.terms for text in texts), wanted)
    return ((at, found) for at in lost if (found := index.search(sought[at].terms)))
