"""Reading a published packet: a small site of its own."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from rules.publishing.frozen import FrozenReading
from rules.publishing.versions import find_version
from rules.views import pages
from rules.views.desk import Desk
from rules.views.links import Links
from rules.views.packets.front import front_page
from rules.views.packets.lookups import to_draft
from rules.views.requests import viewer_of

_P = ParamSpec("_P")


def packet_view(view: Callable[Concatenate[Desk, _P], HttpResponse]) -> Callable[..., HttpResponse]:
    """A page of one version of a packet, or of its newest."""

    @require_safe
    @wraps(view)
    def wrapper(
        request: HttpRequest,
        /,
        code: str,
        number: int | None = None,
        *args: _P.args,
        **kwargs: _P.kwargs,
    ) -> HttpResponse:
        version = find_version(viewer_of(request), code, number)
        if version is None:
            return to_draft(viewer_of(request), code)
        reading = FrozenReading(version)
        root = reverse("packet", args=[version.packet.code, *([number] if number else [])])
        frame = {"version": version, "packet": reading.snapshot}
        desk = Desk(request, version.title, reading, Links(root), frame=frame)
        response = view(desk, *args, **kwargs)
        if version.packet.visibility != "public":
            response["X-Robots-Tag"] = "noindex"
        return response

    return wrapper


def rule_page(desk: Desk, slug: str) -> HttpResponse:
    node = desk.reading.contents.find(slug)
    return pages.rule_page(desk, node) if node else pages.missing_rule_page(desk, slug)


packet = packet_view(front_page)
rule = packet_view(rule_page)
changes = packet_view(pages.changes_page)
search = packet_view(pages.search_page)
outline = packet_view(pages.outline_page)
