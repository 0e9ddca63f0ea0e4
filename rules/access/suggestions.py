"""Who may suggest, what a suggestion is written against, and who reads it."""

from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.utils.translation import gettext as _

from rules.access.references import refers_to
from rules.access.sheets import editable_sheets, readable_entries, readable_sheets
from rules.access.viewer import Viewer, in_their_groups, is_theirs
from rules.models import ErrataEntry, Sheet, Suggestion, User


def readable_suggestions(viewer: Viewer) -> Q:
    """Its author and its sheet's editors, for as long as they can read what it is about."""
    sheets = Sheet.objects.filter(readable_sheets(viewer))
    entries = ErrataEntry.objects.filter(readable_entries(viewer))
    own = is_theirs(viewer, "author")
    return (
        refers_to("sheet", sheets)
        & (own | refers_to("sheet", Sheet.objects.filter(editable_sheets(viewer))))
        & (Q(base=None) | refers_to("entry", entries))
        & (Q(private_to=None) | in_their_groups(viewer, "private_to"))
    )


def as_suggester(user: User | None, group_id: int | None) -> Viewer:
    """Sees only what the editors see too, so no book of another group's gets into a suggestion.

    `group_id` is the sheet's group if the suggester is in it.
    """
    return Viewer(user, Viewer.member_of(group_id).roles)


def require_open_sheet(sheet: Sheet) -> None:
    if not sheet.takes_suggestions:
        raise PermissionDenied(_("This sheet isn't open to suggestions."))


def require_suggester(viewer: Viewer, suggestion: Suggestion) -> None:
    if not viewer.is_person(suggestion.author_id):
        raise PermissionDenied(_("Only the person who made this suggestion can do that."))
