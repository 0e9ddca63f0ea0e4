"""Which editions continue which, and where one's rules and paragraphs went in another."""

import re
from collections import defaultdict
from functools import cached_property
from itertools import pairwise

from rules.actions.binding.shelf import Shelf
from rules.models import Edition, RuleMatch
from rules.models.lineage import DESCENTS

# So long a run of plain words is in two rules only if it was moved or is boilerplate.
_TELLING = re.compile(r"[^*_|\[\]()<>\n.;:\"“”'’]{30,}")
_MOST_TRACED = 12


class Family:
    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf
        self._editions = {edition.pk: edition for edition in shelf.editions}
        self._kin: dict[int, list[Edition]] = {}

    def kin_of(self, edition: Edition) -> list[Edition]:
        """The editions that a change may be carried from to this one, nearest first.

        What is carried tells of its source, which so must be no more hidden.
        """
        if edition.pk not in self._kin:
            paths = {
                other: path
                for other in self._shelf.editions
                if other.private_to_id in (None, edition.private_to_id)
                and (edition.is_waiting or not other.is_waiting)
                and not (other.is_partial or edition.is_partial)
                and len(path := self._path(other, edition)) > 1
            }
            self._kin[edition.pk] = sorted(paths, key=lambda other: (len(paths[other]), other.pk))
        return self._kin[edition.pk]

    def is_later(self, edition: Edition, than: Edition) -> bool:
        return edition not in self._ancestry(than)

    def heirs(self, rule_id: int, source: Edition, target: Edition) -> list[int]:
        """The rule if it survives, and those that it was split or merged into, or made from."""
        found = [rule_id]
        for here, there in pairwise(self._path(source, target)):
            is_forward = there.previous_id == here.pk
            links = self._descents[there.pk if is_forward else here.pk]
            pairs = links if is_forward else [(new, old) for old, new in links]
            found += [end for start, end in pairs if start in found and end not in found]
        return [key for key in found if key in self._shelf.text_of(target).rules]

    def holders(self, passage: str, source: Edition, target: Edition) -> list[int]:
        """The rules that a passage has moved to: its words are in one rule of each edition."""
        olds, news = (self._shelf.text_of(each).rules.values() for each in (source, target))
        found = []
        for words in _TELLING.findall(passage)[:_MOST_TRACED]:
            now = [rule.key for rule in news if words in rule.text]
            if len(now) == 1 and sum(words in rule.text for rule in olds) == 1:
                found += now
        return list(dict.fromkeys(found))

    def _ancestry(self, edition: Edition) -> list[Edition]:
        line = [self._editions.get(edition.pk, edition)]
        while (above := self._editions.get(line[-1].previous_id or 0)) and above not in line:
            line.append(above)
        return line

    def _path(self, source: Edition, target: Edition) -> list[Edition]:
        up, down = self._ancestry(source), self._ancestry(target)
        shared = next((edition for edition in up if edition in down), None)
        if shared is None:
            return []
        return [*up[: up.index(shared)], *down[down.index(shared) :: -1]]

    @cached_property
    def _descents(self) -> dict[int, list[tuple[int, int]]]:
        links = defaultdict(list)
        rows = RuleMatch.objects.filter(DESCENTS, edition__in=self._editions).order_by("pk")
        for edition, old, new in rows.values_list("edition", "old", "new"):
            links[edition].append((old, new))
        return links
