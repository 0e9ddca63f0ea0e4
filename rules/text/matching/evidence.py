"""Weighing whether an old rule and a new one are the same rule."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import sqrt
from typing import NamedTuple

from rapidfuzz import fuzz

from rules.text.matching.likeness import Likeness, Pair
from rules.text.matching.sides import BOOK, Side
from rules.text.matching.surroundings import Surroundings

# The least `Weight.proof` of a pair. A place in the book falls short of it, and so does a number.
ENOUGH = 0.33

_LEAD = 1.1
_BACKGROUND = 0.3
_OPENING = 0.25
_SHAPE = 0.08
_USUAL_CHANCE = 0.13
_VERBATIM = 0.08
_PARENT = 0.09
_ORDER = 0.21
_CHILDREN = 0.45
_CHILDREN_GONE = 0.2
_TITLE = 0.55
_OTHER_TITLE = 0.15
_NUMBER = 0.03
_NUMBER_ALONE = 0.36
# Between rivals, surroundings count for more: twins differ in little else.
_PLACE_IN_RANK = 1.6
_FEW_NAMESAKES = 4


class Weight(NamedTuple):
    """`rank` chooses between rivals; `proof` says whether even the best of them is good enough."""

    rank: float
    proof: float


class _Own(NamedTuple):
    """What two rules say for themselves. In the same place, their texts needn't stand out."""

    rank: float
    proof_anywhere: float
    proof_in_place: float
    is_read: bool = False


