"""Who may read and alter playtest reports."""

from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.utils.translation import gettext as _

from rules.access.groups import edited_groups
from rules.access.packets import listable_versions, readable_versions
from rules.access.references import refers_to
from rules.access.sheets import readable_entries, readable_revisions
from rules.access.viewer import Viewer
from rules.models import EntryRevision, ErrataEntry, PlaytestReport


def readable_playtests(viewer: Viewer) -> Q:
    """A report is as private as the wording that was played.

    Its author keeps it for as long as they can read the entry, since a packet can show a wording
    that the entry's history doesn't.
    """
    shown = Q(hidden_at=None)
    if viewer.is_administrator:
        shown = Q(pk__isnull=False)
    elif moderated := edited_groups(viewer):
        shown |= Q(revision__entry__sheet__group__in=moderated)
    readable = shown & refers_to(
        "revision", EntryRevision.objects.filter(readable_revisions(viewer))
    )
    if viewer.user is None:
        return readable
    entries = ErrataEntry.objects.filter(readable_entries(viewer))
    return readable | (Q(author=viewer.user) & refers_to("revision__entry", entries))


def nameable_versions(viewer: Viewer) -> Q:
    """Those that somebody else's report may name to them."""
    return readable_versions(viewer) & listable_versions(viewer)


def require_playtester(viewer: Viewer, report: PlaytestReport) -> None:
    if not viewer.is_person(report.author_id):
        raise PermissionDenied(_("Only the person who wrote this report can do that."))
