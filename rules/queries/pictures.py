from django.db.models import Q

from rules import access
from rules.access import Viewer
from rules.models import Edition, ErrataEntry, PacketVersion, Picture, PictureUse, Sheet


def may_see_picture(viewer: Viewer, digest: str) -> bool:
    shown_in = (
        Q(edition__in=Edition.objects.filter(access.readable_editions(viewer)))
        | Q(sheet__in=Sheet.objects.filter(access.readable_sheets(viewer)))
        | Q(revision__live_in__in=ErrataEntry.objects.filter(access.readable_entries(viewer)))
        | Q(revision__entry__sheet__group__in=list(viewer.roles))
        | Q(version__in=PacketVersion.objects.filter(access.readable_versions(viewer)))
    )
    return PictureUse.objects.filter(shown_in, picture=digest).exists()


def visible_picture(viewer: Viewer, digest: str) -> Picture | None:
    return Picture.objects.get(pk=digest) if may_see_picture(viewer, digest) else None
