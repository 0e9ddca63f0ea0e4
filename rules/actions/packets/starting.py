"""Starting a packet's draft."""

import datetime
import json
from typing import Any

from django.db import transaction
from django.utils import timezone

from rules import access
from rules.access import Viewer
from rules.actions.people.members import lock_group
from rules.actions.pictures.storing import Album
from rules.models import Group, Packet
from rules.models.packets import Visibility
from rules.publishing.codes import new_code
from rules.publishing.plans import Plan, revised
from rules.publishing.starting import Start, group_choices, ruleset_fields

_DOUBLE_TAP = datetime.timedelta(minutes=1)


@transaction.atomic
def start_packet(actor: Viewer, group: Group, start: Start, **details: Any) -> Packet:
    """Whatever the group can't see is left out. Asked twice at once, it makes one draft."""
    access.require_editor(actor, group)
    choices = group_choices(start.game, group, start.ruleset)
    fields = start.fields | ruleset_fields(choices, start.fields.get("labels", {})) | details
    plan = revised(Plan(game=start.game.slug, group=group.slug, title=group.slug), **fields)
    stored = plan.as_file()
    # So that the second of two taps finds the first.
    lock_group(group)
    recent = group.packets.filter(versions=None, created_at__gt=timezone.now() - _DOUBLE_TAP)
    if twin := next((each for each in recent if each.plan == stored), None):
        return twin
    packet = group.packets.create(
        game=start.game,
        code=free_code(),
        plan=stored,
        visibility=plan.visibility or Visibility.UNLISTED,
    )
    Album(actor).show([json.dumps(stored)], packet=packet)
    return packet


def free_code(wanted: str = "") -> str:
    """A code that no packet has: the `wanted` one if it can be."""
    code = wanted or new_code()
    while Packet.objects.filter(code=code).exists():
        code = new_code()
    return code
