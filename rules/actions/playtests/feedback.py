"""Asking an event's players what they would keep."""

import datetime
import math
from collections.abc import Mapping

from django.db import transaction
from django.http import Http404
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules import access
from rules.access import Viewer
from rules.actions.allowances import Allowance, spend
from rules.errors import InputError
from rules.models import ErrataEntry, FeedbackAnswer, Packet, PacketVersion
from rules.models.playtests import LONGEST_REMARK, Wish
from rules.publishing.feedback import house_rules
from rules.publishing.frozen import FrozenReading
from rules.publishing.versions import versions_of

# A hall shares one address, so only a browser's first reply counts against that.
FIRST_REPLIES = Allowance("first feedback", 500, datetime.timedelta(hours=12))
REPLACEMENTS = Allowance("feedback again", 20, datetime.timedelta(minutes=10))
MOST_REPLIES = 5000


class TooManyError(InputError):
    """A limit refused the reply, and not anything in it."""


@transaction.atomic
def set_feedback(actor: Viewer, packet: Packet, *, is_open: bool) -> None:
    """Closing keeps the replies."""
    access.require_editor(actor, packet.group)
    if is_open and not packet.versions.exists():
        raise InputError(_("Publish this packet first. Players give feedback on a version."))
    packet.takes_feedback = is_open
    packet.save(update_fields=["takes_feedback"])


@transaction.atomic
def give_feedback(
    actor: Viewer,
    version: PacketVersion,
    wishes: Mapping[int, str],
    remark: str,
    *,
    sender: str,
    address: str,
) -> None:
    """`wishes` are by entry. They replace all that this `sender` said about the packet."""
    packet = version.packet
    # The packet's lock puts replies in a line, with each other and with closing.
    locked = Packet.objects.select_for_update()
    packet.refresh_from_db(fields=["takes_feedback"], from_queryset=locked)
    if not versions_of(actor, packet).filter(pk=version.pk).exists():
        raise Http404
    if actor.user:
        access.require_voice(actor, packet.group_id)
    if not packet.takes_feedback:
        raise InputError(_("The organiser has closed feedback, so this wasn't sent."))
    if len(remark) > LONGEST_REMARK:
        raise InputError(_("Keep your line to %d characters.") % LONGEST_REMARK)
    # A version from another site may show an entry that stayed behind.
    asked = [rule.entry.id for rule in house_rules(FrozenReading(version))]
    held = set(ErrataEntry.objects.filter(pk__in=asked).values_list("pk", flat=True))
    wishes = {
        entry: wish for entry, wish in wishes.items() if entry in held and wish in Wish.values
    }
    if not wishes and not remark:
        raise InputError(_("Answer for at least one rule, or write a line."))
    _hold_to_limits(packet, sender, address)
    feedback, _is_new = packet.feedback.update_or_create(sender=sender, defaults={"remark": remark})
    feedback.answers.all().delete()
    FeedbackAnswer.objects.bulk_create(
        FeedbackAnswer(feedback=feedback, entry_id=entry, wish=wish)
        for entry, wish in wishes.items()
    )


@transaction.atomic
def discard_feedback(actor: Viewer, packet: Packet, reply: int | None = None) -> None:
    """One reply with its answers, or all of them."""
    access.require_editor(actor, packet.group)
    replies = packet.feedback.all()
    (replies if reply is None else replies.filter(pk=reply)).delete()


def _hold_to_limits(packet: Packet, sender: str, address: str) -> None:
    if packet.feedback.filter(sender=sender).exists():
        wait = spend(REPLACEMENTS, sender)
    elif packet.feedback.count() >= MOST_REPLIES:
        raise TooManyError(_("This event has all the replies it can hold. Tell the organiser."))
    else:
        wait = spend(FIRST_REPLIES, f"{packet.code} {address}")
    if wait:
        minutes = math.ceil(wait.total_seconds() / 60)
        message = ngettext(
            "Too many replies came from here. Send it again in %d minute.",
            "Too many replies came from here. Send it again in %d minutes.",
            minutes,
        )
        raise TooManyError(message % minutes)
