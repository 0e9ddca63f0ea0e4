"""Finding published versions. Their snapshots stay in the database until one is opened."""

from typing import TYPE_CHECKING, TypedDict

from django.db.models import Case, OuterRef, QuerySet, Subquery, When
from django.utils import timezone

from rules import access
from rules.access import PUBLIC, Viewer
from rules.models import Game, Packet, PacketVersion
from rules.models.packets import Audience
from rules.publishing.codes import stored_code
from rules.queries.takedowns.current import marks
from rules.text.cache import MEGABYTE, BoundedCache

if TYPE_CHECKING:
    from django_stubs_ext import WithAnnotations

    class _Newest(TypedDict):
        newest: int

    FoundVersion = WithAnnotations[PacketVersion, _Newest]

# Queries that are never run, so they hold no rows. Every page of a packet starts from one.
_QUERIES = BoundedCache[QuerySet["FoundVersion"]](4 * MEGABYTE, lambda _query: MEGABYTE // 16)


def find_version(viewer: Viewer, code: str, number: int | None = None) -> "FoundVersion | None":
    """This version, or else the newest. Its `newest` is the last number that they may see."""
    versions = _QUERIES.get(viewer.sight, lambda: _newest_first(viewer))
    versions = versions.filter(packet__code=stored_code(code))
    if number is not None:
        versions = versions.filter(number=number)
    return versions.first()


def _newest_first(viewer: Viewer) -> QuerySet["FoundVersion"]:
    return _visible(viewer).annotate(newest=_newest_number(viewer)).order_by("-number")


def readers_of(version: PacketVersion) -> Viewer:
    """Sees only what all of its readers may."""
    is_for_members = version.readers is Audience.MEMBERS
    return Viewer.audience(version.packet.group_id if is_for_members else None)


def versions_of(viewer: Viewer, packet: Packet) -> QuerySet[PacketVersion]:
    """Those that they may see, newest first."""
    return _visible(viewer).filter(packet=packet).order_by("-number")


def listed_versions(game: Game | None = None, viewer: Viewer = PUBLIC) -> QuerySet[PacketVersion]:
    """The newest version of each listed packet: the next event first, the longest past last."""
    versions = _visible(viewer).filter(
        access.listable_versions(viewer), number=_newest_number(viewer)
    )
    if game:
        versions = versions.filter(packet__game=game)
    upcoming = Case(When(date__gte=timezone.localdate(), then="date"))
    past = Case(When(date__lt=timezone.localdate(), then="date"))
    return versions.select_related("packet__group", "packet__game").order_by(
        upcoming.asc(nulls_last=True), past.desc(nulls_first=True), "-published_at"
    )


def _visible(viewer: Viewer) -> QuerySet[PacketVersion]:
    readable = PacketVersion.objects.filter(access.readable_versions(viewer))
    # Spares `FrozenReading` a query.
    versions: QuerySet[PacketVersion] = readable.annotate(takedowns=marks())
    return versions.select_related("packet").defer("snapshot", "plan", "packet__plan")


def _newest_number(viewer: Viewer) -> Subquery:
    versions = PacketVersion.objects.filter(
        access.readable_versions(viewer), packet=OuterRef("packet")
    )
    return Subquery(versions.order_by("-number").values("number")[:1])
