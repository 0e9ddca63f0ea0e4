"""Which packets hold an entry."""

from django.db.models import Exists, OuterRef, QuerySet

from rules import access
from rules.access import Viewer
from rules.models import ErrataEntry, PacketVersion, VersionEntry
from rules.publishing.codes import stored_code
from rules.publishing.versions import listed_versions

_USES = VersionEntry.objects.select_related("version__packet__group", "revision").defer(
    "version__snapshot", "version__plan", "version__packet__plan"
)


def public_uses(entry: ErrataEntry) -> QuerySet[VersionEntry]:
    """The public packets whose newest version holds it, the last published first.

    That is the order of the table's index, so the first few cost the same among thousands.
    """
    listed = listed_versions().filter(pk=OuterRef("version"))
    return _USES.filter(Exists(listed), entry=entry).order_by("-version_id")


def known_uses(viewer: Viewer, entry: ErrataEntry) -> QuerySet[VersionEntry]:
    """Each wording in each packet that they may list, by the last version to hold it."""
    versions = PacketVersion.objects.filter(access.nameable_versions(viewer))
    later = versions.filter(
        packet=OuterRef("version__packet"),
        number__gt=OuterRef("version__number"),
        entries__entry=entry,
        entries__revision=OuterRef("revision"),
    )
    known = Exists(versions.filter(pk=OuterRef("version")))
    return _USES.filter(known, ~Exists(later), entry=entry).order_by("-version_id")


def use_by_code(
    viewer: Viewer, entry: ErrataEntry, code: str, number: int | None = None
) -> VersionEntry | None:
    """In this version of the packet, or else in the last that they may read and that holds it."""
    readable = PacketVersion.objects.filter(access.readable_versions(viewer))
    versions = readable.filter(packet__code=stored_code(code))
    if number is not None:
        versions = versions.filter(number=number)
    return _USES.filter(entry=entry, version__in=versions).order_by("-version_id").first()
