"""Choosing a draft's rules. Each step applies to the draft as it is, so editors' steps add up."""

from dataclasses import replace

from django.db import transaction
from django.utils.translation import gettext as _

from rules.access import Viewer
from rules.actions.packets.drafts import hold_plan, save_plan
from rules.errors import InputError
from rules.models import Packet
from rules.publishing.plans import Plan
from rules.publishing.starting import group_choices, ruleset_fields, ruleset_of
from rules.queries.games import obeying


@transaction.atomic
def turn_switch(actor: Viewer, packet: Packet, order: str) -> Plan:
    """Takes a reader's order, such as `on:x`. Any order also drops the names that are gone."""
    plan = hold_plan(actor, packet)
    before = group_choices(packet.game, packet.group, ruleset_of(plan))
    editions = dict(before.asked.editions)
    if order.startswith("edition:"):
        code, _colon, name = order.removeprefix("edition:").partition(":")
        editions[code] = name
    ruleset = replace(obeying(before, order).ruleset, editions=tuple(editions.items()))
    after = group_choices(packet.game, packet.group, ruleset)
    return save_plan(actor, packet, **ruleset_fields(after, plan.labels))


@transaction.atomic
def label_mod(actor: Viewer, packet: Packet, slug: str, label: str) -> Plan:
    """Say when a mod is played. With no label, it always is."""
    plan = hold_plan(actor, packet)
    choices = group_choices(packet.game, packet.group, ruleset_of(plan))
    if not slug or all(entry.mod != slug for entry in choices.board.entries):
        raise InputError(_("That mod is no longer in this packet. Switch its sheet on again."))
    labels = {mod: words for mod, words in (plan.labels | {slug: label}).items() if words}
    return save_plan(actor, packet, labels=labels)
