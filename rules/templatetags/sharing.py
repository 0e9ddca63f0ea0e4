"""Passing a packet on: the message to send, and what a chat app shows for its link."""

from typing import Any

from django import template
from django.http import HttpRequest
from django.template.defaultfilters import date
from django.templatetags.static import static
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from rules.models import PacketVersion
from rules.models.packets import Audience
from rules.publishing.codes import spoken_code
from rules.publishing.frozen import FrozenReading
from rules.publishing.printing.qr import qr_svg
from rules.publishing.snapshots import Snapshot
from rules.text.contents import Node
from rules.views.addresses import full_url, links_are_local

register = template.Library()


@register.inclusion_tag("packets/_share.html")
def share_packet(request: HttpRequest, version: PacketVersion) -> dict[str, Any]:
    event, path = FrozenReading(version).snapshot, version.packet.get_absolute_url()
    link, code = full_url(request, path), spoken_code(version.packet.code)
    lines = [
        " · ".join([event.title, *_when_and_where(event)]),
        _("Open this before you travel, so that your phone has the rules with no signal:"),
        link,
        _("Or type the code %(code)s at %(site)s") % {"code": code, "site": full_url(request, "/")},
    ]
    if version.readers == Audience.MEMBERS:
        lines.append(_("It is for members of %s, so sign in first.") % event.group)
    return {
        "message": "\n".join(lines),
        "code": code,
        "qr": mark_safe(qr_svg(link)),
        "is_local": links_are_local(request),
    }


@register.inclusion_tag("packets/_link_preview.html")
def link_preview(request: HttpRequest, version: PacketVersion, node: Node | None) -> dict[str, str]:
    """None for members' versions: a phone can make the preview itself, and send it to anyone."""
    if version.readers == Audience.MEMBERS:
        return {}
    event = FrozenReading(version).snapshot
    about = _("%(game)s as %(group)s plays it.") % {"game": event.game, "group": event.group}
    return {
        "title": f"{node.label} · {event.title}" if node else event.title,
        "description": " · ".join([*_when_and_where(event), about]),
        "url": full_url(request, request.path),
        "image": full_url(request, event.logo or static("icons/512.png")),
    }


def _when_and_where(event: Snapshot) -> list[str]:
    return [part for part in (date(event.date, "l j F Y"), event.venue) if part]
