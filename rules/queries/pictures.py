from django.db.models import Q, QuerySet

from rules import access
from rules.access import Viewer
from rules.models import Edition, ErrataEntry, PacketVersion, Picture, PictureUse, Sheet


def visible_uses(viewer: Viewer) -> QuerySet[PictureUse]:
    return PictureUse.objects.filter(
        Q(edition__in=Edition.objects.filter(access.readable_editions(viewer)))
        | Q(sheet__in=Sheet.objects.filter(access.readable_sheets(viewer)))
        | Q(revision__entry__in=ErrataEntry.objects.filter(access.readable_entries(viewer)))
        | Q(version__in=PacketVersion.objects.filter(access.readable_versions(viewer)))
    )


def visible_picture(viewer: Viewer, digest: str) -> Picture | None:
    uses = visible_uses(viewer).filter(picture=digest)
    return Picture.objects.filter(pk__in=uses.values("picture")).first()
