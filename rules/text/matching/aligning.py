"""Pairing rules one to one: the plainest first, so that they vouch for their neighbours."""

from collections.abc import Hashable, Iterable, Iterator

from rules.text.matching.evidence import ENOUGH, Evidence, Weight
from rules.text.matching.likeness import Pair
from rules.text.matching.surroundings import Surroundings

# Each stage's least proof, least lead over every rival, and most rounds.
_STAGES = ((0.5, 0.25, 1), (0.42, 0.15, 2), (ENOUGH, 0.07, 3), (ENOUGH, 0, 5))
_KIN_ROUNDS = 3
_STRAGGLERS = 300
# A pair with this much proof to spare, or this lead, is certain.
_SPARE = 0.25
_LEAD = 0.2


class Alignment:
    """`old_of` and `new_of` hold the pairs, by place."""

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self.old_of: dict[int, int] = {}
        self.new_of: dict[int, int] = {}
        self._around = Surroundings(evidence.old, evidence.new, {})
        self._suggested = set(evidence.suggestions())
        self._weights: dict[Pair, Weight] = {}
        self._outlooks: tuple[dict[int, Hashable], dict[int, Hashable]] = {}, {}
        weights = self._weigh(self._suggested)
        self._settle(_leading(weights, *_STAGES[0][:2]))
        # Only their place could pair the rest, and then it will suggest them again.
        self._suggested = {pair for pair, weight in weights.items() if weight.proof > 0}
        for _ in range(_KIN_ROUNDS):
            self._settle_kin()
        self._look_again()
        self._run(_STAGES)
        if self._release_outdone():
            self._run(_STAGES[1:])
            self._replace_outdone()

    def _run(self, stages: Iterable[tuple[float, float, int]]) -> None:
        for proof, lead, rounds in stages:
            for _ in range(rounds):
                if settled := self._settle(_leading(self._weights, proof, lead)):
                    self._look_again()
                # A long book always has a straggler, and mustn't take more rounds for it.
                if settled <= (self._evidence.new.size // _STRAGGLERS if lead else 0):
                    break

    def _weigh(self, pairs: Iterable[Pair]) -> dict[Pair, Weight]:
        return {pair: self._evidence.weigh(*pair, self._around) for pair in pairs}

    def _settle(self, pairs: Iterable[Pair]) -> int:
        count = len(self.old_of)
        for was, now in pairs:
            if was not in self.new_of and now not in self.old_of:
                self.old_of[now], self.new_of[was] = was, now
        return len(self.old_of) - count

    def _settle_kin(self) -> None:
        """Pair the plainest parents and children of pairs, before trying every place and twin.

        Twins leave many rules unpaired at first, but seldom have the same family too.
        """
        self._around = around = Surroundings(self._evidence.old, self._evidence.new, self.old_of)
        children = (
            (was, now)
            for was, now in self._suggested
            if was not in self.new_of and now not in self.old_of and around.same_parent(was, now)
        )
        self._settle(_leading(self._weigh({*around.parents(), *children}), *_STAGES[0][:2]))

    def _look_again(self) -> None:
        """Weigh the pairs that are still open, but only anew where something changed nearby."""
        self._around = Surroundings(self._evidence.old, self._evidence.new, self.old_of)
        outlooks = olds, news = self._around.outlooks()
        calm_olds, calm_news = (
            {at for at, outlook in now.items() if before.get(at) == outlook}
            for before, now in zip(self._outlooks, outlooks, strict=True)
        )
        kept = {
            pair: weight
            for pair, weight in self._weights.items()
            if pair[0] in calm_olds and pair[1] in calm_news
        }
        pairs = {pair for pair in self._suggested if pair[0] in olds and pair[1] in news}
        pairs.update(self._around.parents(), self._around.suggestions())
        self._weights, self._outlooks = kept | self._weigh(pairs - kept.keys()), outlooks

    def _challenges(self) -> Iterator[tuple[Pair, Pair]]:
        """Each suggested pair of a rule left over and a paired one, with the pair in its way."""
        for was, now in self._suggested:
            if was in self.new_of and now not in self.old_of:
                yield (was, now), (was, self.new_of[was])
            elif now in self.old_of and was not in self.new_of:
                yield (was, now), (self.old_of[now], now)

    def _release_outdone(self) -> bool:
        """Undo pairs that a rule left over would now beat, with the children that they brought."""
        evidence, outdone = self._evidence, set()
        between = evidence.likeness.between
        for pair, held in self._challenges():
            rival, holder = self._weigh([pair, held]).values()
            if rival.rank > holder.rank or (
                rival.proof >= ENOUGH and between(*pair) > between(*held)
            ):
                outdone.update([held[1], *evidence.new.children.get(held[1], [])])
        for now in outdone & self.old_of.keys():
            was = self.old_of.pop(now)
            del self.new_of[was]
            self._suggested.add((was, now))
        if outdone:
            self._look_again()
        return bool(outdone)

    def _replace_outdone(self) -> None:
        """A stranger may take a rule just before its parent is paired. Give it back to its kin."""
        challenges = [c for c in self._challenges() if self._around.same_parent(*c[0])]
        count = 0
        for pair, held in sorted(challenges):
            rival, holder = self._weigh([pair, held]).values()
            is_open = (pair[0] in self.new_of) != (pair[1] in self.old_of)
            is_better = rival.proof >= ENOUGH and rival.rank > holder.rank
            if is_better and is_open and self.new_of.get(held[0]) == held[1]:
                del self.new_of[held[0]], self.old_of[held[1]]
                count += self._settle([pair])
        if count:
            self._look_again()

    def certainties(self) -> tuple[list[float], list[float]]:
        """For each old rule and each new one, how sure it is to be paired as it is, or alone."""
        evidence = self._evidence
        held = {pair[1]: weight for pair, weight in self._weigh(self.new_of.items()).items()}
        olds, news = [1.0] * evidence.old.size, [1.0] * evidence.new.size
        for now, weight in held.items():
            most = evidence.most_certainty(self.old_of[now], now)
            news[now] = min(_scale(weight.proof - ENOUGH, _SPARE), most)
        for (was, now), weight in self._weights.items():
            doubt = _scale(ENOUGH - weight.proof, _SPARE / 2)
            olds[was], news[now] = min(olds[was], doubt), min(news[now], doubt)
        for was, now in self._suggested.difference(self.new_of.items(), self._weights):
            holders = [at for at in (now, self.new_of.get(was)) if at in held]
            rival = evidence.weigh(was, now, self._around)
            if holders and rival.proof > ENOUGH / 2:
                doubt = _scale(max(held[at].rank for at in holders) - rival.rank, _LEAD)
                for at in holders:
                    news[at] = min(news[at], doubt)
        for now, was in self.old_of.items():
            olds[was] = news[now]
        return olds, news


def _leading(weights: dict[Pair, Weight], proof: float, lead: float) -> list[Pair]:
    """The pairs that have this much proof and lead their rivals by this much, best first."""
    # A rival that lacks proof still counts: it may get it from the next round's pairs.
    ranked = sorted((-w.rank, pair) for pair, w in weights.items() if w.proof > ENOUGH / 3)
    proven = [pair for _, pair in ranked if weights[pair].proof >= proof]
    if not lead:
        return proven
    best: tuple[dict[int, Pair], dict[int, Pair]] = {}, {}
    beaten = set()
    for _, pair in ranked:
        for end in (0, 1):
            if (first := best[end].setdefault(pair[end], pair)) != pair:
                beaten.add(pair)
                if weights[first].rank - weights[pair].rank < lead:
                    beaten.add(first)
    return [pair for pair in proven if pair not in beaten]


def _scale(margin: float, certain: float) -> float:
    """A half at no margin."""
    return min(max(0.5 + margin / certain / 2, 0.05), 1)
