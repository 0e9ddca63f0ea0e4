"""Where a rule that was split or merged has gone, in the editions that are being read."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from rules.models import Edition, RuleMatch
from rules.models.lineage import DESCENTS
from rules.queries.catalogue import Shelved
from rules.queries.editions import edition_index
from rules.queries.in_force import LiveReading
from rules.queries.lineage import ancestry
from rules.queries.values import BookInfo
from rules.text.cache import MEGABYTE, BoundedCache
from rules.text.contents import Index

_CACHE = BoundedCache[Mapping[int, int]](2 * MEGABYTE, lambda heirs: 100 * len(heirs))


def heirs_in(reading: LiveReading) -> dict[int, int]:
    """For each rule that only another edition prints, the rule here that has its words.

    Going forwards that is what it was merged into, and going back what it was split from.
    """
    heirs: dict[int, int] = {}
    for book, shelved in zip(reading.books, reading.choices.catalogue.books, strict=True):
        if shelved.has_descents and book.edition_id:
            heirs |= _heirs(reading, book, shelved)
    return heirs


def _heirs(reading: LiveReading, book: BookInfo, shelved: Shelved) -> Mapping[int, int]:
    game = reading.game
    visible = frozenset(each.edition_id for each in shelved.editions.values() if each.edition_id)
    return _CACHE.get(
        (game.content_counter, book.edition_id, visible),
        lambda: dict(_nearest(_steps(book, visible), edition_index(game, book))),
    )


def _steps(book: BookInfo, visible: frozenset[int]) -> dict[int, list[int]]:
    """From each rule to those that it became, one edition nearer to the one being read."""
    previous = dict(Edition.objects.filter(book=book.id).values_list("pk", "previous"))
    behind = set(ancestry(book.edition_id, previous))
    steps = defaultdict(list)
    rows = RuleMatch.objects.filter(DESCENTS, edition__in=visible).order_by("pk")
    for edition, old, new in rows.values_list("edition", "old", "new"):
        rule, heir = (old, new) if edition in behind else (new, old)
        steps[rule].append(heir)
    return dict(steps)


def _nearest(steps: Mapping[int, list[int]], index: Index) -> Iterator[tuple[int, int]]:
    for rule in steps.keys() - index.nodes.keys():
        reached = [rule]
        for each in reached:
            if each in index.nodes:
                yield rule, each
                break
            reached += [heir for heir in steps.get(each, ()) if heir not in reached]
