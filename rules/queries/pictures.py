import re
from collections.abc import Collection

from django.db.models import Exists, F, OuterRef, Q, QuerySet, TextField
from django.db.models.functions import Cast

from rules import access
from rules.access import Viewer, takedowns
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
    Suggestion,
)

_SHOWN = re.compile(r"/pictures/([0-9a-f]{64})")


def digests_in(text: str) -> set[str]:
    """The stored pictures that a text shows."""
    return set(_SHOWN.findall(text))


def visible_digests(viewer: Viewer, digests: Collection[str]) -> set[str]:
    uses = visible_uses(viewer).filter(picture__in=digests)
    return set(uses.values_list("picture", flat=True))


def visible_uses(viewer: Viewer) -> QuerySet[PictureUse]:
    """A picture that is itself taken down keeps its uses, to come back with. Don't serve it."""
    return PictureUse.objects.filter(access.among(_uses, viewer))


def _uses(viewer: Viewer) -> QuerySet[PictureUse]:
    sheets = Sheet.objects.filter(access.readable_sheets(viewer))
    versions = PacketVersion.objects.filter(access.readable_versions(viewer))
    return PictureUse.objects.filter(
        access.refers_to("edition", Edition.objects.filter(access.readable_editions(viewer)))
        | Q(access.refers_to("sheet", sheets), _is_still_shown())
        | access.refers_to(
            "revision", EntryRevision.objects.filter(access.readable_revisions(viewer))
        )
        | Q(access.refers_to("version", versions), ~_went_with_its_text())
        | access.refers_to(
            "sheet_import", SheetImport.objects.filter(access.editable_imports(viewer))
        )
        | access.refers_to("packet", Packet.objects.filter(access.editable_packets(viewer)))
        | access.refers_to(
            "suggestion", Suggestion.objects.filter(access.readable_suggestions(viewer))
        )
        | Q(icon__isnull=False)
        | access.own_uploads(viewer)
    )


def _went_with_its_text() -> Q:
    """A version stops showing a book's or a sheet's picture, unless the event uses it too."""
    uses = PictureUse.objects.filter(picture=OuterRef("picture"))
    texts = (
        Q(edition__in=takedowns.DOWN_EDITIONS)
        | Q(edition__book__in=takedowns.DOWN_BOOKS)
        | Q(sheet__in=takedowns.DOWN_SHEETS)
        | Q(revision__entry__sheet__in=takedowns.DOWN_SHEETS)
        | Q(revision__entry__in=takedowns.DOWN_ENTRIES)
    )
    events = PacketVersion.objects.filter(pk=OuterRef("version"))
    in_event = events.alias(text=Cast("snapshot", TextField())).filter(
        text__contains=OuterRef("picture")
    )
    return Q(Exists(uses.filter(texts)), ~Exists(in_event))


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
    pictures = Picture.objects.filter(takedowns.STANDING_PICTURES, pk__in=uses.values("picture"))
    return pictures.defer("data").first()
