"""Finding the texts that resemble one, without comparing it with them all."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from rules.text.matching.terms import Terms

# What one search may cost and return. Being fixed, they keep the whole matching linear.
_POSTINGS = 150
_FOUND = 4


class TermIndex:
    def __init__(self, texts: Iterable[tuple[int, Terms]], wanted: Terms) -> None:
        """Only `wanted` terms can be searched for."""
        self._holders: dict[int, list[int]] = defaultdict(list)
        for at, terms in texts:
            for term in terms & wanted:
                self._holders[term].append(at)

    def search(self, terms: Terms) -> list[int]:
        """The few texts that have most of the rarest of these terms, the best first."""
        hits: list[int] = []
        for holders in sorted(filter(None, map(self._holders.get, terms)), key=len):
            if len(hits) + len(holders) > _POSTINGS:
                break
            # A term that hardly any text has counts twice.
            hits += holders * 2 if len(holders) <= 2 else holders
        counts = Counter(hits)
        return sorted(counts, key=counts.__getitem__, reverse=True)[:_FOUND]
