"""What a notice can be about: who may see each such thing, and how it is shown.

A new type of subject needs a function that makes its `Card`, and a row in `SUBJECTS`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, Model, OuterRef, QuerySet, Subquery

from rules import access
from rules.access import Viewer
from rules.models import (
    Bulletin,
    Comment,
    Edition,
    EntryRevision,
    ErrataEntry,
    Packet,
    PacketVersion,
    PlaytestReport,
    Report,
    Sheet,
    SheetAlert,
    Suggestion,
)
from rules.queries.following import cards
from rules.queries.following.cards import Card


@dataclass(frozen=True, slots=True)
class Subject:
    """`visible` gives the rows that a viewer may see today. Neither function runs a query."""

    visible: Callable[[Viewer], QuerySet[Any]]
    card: Callable[[Any], Card]


def type_of(subject: Model) -> str:
    return str(subject._meta.model_name)


def _sheets(viewer: Viewer) -> QuerySet[Sheet]:
    return Sheet.objects.filter(access.readable_sheets(viewer)).select_related("game", "group")


def _entries(viewer: Viewer) -> QuerySet[ErrataEntry]:
    entries = ErrataEntry.objects.filter(access.readable_entries(viewer))
    return entries.select_related("sheet__game", "live_revision")


def _revisions(viewer: Viewer) -> QuerySet[EntryRevision]:
    revisions = EntryRevision.objects.filter(access.readable_revisions(viewer))
    return revisions.select_related("entry__sheet__game")


def _bulletins(viewer: Viewer) -> QuerySet[Bulletin]:
    bulletins = Bulletin.objects.filter(access.readable_bulletins(viewer))
    return bulletins.select_related("entry__sheet__game", "entry__sheet__group", "revision")


def _editions(viewer: Viewer) -> QuerySet[Edition]:
    return Edition.objects.filter(access.readable_editions(viewer)).select_related("book__game")


def _alerts(viewer: Viewer) -> QuerySet[SheetAlert]:
    return SheetAlert.objects.filter(access.readable_alerts(viewer)).select_related(
        "sheet__game", "edition__book", "edition__private_to", "erratum__entry__sheet"
    )


def _versions(viewer: Viewer) -> QuerySet[PacketVersion]:
    versions = PacketVersion.objects.filter(access.readable_versions(viewer))
    related = versions.select_related("packet__game", "packet__group")
    return related.defer("snapshot", "plan", "packet__plan")


def _packets(viewer: Viewer) -> QuerySet[Packet]:
    """Not others' unlisted ones: a notice's link would give away the code."""
    versions = _versions(viewer).filter(access.listable_versions(viewer))
    own = versions.filter(packet=OuterRef("pk"))
    newest = own.order_by("-number").values("title")[:1]
    packets = Packet.objects.filter(Exists(own)).defer("plan")
    return packets.select_related("game", "group").annotate(title=Subquery(newest))


def _comments(viewer: Viewer) -> QuerySet[Comment]:
    """A hidden one is news to nobody, not even to those who can still read it."""
    shown = access.readable_comments(viewer) & access.legible_comments(viewer)
    return Comment.objects.filter(shown, hidden_at=None).select_related("thread__game")


def _suggestions(viewer: Viewer) -> QuerySet[Suggestion]:
    suggestions = Suggestion.objects.filter(access.readable_suggestions(viewer))
    return suggestions.select_related("sheet__game").defer("wording", "typed")


def _playtests(viewer: Viewer) -> QuerySet[PlaytestReport]:
    reports = PlaytestReport.objects.filter(access.readable_playtests(viewer), hidden_at=None)
    return reports.select_related("revision__entry__sheet__game")


def _reports(viewer: Viewer) -> QuerySet[Report]:
    return Report.objects.filter(access.moderated(viewer))


SUBJECTS: dict[str, Subject] = {
    "bulletin": Subject(_bulletins, cards.of_bulletin),
    "comment": Subject(_comments, cards.of_comment),
    "edition": Subject(_editions, cards.of_edition),
    "entryrevision": Subject(_revisions, cards.of_revision),
    "errataentry": Subject(_entries, cards.of_entry),
    "packet": Subject(_packets, cards.of_packet),
    "packetversion": Subject(_versions, cards.of_version),
    "playtestreport": Subject(_playtests, cards.of_playtest),
    "report": Subject(_reports, cards.of_report),
    "sheet": Subject(_sheets, cards.of_sheet),
    "sheetalert": Subject(_alerts, cards.of_alert),
    "suggestion": Subject(_suggestions, cards.of_suggestion),
}
