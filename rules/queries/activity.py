"""What people may have done about an entry."""

from typing import Any

from django.db.models import Exists, OuterRef

from rules.models import ErrataEntry, PlaytestReport, Suggestion, Thread, VersionEntry
from rules.models.packets import Visibility
from rules.models.suggestions import UNDECIDED
from rules.queries.timeline import may_have_story


def with_hints(entry_id: int) -> Any:
    """An entry's row, saying in one query which parts of its page are worth reading.

    Most entries have none. A hint ignores who is asking, so it must never be shown.
    """
    entry = OuterRef("pk")
    in_public = VersionEntry.objects.filter(version__packet__visibility=Visibility.PUBLIC)
    rows = ErrataEntry.objects.select_related("sheet__game", "sheet__group", "live_revision")
    return rows.annotate(
        may_have_story=may_have_story(),
        is_played=Exists(PlaytestReport.objects.filter(revision__entry=entry)),
        is_used=Exists(in_public.filter(entry=entry)),
        is_discussed=Exists(Thread.objects.filter(entry=entry))
        | Exists(Thread.objects.filter(answers=entry)),
        has_suggestions=Exists(Suggestion.objects.filter(entry=entry, state__in=UNDECIDED)),
    ).get(pk=entry_id)
