"""How each type of subject is shown in an inbox, an e-mail or a feed."""

from dataclasses import dataclass, replace
from typing import Any

from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from rules.models import (
    Bulletin,
    Comment,
    Edition,
    EntryRevision,
    ErrataEntry,
    PacketVersion,
    PlaytestReport,
    Report,
    Sheet,
    SheetAlert,
    Suggestion,
)
from rules.models.following import Happening
from rules.queries.excerpts import excerpt
from rules.text.entries import Status

_EXCERPT_LENGTH = 240


@dataclass(frozen=True, slots=True)
class Card:
    """All of it is plain text. `place` says where the thing is, and `detail` a little more."""

    title: str
    url: str
    place: str = ""
    detail: str = ""


def of_sheet(sheet: Sheet) -> Card:
    place = _place(sheet.game.title, sheet.group.name if sheet.group else "")
    return Card(sheet.title, sheet.get_absolute_url(), place)


def of_report(report: Report) -> Card:
    """It says nothing of who sent it, or of what they wrote."""
    return Card(report.get_ground_display(), report.get_absolute_url(), report.get_kind_display())


def of_entry(entry: ErrataEntry) -> Card:
    assert entry.live_revision
    return _of_wording(entry, entry.live_revision)


def of_revision(revision: EntryRevision) -> Card:
    return _of_wording(revision.entry, revision)


def of_bulletin(bulletin: Bulletin) -> Card:
    card = _of_wording(bulletin.entry, bulletin.revision)
    if bulletin.happening != Happening.MOVED and bulletin.status == Status.ACCEPTED:
        return card
    return replace(card, detail=_("Status: %s.") % bulletin.status.replace("-", " "))


def of_edition(edition: Edition) -> Card:
    game = edition.book.game
    return Card(f"{edition.book}, {edition.label}", game.get_absolute_url(), game.title)


def of_alert(alert: SheetAlert) -> Card:
    sheet, edition = alert.sheet, alert.edition
    query = {"edition": str(edition)} if edition else None
    url = reverse("sheet-triage", args=[sheet.game.slug, sheet.slug], query=query)
    cause = f"{edition.book}, {edition.label}" if edition else ""
    if alert.erratum:
        cause = alert.erratum.entry.sheet.title
    return Card(sheet.title, url, _place(sheet.game.title, cause))


def of_packet(packet: Any) -> Card:
    """It comes annotated with the title of the newest version that its viewer may read."""
    place = _place(packet.game.title, packet.group.name)
    return Card(packet.title, packet.get_absolute_url(), place)


def of_version(version: PacketVersion) -> Card:
    packet = version.packet
    place = _place(packet.game.title, packet.group.name, _("version %s") % version.number)
    return Card(version.title, packet.get_absolute_url(), place)


def of_comment(comment: Comment) -> Card:
    thread, words = comment.thread, excerpt(comment.text, _EXCERPT_LENGTH)
    return Card(thread.title, comment.get_absolute_url(), thread.game.title, words)


def of_suggestion(suggestion: Suggestion) -> Card:
    place = _place(suggestion.sheet.game.title, suggestion.sheet.title)
    return Card(suggestion.title, suggestion.get_absolute_url(), place)


def of_playtest(report: PlaytestReport) -> Card:
    """It never names the packet, which its reader may not know of."""
    notes = Truncator(" ".join(report.notes.split())).chars(_EXCERPT_LENGTH)
    detail = f"{report.get_verdict_display()}. {notes}".strip()
    return replace(of_revision(report.revision), url=report.get_absolute_url(), detail=detail)


def _of_wording(entry: ErrataEntry, revision: EntryRevision) -> Card:
    place = _place(entry.sheet.game.title, entry.sheet.title)
    return Card(revision.title, entry.get_absolute_url(), place)


def _place(*names: str) -> str:
    return " · ".join(filter(None, names))
