"""Keeping a draft on its edition when a new one comes out, until its organiser moves it."""

from django.db import transaction
from django.utils.translation import gettext as _

from rules.access import Viewer
from rules.actions.packets.drafts import hold_plan, save_plan
from rules.errors import InputError
from rules.models import Edition, Packet
from rules.models.packets import Visibility
from rules.publishing.editions import draft_upgrades
from rules.publishing.plans import Plan, plan_of, revised
from rules.publishing.starting import group_choices, ruleset_of


def keep_drafts_in_place(edition: Edition) -> None:
    """Call it as an edition is published: a draft that names none would follow it unasked."""
    book = edition.book
    whole = book.editions.filter(stage=Edition.Stage.PUBLISHED, is_partial=False)
    others = list(whole.exclude(pk=edition.pk).select_related("private_to").order_by("-pk"))
    for packet in book.game.packets.select_for_update().order_by("pk") if others else ():
        plan = plan_of(packet)
        is_for_members = (plan.visibility or packet.visibility) == Visibility.MEMBERS
        keepers = {None, packet.group_id if is_for_members else None}
        former = next((each for each in others if each.private_to_id in keepers), None)
        is_named = book.code.casefold() in map(str.casefold, plan.editions)
        if former and edition.private_to_id in keepers and not is_named:
            editions = plan.editions | {book.code: former.name}
            packet.plan = revised(plan, editions=editions).as_file()
            packet.save(update_fields=["plan"])


@transaction.atomic
def move_draft(actor: Viewer, packet: Packet, edition: Edition) -> Plan:
    """Its published versions stay as they are. Moving it twice is moving it once."""
    plan = hold_plan(actor, packet)
    choices = group_choices(packet.game, packet.group, ruleset_of(plan))
    offered = [each.newer for each in draft_upgrades(packet, plan, choices)]
    named = [book for book in choices.books if book.code in dict(choices.asked.editions)]
    if all(book.edition_id != edition.pk for book in (*offered, *named)):
        raise InputError(_("That edition isn't on offer to this packet. Here is what is."))
    code = edition.book.code
    kept = {key: name for key, name in plan.editions.items() if key.casefold() != code.casefold()}
    return save_plan(actor, packet, editions=kept | {code: edition.name})
