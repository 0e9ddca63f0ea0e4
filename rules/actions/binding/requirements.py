"""Which entries stand on which, found without reading all of a game's changes."""

from collections import defaultdict
from functools import cached_property

from django.db.models import Q

from rules import access
from rules.models import Dependency, ErrataEntry, Game
from rules.models.sheets import Relation
from rules.text.entries import Status


class Requirements:
    """As they are when it is first asked."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._required: dict[int, set[int]] = {}

    def of(self, entry: ErrataEntry) -> set[int]:
        """The ids of the entries that must be on for this one to apply."""
        if entry.pk not in self._required:
            found, waiting = {entry.pk}, [entry]
            while waiting:
                for slug in _switches_of(waiting.pop()):
                    fresh = [other for other in self._needs[slug] if other.pk not in found]
                    found.update(other.pk for other in fresh)
                    waiting += fresh
            self._required[entry.pk] = found - {entry.pk}
        return self._required[entry.pk]

    @cached_property
    def _needs(self) -> dict[str, list[ErrataEntry]]:
        requirements = Dependency.objects.filter(sheet__game=self._game, relation=Relation.REQUIRES)
        targets = requirements.values("target__slug")
        is_needed = Q(slug__in=targets) | Q(mod__slug__in=targets)
        needed = ErrataEntry.objects.filter(access.KEPT_ENTRIES, is_needed, sheet__game=self._game)
        switched = defaultdict(list)
        for entry in needed.select_related("mod"):
            for slug in _switches_of(entry) if entry.status == Status.ACCEPTED else [entry.slug]:
                switched[slug].append(entry)
        needs: dict[str, list[ErrataEntry]] = defaultdict(list)
        for source, target in requirements.values_list("source__slug", "target__slug"):
            needs[source] += switched[target]
        return needs


def _switches_of(entry: ErrataEntry) -> list[str]:
    return [entry.slug, entry.mod.slug] if entry.mod else [entry.slug]
