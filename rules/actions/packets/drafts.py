"""A packet's draft: the plan that its next version is made from."""

import json
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils.translation import gettext as _

from rules import access
from rules.access import Viewer
from rules.actions.pictures.storing import Album, delete_unused_pictures
from rules.errors import InputError
from rules.models import Packet
from rules.publishing.plans import Plan, plan_of, revised


@transaction.atomic
def save_plan(actor: Viewer, packet: Packet, **changed_fields: Any) -> Plan:
    """Change these fields of the draft. The others stay as whoever saved last left them."""
    plan = revised(hold_plan(actor, packet), **changed_fields)
    packet.plan = plan.as_file()
    packet.save(update_fields=["plan"])
    Album(actor).show([json.dumps(packet.plan)], packet=packet)
    return plan


def hold_plan(actor: Viewer, packet: Packet) -> Plan:
    """The draft as it is now. Nobody else can change it until the caller's transaction ends."""
    access.require_editor(actor, packet.group)
    try:
        packet.refresh_from_db(fields=["plan"], from_queryset=Packet.objects.select_for_update())
    except Packet.DoesNotExist:
        raise PermissionDenied(_("Somebody has just deleted this draft.")) from None
    return plan_of(packet)


@transaction.atomic
def delete_draft(actor: Viewer, packet: Packet) -> None:
    hold_plan(actor, packet)
    if packet.versions.exists():
        raise InputError(_("This packet has been published, and its versions are kept for ever."))
    packet.delete()
    delete_unused_pictures()
