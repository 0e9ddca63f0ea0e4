"""Which entries wait for a decision. Pages ask in passing, so the answer is kept."""

from collections.abc import Mapping

from django.db.models import Exists, OuterRef, Q, QuerySet

from rules import access
from rules.access import Viewer
from rules.models import Edition, Game, Sheet
from rules.queries.catalogue import Catalogue
from rules.queries.values import SheetInfo
from rules.queries.verdicts import Verdict, verdicts
from rules.text.cache import MEGABYTE, BoundedCache

_CACHE = BoundedCache[Mapping[int, Verdict]](MEGABYTE, lambda found: 400 + 100 * len(found))


def open_verdicts(viewer: Viewer, game: Game, sheet_id: int) -> Mapping[int, Verdict]:
    """By the entry's id, in the editions that they read by default."""

    def judge() -> dict[int, Verdict]:
        found = verdicts(viewer, game.sheets.get(pk=sheet_id))
        return {each.entry.id: each.verdict for each in found if each.is_open}

    return _CACHE.get((game.pk, game.content_counter, viewer.sight, sheet_id), judge)


def has_later_edition(catalogue: Catalogue) -> bool:
    return any(len(book.editions) > 1 for book in catalogue.books)


def lies_under_errata(catalogue: Catalogue, sheet: SheetInfo) -> bool:
    others = (each for each in catalogue.sheets.values() if each != sheet)
    return any(
        each.is_official or (each.is_entered and each.group_id == sheet.group_id) for each in others
    )


def sheets_on_moved_ground(viewer: Viewer) -> QuerySet[Sheet]:
    """Those that they edit in games that have a later edition or official errata."""
    theirs = Sheet.objects.filter(access.editable_sheets(viewer), deleted_at=None)
    reprinted = Edition.objects.filter(book__game=OuterRef("game"), previous__isnull=False)
    is_errata = Q(is_official=True) | Q(is_entered=True, group=OuterRef("group"))
    errata = Sheet.objects.filter(is_errata, game=OuterRef("game")).exclude(pk=OuterRef("pk"))
    return theirs.filter(Exists(reprinted) | Exists(errata)).select_related("game")
