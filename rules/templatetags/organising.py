"""Ways into making a packet, on other pages. A visitor costs no query."""

from typing import Any

from django import template
from django.http import HttpRequest
from django.urls import reverse

from rules import access
from rules.models import Group
from rules.queries.choices import Choices
from rules.queries.organising import organised_packets
from rules.text.rulesets import query_string
from rules.views.requests import viewer_of

register = template.Library()


@register.simple_tag
def new_packet_url(choices: Choices, sheet: str = "") -> str:
    """Starts a packet from these choices, with this sheet too."""
    ruleset = (choices.with_sheet(sheet) if sheet else choices).ruleset
    query = query_string({"game": choices.game.slug} | ruleset.parameters())
    return f"{reverse('packet-new')}?{query}"


@register.inclusion_tag("packets/assembling/_organised.html")
def packets_organised(request: HttpRequest, group: Group | None = None) -> dict[str, Any]:
    viewer = viewer_of(request)
    if group is None:
        return {"may_start": True, "packets": organised_packets(viewer)}
    packets = organised_packets(viewer).filter(group=group)
    return {"may_start": access.may_edit(viewer, group.pk), "packets": packets, "group": group}
