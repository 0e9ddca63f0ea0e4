"""Rulings on a packet's pages."""

from django import template

from rules import access
from rules.models import PacketVersion
from rules.queries import vocabulary
from rules.queries.values import Ruling
from rules.text.contents import Node
from rules.views.desk import Desk
from rules.views.requests import viewer_of

register = template.Library()
register.filter(vocabulary.when)


@register.filter
def ruled_rule(ruling: Ruling, desk: Desk) -> Node | None:
    return desk.reading.contents.get(ruling.rule)


@register.filter
def may_rule(desk: Desk, version: PacketVersion) -> bool:
    return access.may_edit(viewer_of(desk.request), version.packet.group_id)
