"""The packets that a viewer organises, drafts included."""

from django.db.models import Max, QuerySet
from django.db.models.fields.json import KT

from rules import access
from rules.access import Viewer
from rules.models import Packet


def organised_packets(viewer: Viewer) -> QuerySet[Packet]:
    """For lists: newest first, each with its draft's `title` and its `newest` number."""
    if not access.may_write(viewer):
        return Packet.objects.none()
    packets = Packet.objects.filter(access.editable_packets(viewer)).defer("plan")
    packets = packets.annotate(title=KT("plan__title"), newest=Max("versions__number"))
    return packets.select_related("game", "group").order_by("-pk")
