"""One person's votes and reports, for their download."""

from typing import Any

from rules import access
from rules.access import Viewer
from rules.models import ErrataEntry, PlaytestReport, Vote


def playtest_data(viewer: Viewer) -> dict[str, Any]:
    """Their own words are always theirs. An entry that they can no longer read isn't named."""
    user = access.require_account(viewer)
    votes = Vote.objects.filter(voter=user).order_by("pk")
    reports = PlaytestReport.objects.filter(author=user).select_related("revision").order_by("pk")
    entries = ErrataEntry.objects.filter(access.readable_entries(viewer))
    theirs = entries.filter(pk__in=votes.values("entry")) | entries.filter(
        pk__in=reports.values("revision__entry")
    )
    links = {entry.pk: entry.get_absolute_url() for entry in theirs.select_related("sheet__game")}
    return {
        "votes": [
            {"entry": links.get(vote.entry_id), "is_for": vote.is_for, "cast_at": vote.cast_at}
            for vote in votes
        ],
        "playtests": [
            {
                "entry": links.get(report.revision.entry_id),
                "revision": report.revision.number,
                "games": report.games,
                "verdict": report.verdict,
                "notes": report.notes,
                "written_at": report.created_at,
            }
            for report in reports
        ],
    }
