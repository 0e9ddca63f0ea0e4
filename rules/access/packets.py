"""Who may read and edit packets."""

from django.db.models import Exists, OuterRef, Q

from rules.access.groups import edited_groups
from rules.access.takedowns import STANDING_PACKETS, STANDING_VERSIONS
from rules.access.viewer import Viewer, in_their_groups
from rules.models import PacketVersion
from rules.models.packets import Audience, Visibility


def readable_versions(viewer: Viewer) -> Q:
    return known_versions(viewer) & STANDING_VERSIONS


def known_versions(viewer: Viewer) -> Q:
    """Those that are taken down too: their readers are told why."""
    public = Q(audience=Audience.PUBLIC) & ~Q(packet__visibility=Visibility.MEMBERS)
    return public | in_their_groups(viewer, "packet__group")


def listable_versions(viewer: Viewer) -> Q:
    """Which of the readable ones a list may name: an unlisted packet's link is its key."""
    return Q(packet__visibility=Visibility.PUBLIC) | in_their_groups(viewer, "packet__group")


def known_packets(viewer: Viewer) -> Q:
    """Outside its group, a packet exists only once there is a version to read."""
    published = PacketVersion.objects.filter(readable_versions(viewer), packet=OuterRef("pk"))
    return (in_their_groups(viewer, "group") & STANDING_PACKETS) | Q(Exists(published))


def editable_packets(viewer: Viewer) -> Q:
    if viewer.is_operator:
        return Q(group__isnull=False) & STANDING_PACKETS
    return Q(group__in=edited_groups(viewer)) & STANDING_PACKETS
