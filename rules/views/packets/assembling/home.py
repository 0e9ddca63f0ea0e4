"""The organiser's home for a packet."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rules.access import Viewer
from rules.publishing.plans import plan_of
from rules.views.packets.lookups import editable_packet
from rules.views.writing import signed_in


@signed_in
def home(request: HttpRequest, viewer: Viewer, code: str) -> HttpResponse:
    packet = editable_packet(viewer, code)
    context = {"packet": packet, "plan": plan_of(packet)}
    return render(request, "packets/assembling/home.html", context)