class Evidence:
    def __init__(self, old: Side, new: Side) -> None:
        self.old, self.new = old, new
        self.likeness = likeness = Likeness(old, new)
        self._alike: list[Pair] = []
        plain = []
        for was, now in likeness.alike:
            alike, background = likeness.between(was, now), likeness.background(was, now)
            if alike - max(background) > 0.25:
                plain.append((was, now))
            # Most of what a search finds is far behind its best find, and not worth weighing.
            is_named_alike = old.titles[was] and old.titles[was] == new.titles[now]
            if is_named_alike or _proof_of_text(alike, background) > 0:
                self._alike.append((was, now))
        # Headings may be the only rules with titles, and have no text to be paired by.
        parents = Counter((old.parents[was], new.parents[now]) for was, now in plain)
        plain += [
            (was, now)
            for (was, now), count in parents.items()
            if BOOK not in (was, now)
            and not old.words[was]
            and 2 * count > max(len(old.children[was]), len(new.children[now]))
        ]
        self._title_trust = _trust(old.titles, new.titles, plain)
        self._number_trust = _trust(old.numbers, new.numbers, plain)
        self._own: dict[Pair, _Own] = {}

    def suggestions(self) -> Iterator[Pair]:
        """The pairs that text, title or number suggest."""
        yield from self._alike
        for trust, before, after in (
            (self._title_trust, self.old.by_title, self.new.by_title),
            (self._number_trust, self.old.by_number, self.new.by_number),
        ):
            for name, olds in before.items():
                news = after.get(name, [])
                if trust and name and max(len(olds), len(news)) <= _FEW_NAMESAKES:
                    yield from ((was, now) for was in olds for now in news)

    def are_namesakes(self, was: int, now: int) -> bool:
        title = self.old.titles[was]
        return bool(title) and title == self.new.titles[now] and self._title_trust > 0.5

    def most_certainty(self, was: int, now: int) -> float:
        """Texts with little in common and no title to vouch for them deserve a look anywhere."""
        if self.are_namesakes(was, now) or not (self.old.words[was] and self.new.words[now]):
            return 1
        return min(0.55 + self.likeness.between(was, now) - self.likeness.chance, 1)

    def weigh(self, was: int, now: int, around: Surroundings) -> Weight:
        if (own := self._own.get((was, now))) is None:
            own = self._own[was, now] = self._by_themselves(was, now)
        is_family, children = around.same_parent(was, now), around.children(was, now)
        order = around.order(was, now, is_family)
        place = _PARENT * is_family + _ORDER * order
        place += children * (_CHILDREN if children > 0 else _CHILDREN_GONE)
        settled = min(max(place / (_PARENT + _ORDER), 0) * 1.3, 1)
        proof = own.proof_anywhere + settled * max(own.proof_in_place - own.proof_anywhere, 0)
        title = self._same_title(was, now, is_family)
        rank, proof = own.rank + title + _PLACE_IN_RANK * place, proof + title + place
        if is_family and order > 0.35 and own.is_read:
            # Otherwise a stranger with more proof would take a rule from the likelier pair.
            proof = max(proof, rank / 2 + _USUAL_CHANCE - self.likeness.chance)
        return Weight(rank, proof)

    def _by_themselves(self, was: int, now: int) -> _Own:
        old, new = self.old, self.new
        names = self._other_title(was, now) + self._same_number(was, now)
        if old.words[was] and new.words[now]:
            likeness = self.likeness.between(was, now)
            background, chance = self.likeness.background(was, now), self.likeness.chance
            anywhere = _proof_of_text(likeness, background)
            in_place = likeness - chance - _BACKGROUND * (min(*background, 0.55) - chance)
            rank = likeness + _VERBATIM * (likeness == 1)
            rank += _OPENING * (self.likeness.openings(was, now) - likeness)
            rank += _SHAPE * (was in old.children and now in new.children)
            return _Own(rank + names, anywhere + names, in_place + names, is_read=True)
        if old.words[was] or new.words[now]:
            return _Own(names, names - 0.08, names - 0.08)
        is_bare = was not in old.children and now not in new.children
        is_retitled = old.titles[was] != new.titles[now] and self._title_trust > 0.5
        blank = 0.2 if is_bare and not is_retitled else 0.1
        return _Own(0.3 + names, blank + names, blank + names)

    def _same_title(self, was: int, now: int, is_family: bool) -> float:
        if not self.old.titles[was] or self.old.titles[was] != self.new.titles[now]:
            return 0
        namesakes = max(
            self.old.namesakes(was, among_siblings=is_family),
            self.new.namesakes(now, among_siblings=is_family),
        )
        return _TITLE * self._title_trust / sqrt(namesakes)

    def _other_title(self, was: int, now: int) -> float:
        before, after = self.old.titles[was], self.new.titles[now]
        if not (before and after and self._title_trust) or before == after:
            return 0
        if before in self.new.by_title and after in self.old.by_title:
            return -2 * _OTHER_TITLE * self._title_trust
        # "Cover" may have become "Taking cover", or have lost a misprint.
        kept = (fuzz.token_set_ratio(before, after) + fuzz.ratio(before, after)) / 200
        return _OTHER_TITLE * self._title_trust * max((kept - 0.65) / 0.25, -1)

    def _same_number(self, was: int, now: int) -> float:
        old, new = self.old, self.new
        number = old.numbers[was]
        if not number or not new.numbers[now]:
            return 0
        is_unread = old.is_partial[was] or new.is_partial[now]
        is_unread = is_unread or not (old.words[was] or new.words[now])
        if not is_unread or (old.titles[was] and new.titles[now]):
            return _NUMBER * self._number_trust * (number == new.numbers[now])
        if number != new.numbers[now]:
            return -_NUMBER_ALONE * self._number_trust / 2
        uses = max(len(old.by_number[number]), len(new.by_number[number]))
        return (_NUMBER_ALONE + 0.1) * self._number_trust / uses


def _proof_of_text(likeness: float, background: tuple[float, float]) -> float:
    lead = likeness - sum(background) / 2
    return max(0.55 * min(likeness, 0.48) + _LEAD * lead, -0.12)


def _trust(before: Sequence[str], after: Sequence[str], plain: Sequence[Pair]) -> float:
    """From 0 to 1: how far titles, or numbers, stayed with the rules that their texts pair."""
    in_use = set(after) - {""}
    kept = [
        before[was] == after[now]
        for was, now in plain
        if before[was] and (after[now] or before[was] in in_use)
    ]
    share = (sum(kept) + 4) / (len(kept) + 4)
    return min(max((share - 0.35) / 0.35, 0), 1)
