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
from rules.publishing.frozen import FrozenReading
from rules.publishing.snapshots import digest_of
from rules.queries.values import Ruling


@dataclass(frozen=True, slots=True)
class Decision:
    """A ruling as its form was filled in. `token` is that form's, and `rule` a slug.

    `about` is what was typed for the rule, and stands in where the packet has no such rule.
    """

    token: str
    text: str
    rule: str = ""
    about: str = ""
    made_at: datetime.datetime | None = None


@transaction.atomic
def add_ruling(actor: Viewer, packet: Packet, decision: Decision) -> RulingRecord:
    """Sent again, however much later, it gives the same record and publishes nothing."""
    last = hold_rulings(actor, packet)
    # The Back button brings a form's token back too, so other words make another ruling.
    receipt = digest_of({"token": decision.token, "text": decision.text, "rule": decision.rule})
    records = packet.ruling_records
    if sent := records.filter(receipt=receipt).first():
        return sent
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
    version = amend_version(last.version, replace(last.published, rulings=rulings))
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


def _moment(
    claimed: datetime.datetime | None, packet: Packet, last: FrozenReading
) -> datetime.datetime:
    """The phone's time, unless its clock can't be right. With none, the last ruling's zone."""
    now = timezone.now()
    known = claimed or (last.rulings[-1].made_at if last.rulings else now)
    earliest = packet.created_at.replace(microsecond=0)
    moment = claimed if claimed and earliest <= claimed <= now else now
    return moment.astimezone(known.tzinfo).replace(microsecond=0)
