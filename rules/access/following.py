"""Who may read the news of a sheet."""

from django.db.models import Q

from rules.access.sheets import readable_revisions
from rules.access.viewer import Viewer, in_their_groups
from rules.models import EntryRevision


def readable_bulletins(viewer: Viewer) -> Q:
    """What happened while a sheet was private stays its group's, should the sheet be opened."""
    wordings = EntryRevision.objects.filter(readable_revisions(viewer))
    witnessed = Q(is_public=True) | in_their_groups(viewer, "entry__sheet__group")
    return Q(revision__in=wordings) & witnessed
