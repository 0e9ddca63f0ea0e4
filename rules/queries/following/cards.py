"""How each type of subject is shown in an inbox, an e-mail or a feed."""

from dataclasses import dataclass, replace
from typing import Any

from django.utils.translation import gettext as _

from rules.models import Bulletin, Edition, EntryRevision, ErrataEntry, PacketVersion, Sheet
from rules.models.following import Happening
from rules.text.entries import Status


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


def of_packet(packet: Any) -> Card:
    """It comes annotated with the title of the newest version that its viewer may read."""
    place = _place(packet.game.title, packet.group.name)
    return Card(packet.title, packet.get_absolute_url(), place)


def of_version(version: PacketVersion) -> Card:
    packet = version.packet
    place = _place(packet.game.title, packet.group.name, _("version %s") % version.number)
    return Card(version.title, version.get_absolute_url(), place)


def _of_wording(entry: ErrataEntry, revision: EntryRevision) -> Card:
    place = _place(entry.sheet.game.title, entry.sheet.title)
    return Card(revision.title, entry.get_absolute_url(), place)


def _place(*names: str) -> str:
    return " · ".join(filter(None, names))
