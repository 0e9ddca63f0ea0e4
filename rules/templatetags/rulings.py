"""Rulings on a packet's pages."""

from django import template
from django.utils.formats import date_format

from rules import access
from rules.models import PacketVersion
from rules.queries.values import Ruling
from rules.text.contents import Node
from rules.views.desk import Desk
from rules.views.requests import viewer_of

register = template.Library()


@register.filter
def when(ruling: Ruling) -> str:
    """By the clock at the venue. A ruling from a browser with no scripts may only know UTC."""
    shown = date_format(ruling.made_at, "j M Y, H:i")
    return shown if ruling.made_at.utcoffset() else f"{shown} UTC"


@register.filter
def ruled_rule(ruling: Ruling, desk: Desk) -> Node | None:
    return desk.reading.contents.get(ruling.rule)


@register.filter
def may_rule(desk: Desk, version: PacketVersion) -> bool:
    return access.may_edit(viewer_of(desk.request), version.packet.group_id)
