"""Finding the packet that an organiser's page names."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect

from rules import access
from rules.access import Viewer
from rules.models import Packet
from rules.publishing.codes import stored_code


def editable_packet(viewer: Viewer, code: str) -> Packet:
    packets = Packet.objects.filter(access.known_packets(viewer)).select_related("game", "group")
    packet = get_object_or_404(packets, code=stored_code(code))
    access.require_editor(viewer, packet.group)
    return packet


def to_draft(viewer: Viewer, code: str) -> HttpResponse:
    """For a code with no version: its editors go to its workshop, and to others it is unknown."""
    drafts = Packet.objects.filter(access.editable_packets(viewer), versions=None)
    return redirect("packet-edit", get_object_or_404(drafts, code=stored_code(code)).code)
