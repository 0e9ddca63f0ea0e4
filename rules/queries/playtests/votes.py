"""An entry's votes, as totals."""

from dataclasses import dataclass

from django.db.models import Count, Q

from rules.access import Viewer
from rules.models import ErrataEntry
from rules.text.entries import Status

# An entry that has been retired keeps its votes and reports, and takes no more.
UNDER_TRIAL = (Status.DRAFT, Status.PROPOSED, Status.PLAYTESTING, Status.ACCEPTED)


@dataclass(frozen=True, slots=True)
class Poll:
    """`own` is the viewer's vote: "for", "against" or ""."""

    is_open: bool
    in_favour: int
    against: int
    own: str


def poll_of(viewer: Viewer, entry: ErrataEntry) -> Poll | None:
    """Takes an entry that they may read. None where there is nothing to show."""
    if not entry.sheet.takes_votes:
        return None
    theirs = Q(voter=viewer.user)
    totals = entry.votes.aggregate(
        in_favour=Count("pk", filter=Q(is_for=True)),
        against=Count("pk", filter=Q(is_for=False)),
        own_for=Count("pk", filter=theirs & Q(is_for=True)),
        own_against=Count("pk", filter=theirs & Q(is_for=False)),
    )
    own = "for" if totals["own_for"] else "against" if totals["own_against"] else ""
    poll = Poll(entry.status in UNDER_TRIAL, totals["in_favour"], totals["against"], own)
    return poll if poll.is_open or poll.in_favour or poll.against else None
