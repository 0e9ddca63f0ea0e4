"""What an edition would do to the entries, in counts."""

from collections import Counter
from typing import TYPE_CHECKING

from django.db.models import QuerySet
from django.utils.translation import pgettext_lazy

from rules import access
from rules.access import Viewer
from rules.models import Edition, ErrataEntry, Sheet
from rules.queries.verdicts import Verdict, verdicts

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

_WORDS = {
    Verdict.APPLIES: pgettext_lazy("entries", "carried over"),
    Verdict.MOVED: pgettext_lazy("entries", "moved"),
    Verdict.NEEDS_REVIEW: pgettext_lazy("entries", "to review"),
    Verdict.NOW_OFFICIAL: pgettext_lazy("entries", "now official"),
    Verdict.RULE_REMOVED: pgettext_lazy("entries", "on a removed rule"),
}


def sheets_on(viewer: Viewer, edition: Edition) -> QuerySet[Sheet]:
    """Those with entries that the viewer may read on this book, official ones first."""
    sheets = Sheet.objects.filter(pk__in=_entries_on(viewer, edition).values("sheet"))
    return sheets.select_related("game", "group").order_by("-is_official", "pk")


def effect_on(viewer: Viewer, sheet: Sheet, edition: Edition) -> list[tuple["StrOrPromise", int]]:
    concerned = set(_entries_on(viewer, edition).filter(sheet=sheet).values_list("pk", flat=True))
    found = verdicts(viewer, sheet, edition)
    counts = Counter(each.verdict for each in found if each.entry.id in concerned)
    return [(word, counts[verdict]) for verdict, word in _WORDS.items() if counts[verdict]]


def _entries_on(viewer: Viewer, edition: Edition) -> QuerySet[ErrataEntry]:
    in_book = edition.book.editions.filter(access.readable_editions(viewer))
    return ErrataEntry.objects.filter(
        access.readable_entries(viewer), live_revision__changes__bindings__edition__in=in_book
    )
