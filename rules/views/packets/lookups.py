"""Finding the packet that an organiser's page names."""

from django.shortcuts import get_object_or_404

from rules import access
from rules.access import Viewer
from rules.models import Packet
from rules.publishing.codes import stored_code


def editable_packet(viewer: Viewer, code: str) -> Packet:
    packets = Packet.objects.filter(access.known_packets(viewer)).select_related("game", "group")
    packet = get_object_or_404(packets, code=stored_code(code))
    access.require_editor(viewer, packet.group)
    return packet
