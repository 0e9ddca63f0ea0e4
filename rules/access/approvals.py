"""Who reads an entry's timeline, who reviews, and whom approvals bind."""

from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.utils.translation import gettext as _

from rules.access.groups import may_edit
from rules.access.references import refers_to
from rules.access.sheets import readable_entries, readable_revisions
from rules.access.viewer import Viewer, in_their_groups
from rules.models import EntryRevision, ErrataEntry, Group
from rules.models.approvals import EventKind, Verdict
from rules.models.people import Role

# Of memberships. An approval counts only for as long as whoever gave it is among these.
REVIEWERS = Q(role__in=(Role.OWNER, Role.EDITOR), user__is_active=True)


def readable_events(viewer: Viewer) -> Q:
    entries = ErrataEntry.objects.filter(readable_entries(viewer))
    revisions = EntryRevision.objects.filter(readable_revisions(viewer))
    shown = Q(is_private=False) | in_their_groups(viewer, "group")
    if viewer.is_administrator:
        shown |= Q(group=None)
    about_no_wording = Q(revision=None) | Q(kind=EventKind.STATUS)
    return (
        refers_to("entry", entries) & shown & (about_no_wording | refers_to("revision", revisions))
    )


def readable_reviews(viewer: Viewer) -> Q:
    """Outside the group, only that a wording which they can read was approved."""
    revisions = EntryRevision.objects.filter(readable_revisions(viewer))
    shown = Q(is_private=False, is_latest=True, verdict=Verdict.APPROVE)
    return refers_to("revision", revisions) & (shown | in_their_groups(viewer, "group"))


def may_review(viewer: Viewer, group_id: int | None, author_id: int | None) -> bool:
    return viewer.user is not None and viewer.user.pk != author_id and may_edit(viewer, group_id)


def require_reviewer(viewer: Viewer, group_id: int | None, author_id: int | None) -> None:
    if not may_review(viewer, group_id, author_id):
        raise PermissionDenied(_("A wording is reviewed by an editor who didn't write it."))


def needs_approvals(viewer: Viewer, group: Group | None) -> bool:
    """The operator, who runs commands beside the database, doesn't."""
    return bool(group and group.approvals_needed) and not viewer.is_operator
