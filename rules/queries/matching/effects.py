"""What an edition would do to the entries, in counts."""

from collections import Counter, defaultdict

from rules import access
from rules.access import Viewer
from rules.models import Edition, ErrataEntry, Sheet
from rules.text.carrying.verdicts import Verdict, overall


def effects_of(viewer: Viewer, edition: Edition) -> list[tuple[Sheet, list[tuple[str, int]]]]:
    """Each sheet that the viewer may read and that the edition bears on, with its verdicts."""
    entries = ErrataEntry.objects.filter(access.readable_entries(viewer))
    rows = edition.bindings.filter(change__revision__live_in__in=entries).exclude(verdict="")
    found = defaultdict(list)
    for sheet, entry, verdict in rows.values_list(
        "change__revision__entry__sheet", "change__revision__entry", "verdict"
    ):
        found[sheet, entry].append(Verdict(verdict))
    counts: dict[int, Counter[str]] = defaultdict(Counter)
    for (sheet, _entry), verdicts in found.items():
        counts[sheet][overall(verdicts)] += 1
    sheets = Sheet.objects.filter(pk__in=counts).order_by("-is_official", "pk")
    return [(sheet, list(counts[sheet.pk].items())) for sheet in sheets]
