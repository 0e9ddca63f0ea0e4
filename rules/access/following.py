"""Who may read the news of a sheet."""

from django.db.models import Q

from rules.access.books import readable_editions
from rules.access.references import refers_to
from rules.access.sheets import editable_sheets, readable_revisions
from rules.access.viewer import Viewer, in_their_groups
from rules.models import Edition, EntryRevision, Sheet


def readable_bulletins(viewer: Viewer) -> Q:
    """What happened while a sheet was private stays its group's, should the sheet be opened."""
    wordings = EntryRevision.objects.filter(readable_revisions(viewer))
    witnessed = Q(is_public=True) | in_their_groups(viewer, "entry__sheet__group")
    return refers_to("revision", wordings) & witnessed


def readable_alerts(viewer: Viewer) -> Q:
    """Its sheet's editors', for as long as they can read its cause and that isn't undone."""
    sheets = Sheet.objects.filter(editable_sheets(viewer), deleted_at=None)
    editions = Edition.objects.filter(readable_editions(viewer), stage=Edition.Stage.PUBLISHED)
    errata = EntryRevision.objects.filter(readable_revisions(viewer))
    return refers_to("sheet", sheets) & (
        refers_to("edition", editions) | refers_to("erratum", errata)
    )
