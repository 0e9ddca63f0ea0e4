"""The decisions that the check asks of an organiser, and who may read what is published."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from rules.access import Viewer
from rules.actions.packets.drafts import hold_plan, save_plan
from rules.errors import InputError
from rules.models import Packet
from rules.models.packets import Audience, Visibility
from rules.publishing.clashes import find_clashes
from rules.publishing.preparing import packet_reading


@transaction.atomic
def switch_off(actor: Viewer, packet: Packet, slug: str) -> None:
    plan = hold_plan(actor, packet)
    if slug not in packet_reading(plan, packet.game, packet.group).choices.entries:
        raise InputError(_("That entry is no longer in this packet."))
    on = [each for each in plan.on if each.lower() != slug]
    save_plan(actor, packet, on=on, off=list(dict.fromkeys([*plan.off, slug])))


@transaction.atomic
def confirm_clash(actor: Viewer, packet: Packet, confirmation: Sequence[str]) -> None:
    """Let a clash stand for as long as both sides keep the wording that was shown."""
    plan = hold_plan(actor, packet)
    clashes = find_clashes(packet_reading(plan, packet.game, packet.group).changed_rules())
    clash = next((each for each in clashes if each.confirmation == tuple(confirmation)), None)
    if clash is None:
        raise InputError(_("That clash has changed since you opened this page. Look at it again."))
    standing = {each.confirmation for each in clashes}
    kept = [pair for pair in plan.confirmed if pair in standing or not clash.is_named_by(pair)]
    save_plan(actor, packet, confirmed=list(dict.fromkeys([*kept, clash.confirmation])))


@transaction.atomic
def change_visibility(actor: Viewer, packet: Packet, visibility: Visibility) -> None:
    """With no new version. One that was made for members stays theirs."""
    hold_plan(actor, packet)
    is_opening = visibility is not Visibility.MEMBERS
    if is_opening and not packet.versions.filter(audience=Audience.PUBLIC).exists():
        raise InputError(
            _(
                "No version has been made for the public yet, so they would find nothing. "
                "Check and publish one."
            )
        )
    save_plan(actor, packet, visibility=visibility.value)
    packet.visibility = visibility
    packet.save(update_fields=["visibility"])
