"""Every takedown on the site, as values that each worker keeps until one comes or goes."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import BigIntegerField, F, Func, Subquery

from rules.models import Takedown
from rules.text.cache import MEGABYTE, BoundedCache


@dataclass(frozen=True, slots=True)
class Down:
    """One takedown, by ids. `homes` are the sheets that hold its `entries`."""

    mark: int
    reason: str
    book: int | None
    edition: int | None
    picture: str | None
    sheets: frozenset[int]
    entries: frozenset[int]
    homes: frozenset[int]


_CACHE = BoundedCache[tuple[Down, ...]](MEGABYTE, lambda downs: 1500 * len(downs))


def marks() -> Subquery:
    """The argument of `downs`, for a query that is being made anyway."""
    total = Func(F("mark"), function="SUM", output_field=BigIntegerField())
    return Subquery(Takedown.objects.annotate(total=total).values("total"))


def downs(total: int | None) -> tuple[Down, ...]:
    """No query, unless they have changed since this worker last asked."""
    if not total:
        return ()
    if (held := _CACHE.held(total)) is not None:
        return held
    loaded = all_downs()
    # Under their own sum: they may have changed again since `total` was read.
    return _CACHE.get(sum(down.mark for down in loaded), lambda: loaded)


def all_downs() -> tuple[Down, ...]:
    rows = list(Takedown.objects.order_by("pk"))
    sheets, entries, homes = (defaultdict[int, set[int]](set) for _each in range(3))
    if rows:
        for pk, sheet in Takedown.sheets.through.objects.values_list("takedown", "sheet"):
            sheets[pk].add(sheet)
        copies = Takedown.entries.through.objects
        for pk, entry, home in copies.values_list("takedown", "errataentry", "errataentry__sheet"):
            entries[pk].add(entry)
            homes[pk].add(home)
    return tuple(
        Down(
            row.mark,
            row.reason,
            row.book_id,
            row.edition_id,
            row.picture,
            *(frozenset(ids[row.pk]) for ids in (sheets, entries, homes)),
        )
        for row in rows
    )
