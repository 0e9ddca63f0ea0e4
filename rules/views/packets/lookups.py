"""Finding the packet, or the version, that a URL's code names."""

from typing import TYPE_CHECKING

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from rules import access
from rules.access import Viewer
from rules.models import Packet
from rules.publishing.codes import stored_code
from rules.publishing.versions import find_version

if TYPE_CHECKING:
    from rules.publishing.versions import FoundVersion


def version_or_404(viewer: Viewer, code: str, number: int | None = None) -> "FoundVersion":
    if version := find_version(viewer, code, number):
        return version
    raise Http404


def known_packet(viewer: Viewer, code: str) -> Packet:
    packets = Packet.objects.filter(access.known_packets(viewer)).select_related("game", "group")
    return get_object_or_404(packets, code=stored_code(code))


def editable_packet(viewer: Viewer, code: str) -> Packet:
    packet = known_packet(viewer, code)
    access.require_editor(viewer, packet.group)
    return packet


def to_draft(viewer: Viewer, code: str) -> HttpResponse:
    """For a code with no version: its editors go to its workshop, and to others it is unknown."""
    drafts = Packet.objects.filter(access.editable_packets(viewer), versions=None)
    return redirect("packet-edit", get_object_or_404(drafts, code=stored_code(code)).code)
