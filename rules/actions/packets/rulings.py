"""Rulings on the day. Each is the last version again, with one ruling more or one fewer."""

import datetime
from dataclasses import dataclass, replace

from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from rules import access
from rules.access import Viewer
from rules.actions.following.news import announce_version
from rules.actions.notifying import Kind
from rules.actions.packets.appending import amend_version, hold_last_version
from rules.errors import InputError
from rules.models import Packet, PacketVersion, RulingRecord
from rules.models.packets import Audience
from rules.publishing.frozen import FrozenReading
from rules.publishing.snapshots import digest_of
from rules.queries.icons import icons_by_name
from rules.queries.values import Ruling
from rules.text.icons import IconInfo, icon_names


@dataclass(frozen=True, slots=True)
class Decision:
    """A ruling as its form was filled in. `token` is that form's, and `rule` a slug.

    `about` is what was typed for the rule, and stands in where the packet has no such rule.
    `audience` is whom the form said that it was for.
    """

    token: str
    text: str
    rule: str = ""
    about: str = ""
    made_at: datetime.datetime | None = None
    audience: str = ""


@transaction.atomic
def add_ruling(actor: Viewer, packet: Packet, decision: Decision) -> RulingRecord:
    """Sent again, however much later, it gives the same record and publishes nothing."""
    last = hold_rulings(actor, packet)
    # The Back button brings a form's token back too, so other words make another ruling.
    receipt = digest_of({"token": decision.token, "text": decision.text, "rule": decision.rule})
    records = packet.ruling_records
    if sent := records.filter(receipt=receipt).first():
        return sent
    if decision.audience == Audience.MEMBERS and last.version.readers is Audience.PUBLIC:
        raise InputError(
            _(
                "This ruling was written for members, but the packet is now open to others. "
                "Send it again only if anyone may read it."
            )
        )
    node = last.contents.find(decision.rule)
    if node and last.is_removed(node):
        node = None
    highest = records.aggregate(highest=Max("number", default=0))["highest"]
    ruling = Ruling(
        number=max([highest, *(each.number for each in last.rulings)]) + 1,
        made_at=_moment(decision.made_at, packet, last),
        text=decision.text,
        rule=node.key if node else None,
        about="" if node else decision.about,
    )
    rulings = (*last.published.rulings, ruling)
    icons = _icons_in(ruling.text, packet) | last.published.icons
    version = amend_version(last.version, replace(last.published, rulings=rulings, icons=icons))
    announce_version(actor, version, Kind.RULING)
    return records.create(number=ruling.number, version=version, receipt=receipt)


@transaction.atomic
def withdraw_ruling(actor: Viewer, packet: Packet, number: int) -> PacketVersion | None:
    """The version without it, or `None` if it was gone already."""
    last = hold_rulings(actor, packet)
    kept = tuple(ruling for ruling in last.published.rulings if ruling.number != number)
    if len(kept) == len(last.rulings):
        return None
    version = amend_version(last.version, replace(last.published, rulings=kept))
    announce_version(actor, version, Kind.RULING_WITHDRAWN)
    return version


def hold_rulings(actor: Viewer, packet: Packet) -> FrozenReading:
    """The last version, which stays the last until the caller's transaction ends."""
    access.require_editor(actor, packet.group)
    if (last := hold_last_version(packet)) is None:
        raise InputError(_("Publish this packet first. A ruling is added to its last version."))
    return FrozenReading(last)


def _icons_in(text: str, packet: Packet) -> dict[str, IconInfo]:
    names = sorted(icon_names(text))
    known = icons_by_name(packet.game) if names else {}
    return {name: known[name] for name in names if name in known}


def _moment(
    claimed: datetime.datetime | None, packet: Packet, last: FrozenReading
) -> datetime.datetime:
    """The phone's time, unless its clock can't be right. With none, the last ruling's zone."""
    now = timezone.now()
    known = claimed or (last.rulings[-1].made_at if last.rulings else now)
    earliest = packet.created_at.replace(microsecond=0)
    moment = claimed if claimed and earliest <= claimed <= now else now
    return moment.astimezone(known.tzinfo).replace(microsecond=0)
