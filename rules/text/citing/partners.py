"""Which of an edition's rules are most like one that the matching left without a partner."""

import heapq
import math
from collections import Counter
from collections.abc import Container, Sequence

from rules.text.citing.catalogue import Candidate
from rules.text.citing.names import fold_words

_LEAST_LIKENESS = 0.22
_LETTERS_READ = 4000


class Partners:
    """Rules are known by their places in the edition. Rare words count for most."""

    def __init__(self, rules: Sequence[Candidate]) -> None:
        words = [_words(rule) for rule in rules]
        self._count = len(rules)
        self._holders: dict[str, list[int]] = {}
        for place, own in enumerate(words):
            for word in own:
                self._holders.setdefault(word, []).append(place)
        self._sizes = [sum(map(self._weight, own)) for own in words]
        self.weight = 150 * len(self._holders) + 8 * sum(map(len, words))

    def likest(self, rule: Candidate, among: Container[int], most: int) -> list[int]:
        words = _words(rule)
        shared: Counter[int] = Counter()
        for word in words:
            shared.update(dict.fromkeys(self._holders.get(word, ()), self._weight(word)))
        size = sum(map(self._weight, words))
        scores = {
            place: weight / math.sqrt(size * self._sizes[place])
            for place, weight in shared.items()
            if place in among
        }
        best = heapq.nlargest(most, sorted(scores), key=scores.__getitem__)
        return [place for place in best if scores[place] >= _LEAST_LIKENESS]

    def _weight(self, word: str) -> int:
        holders = len(self._holders.get(word, ())) or 1
        return round(100 * math.log(1 + self._count / holders)) or 1


def _words(rule: Candidate) -> set[str]:
    """A title's words count twice."""
    title = fold_words(rule.title)
    return {*title, *(f"#{word}" for word in title), *fold_words(rule.text[:_LETTERS_READ])}
