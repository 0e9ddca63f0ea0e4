"""An entry's playtest reports, and what they add up to."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Sum

from rules import access
from rules.access import Viewer
from rules.models import EntryRevision, ErrataEntry, PacketVersion, PlaytestReport
from rules.models.entries import Fate
from rules.models.playtests import Verdict
from rules.queries.history import visible_revisions


@dataclass(frozen=True, slots=True)
class Bar:
    """`share` is a whole percentage of its row."""

    label: str
    count: int
    share: int


@dataclass(frozen=True, slots=True)
class Findings:
    """What the reports on one revision say: a bar for each verdict."""

    number: int
    written_at: datetime
    is_live: bool
    reports: int
    games: int
    bars: Sequence[Bar]


def bars_of(counts: Sequence[tuple[str, int]]) -> list[Bar]:
    total = sum(count for _label, count in counts) or 1
    # Rounded up, so that one voice among hundreds still shows.
    return [Bar(label, count, -(-100 * count // total)) for label, count in counts]


def visible_playtests(viewer: Viewer) -> QuerySet[PlaytestReport]:
    """Newest first. A report's packet is shown only where `names_packet` is true."""
    packets = PacketVersion.objects.filter(pk=OuterRef("version"))
    nameable = Q(Exists(packets.filter(access.nameable_versions(viewer))))
    if viewer.user:
        readable = Exists(packets.filter(access.readable_versions(viewer)))
        nameable |= Q(readable, author=viewer.user)
    return (
        PlaytestReport.objects.filter(access.readable_playtests(viewer))
        .annotate(names_packet=nameable)
        .select_related("author", "revision", "version__packet")
        .defer("version__snapshot", "version__plan", "version__packet__plan")
        .order_by("-pk")
    )


def findings_on(viewer: Viewer, entry: ErrataEntry) -> list[Findings]:
    """Newest revision first. Each report counts once, however many games it covers."""
    reports = PlaytestReport.objects.filter(
        revision__in=visible_revisions(viewer, entry), hidden_at=None
    )
    verdicts = {each.name: Count("pk", filter=Q(verdict=each)) for each in Verdict}
    rows = (
        reports.values("revision", "revision__number", "revision__created_at")
        .annotate(reports=Count("pk"), played=Sum("games"))
        .annotate(**verdicts)
        .order_by("-revision__number")
    )
    return [
        Findings(
            row["revision__number"],
            row["revision__created_at"],
            row["revision"] == entry.live_revision_id,
            row["reports"],
            row["played"],
            bars_of([(str(each.label), row[each.name]) for each in Verdict]),  # type: ignore[literal-required]
        )
        for row in rows
    ]


def playable_revisions(viewer: Viewer, entry: ErrataEntry) -> QuerySet[EntryRevision]:
    """Newest first. A group may try a pending wording at the table before adopting it."""
    revisions = visible_revisions(viewer, entry).exclude(outcome__fate=Fate.SET_ASIDE)
    return revisions.order_by("-number")
