"""What somebody watches, or may."""

from typing import Any

from django.db.models import OuterRef, Q, QuerySet, Subquery

from rules import access
from rules.access import Viewer
from rules.models import Game, Packet, PacketVersion, Sheet, Subscription, Watch
from rules.models.following import Watchable
from rules.queries.following.inbox import in_words, visible_notices


def watchable_packets(viewer: Viewer) -> QuerySet[Packet]:
    """Each has the `title` of the newest version that they may read."""
    return Packet.objects.annotate(title=_title(viewer, "pk")).filter(title__isnull=False)


def may_watch(viewer: Viewer, thing: Watchable) -> bool:
    if isinstance(thing, Game):
        return True
    if isinstance(thing, Sheet):
        return Sheet.objects.filter(access.readable_sheets(viewer), pk=thing.pk).exists()
    return watchable_packets(viewer).filter(pk=thing.pk).exists()


def visible_watches(viewer: Viewer) -> QuerySet[Watch]:
    """A watch on something that is now hidden lies idle, and wakes if that comes back."""
    on_sheet = access.refers_to("sheet", Sheet.objects.filter(access.readable_sheets(viewer)))
    watches = Watch.objects.filter(user=access.require_account(viewer))
    return (
        watches.annotate(packet_title=_title(viewer, "packet"))
        .filter(Q(game__isnull=False) | on_sheet | Q(packet_title__isnull=False))
        .select_related("game", "sheet__game", "packet__game")
        .defer("packet__plan")
        .order_by("-pk")
    )


def watched_in(viewer: Viewer, game: str) -> set[str]:
    """The slugs of the sheets that they watch in a game, and "" if they watch the game."""
    if viewer.user is None or not viewer.user.has_inbox:
        return set()
    watches = viewer.user.watches.filter(Q(game__slug=game) | Q(sheet__game__slug=game))
    return {slug or "" for slug in watches.values_list("sheet__slug", flat=True)}


def is_subscribed(viewer: Viewer) -> bool:
    return Subscription.objects.filter(user=access.require_account(viewer), is_on=True).exists()


def following_data(viewer: Viewer) -> dict[str, Any]:
    """For "download your data"."""
    return {
        "watches": [
            {"url": thing.get_absolute_url(), "since": watch.created_at}
            for watch in visible_watches(viewer)
            if (thing := watch.game or watch.sheet or watch.packet)
        ],
        "notices": [
            {
                "text": told.sentence,
                "url": told.card.url,
                "told_at": told.notice.created_at,
                "read_at": told.notice.read_at,
            }
            for told in in_words(viewer, visible_notices(viewer))
        ],
        "notices_by_email": is_subscribed(viewer),
    }


def _title(viewer: Viewer, packet: str) -> Subquery:
    versions = PacketVersion.objects.filter(access.readable_versions(viewer))
    return Subquery(
        versions.filter(packet=OuterRef(packet)).order_by("-number").values("title")[:1]
    )
