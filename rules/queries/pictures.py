import re
from collections.abc import Collection

from django.db.models import Exists, F, OuterRef, Q, QuerySet, TextField
from django.db.models.functions import Cast

from rules import access
from rules.access import Viewer
from rules.models import (
    Edition,
    EntryRevision,
    GameMod,
    Packet,
    PacketVersion,
    Picture,
    PictureUse,
    Section,
    Sheet,
    SheetImport,
)

_SHOWN = re.compile(r"/pictures/([0-9a-f]{64})")


def digests_in(text: str) -> set[str]:
    """The stored pictures that a text shows."""
    return set(_SHOWN.findall(text))


def visible_digests(viewer: Viewer, digests: Collection[str]) -> set[str]:
    uses = visible_uses(viewer).filter(picture__in=digests)
    return set(uses.values_list("picture", flat=True))


def visible_uses(viewer: Viewer) -> QuerySet[PictureUse]:
    return PictureUse.objects.filter(
        Q(edition__in=Edition.objects.filter(access.readable_editions(viewer)))
        | Q(_is_still_shown(), sheet__in=Sheet.objects.filter(access.readable_sheets(viewer)))
        | Q(revision__in=EntryRevision.objects.filter(access.readable_revisions(viewer)))
        | Q(version__in=PacketVersion.objects.filter(access.readable_versions(viewer)))
        | Q(sheet_import__in=SheetImport.objects.filter(access.editable_imports(viewer)))
        | Q(packet__in=Packet.objects.filter(access.editable_packets(viewer)))
        | Q(icon__isnull=False)
        | access.own_uploads(viewer)
    )


def _is_still_shown() -> Q:
    """A sheet keeps the pictures of its deleted sections and mods, but doesn't show them."""
    digest, kept = OuterRef("picture"), Q(sheet=OuterRef("sheet"), deleted_at=None)
    sections = Section.objects.filter(kept).alias(worked=Cast("examples", TextField()))
    return (
        Q(sheet__intro__contains=F("picture"))
        | Q(sheet__closing__contains=F("picture"))
        | Exists(sections.filter(Q(rationale__contains=digest) | Q(worked__contains=digest)))
        | Exists(GameMod.objects.filter(kept, rationale__contains=digest))
    )


def visible_picture(viewer: Viewer, digest: str) -> Picture | None:
    uses = visible_uses(viewer).filter(picture=digest)
    return Picture.objects.filter(pk__in=uses.values("picture")).first()
