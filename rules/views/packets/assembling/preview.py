"""A draft as its audience will read it: the packet's own pages, with nothing published."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import Concatenate, ParamSpec

from csp.constants import SELF
from csp.decorators import csp_replace
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.clickjacking import xframe_options_sameorigin

from rules.access import Viewer
from rules.errors import InputError
from rules.forms.packets.assembling import DetailsForm, SectionForm
from rules.forms.packets.scoring import ScoringForm
from rules.models import Packet
from rules.publishing.carrying import Past
from rules.publishing.plans import Plan, plan_of, revised
from rules.publishing.preparing import audience_of, packet_reading, take_snapshot
from rules.views import pages
from rules.views.desk import Desk
from rules.views.links import Links
from rules.views.packets import reading
from rules.views.packets.front import front_page
from rules.views.packets.lookups import editable_packet
from rules.views.requests import wants_fragment
from rules.views.writing import signed_in

_P = ParamSpec("_P")


def preview_view(
    view: Callable[Concatenate[Desk, _P], HttpResponse],
) -> Callable[..., HttpResponseBase]:
    """A page of the draft. A form that is posted to it is shown as if it had been saved."""

    @xframe_options_sameorigin
    @csp_replace({"frame-ancestors": [SELF]})
    @signed_in
    @wraps(view)
    def wrapper(
        request: HttpRequest, viewer: Viewer, /, code: str, *args: _P.args, **kwargs: _P.kwargs
    ) -> HttpResponse:
        packet = editable_packet(viewer, code)
        try:
            desk = _desk(request, packet, _as_typed(request, plan_of(packet)))
        except InputError as error:
            layout = "_fragment.html" if wants_fragment(request) else "base.html"
            context = {"packet": packet, "fault": error, "layout": layout}
            return render(request, "packets/assembling/no_preview.html", context)
        return view(desk, *args, **kwargs)

    return wrapper


def _as_typed(request: HttpRequest, plan: Plan) -> Plan:
    if "method" in request.POST:
        return revised(plan, **ScoringForm(request.POST, plan.scoring).changes())
    if "was" in request.POST:
        return revised(plan, **SectionForm(request.POST, plan, None).changes())
    return revised(plan, **DetailsForm(request.POST, plan).changes()) if request.POST else plan


def _desk(request: HttpRequest, packet: Packet, plan: Plan) -> Desk:
    plan = revised(plan, visibility=plan.visibility or packet.visibility)
    live = packet_reading(plan, packet.game, packet.group)
    live.rulings = Past(packet, audience_of(plan)).rulings_in(live)
    frame = {"packet": replace(take_snapshot(plan, packet.group, live), rulings=live.rulings)}
    root = reverse("packet-preview", args=[packet.code])
    return Desk(request, plan.title, live, Links(root), frame=frame)


front = preview_view(front_page)
rule = preview_view(reading.rule_page)
changes = preview_view(pages.changes_page)
search = preview_view(pages.search_page)
outline = preview_view(pages.outline_page)
