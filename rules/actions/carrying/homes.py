"""Which of a book's editions a change was written for, when it comes after several."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache

from rules.actions.binding.layers import Layered
from rules.actions.binding.shelf import Shelf
from rules.models import Edition
from rules.text.carrying.citing import Fit, best_fits


class Homes:
    """The edition that it fits best; of several, the one that the rest of its sheet fits."""

    def __init__(
        self, shelf: Shelf, newcomers: Sequence[Layered], fit: Callable[[Layered, Edition], Fit]
    ) -> None:
        self._shelf, self._newcomers, self._fit = shelf, newcomers, fit
        # Votes come before what a change stands on is bound, so their fits can't be reused.
        self._fit_in_turn = cache(fit)
        self._votes: dict[tuple[int, frozenset[Edition]], Counter[Edition]] = {}

    def of(self, item: Layered, editions: Sequence[Edition]) -> Edition:
        best = _best(item, editions, self._fit_in_turn)
        if len(best) == 1:
            return best[0]
        return max(best, key=lambda edition: self.liking(item, edition, editions))

    def liking(self, item: Layered, edition: Edition, among: Sequence[Edition]) -> tuple[int, ...]:
        """What speaks for an edition when the change itself doesn't."""
        votes = self._votes_of(item.entry.sheet_id, among)[edition] if len(among) > 1 else 0
        read = self._shelf.defaults_for(item.citation, item.entry.sheet.group_id)
        return votes, edition in read, edition.pk

    def _votes_of(self, sheet_id: int, editions: Sequence[Edition]) -> Counter[Edition]:
        key = sheet_id, frozenset(editions)
        if key not in self._votes:
            self._votes[key] = Counter(
                edition
                for item in self._newcomers
                if item.entry.sheet_id == sheet_id
                and editions[0] in self._shelf.editions_for(item.citation)
                for edition in _best(item, editions, self._fit)
            )
        return self._votes[key]


def _best(
    item: Layered, editions: Sequence[Edition], fit: Callable[[Layered, Edition], Fit]
) -> list[Edition]:
    return [editions[at] for at in best_fits([fit(item, each) for each in editions])]
