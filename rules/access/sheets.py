"""Who may read, edit and copy sheets and their entries."""

from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import Http404
from django.utils.translation import gettext as _

from rules.access.groups import edited_groups, may_edit
from rules.access.references import refers_to
from rules.access.takedowns import STANDING_ENTRIES, STANDING_SHEETS
from rules.access.viewer import Viewer, in_their_groups
from rules.models import ErrataEntry, Game, Sheet
from rules.models.entries import Fate
from rules.text.entries import Status

KEPT_ENTRIES = Q(deleted_at=None, sheet__deleted_at=None) & STANDING_ENTRIES


def may_see_drafts(viewer: Viewer, group_id: int | None) -> bool:
    if viewer.is_audience:
        return False
    return viewer.is_administrator if group_id is None else viewer.belongs_to(group_id)


def readable_sheets(viewer: Viewer) -> Q:
    return known_sheets(viewer) & STANDING_SHEETS


def known_sheets(viewer: Viewer) -> Q:
    """Those that are taken down too: their readers are told why."""
    shown = Q(is_private=False) | Q(pk__in=viewer.revealed)
    return Q(deleted_at=None) & (shown | in_their_groups(viewer, "group"))


def readable_entries(viewer: Viewer) -> Q:
    if viewer.is_audience:
        sheets = Sheet.objects.filter(readable_sheets(viewer))
        return KEPT_ENTRIES & refers_to("sheet", sheets) & ~Q(status=Status.DRAFT)
    readable = Q(sheet__is_private=False) & ~Q(status=Status.DRAFT)
    if viewer.is_administrator:
        readable |= Q(sheet__group=None)
    return KEPT_ENTRIES & (readable | in_their_groups(viewer, "sheet__group"))


def require_readable_entry(viewer: Viewer, entry: ErrataEntry) -> None:
    if not ErrataEntry.objects.filter(readable_entries(viewer), pk=entry.pk).exists():
        raise Http404


def editable_sheets(viewer: Viewer) -> Q:
    """Deleted ones too: their editors can restore them."""
    return _of_groups_they_edit(viewer) & STANDING_SHEETS


def _of_groups_they_edit(viewer: Viewer) -> Q:
    editable = Q(group__in=edited_groups(viewer))
    if viewer.is_operator:
        editable = Q(group__isnull=False)
    return editable | Q(group=None) if viewer.is_administrator else editable


def editable_imports(viewer: Viewer) -> Q:
    """A draft is its group's editors' alone, for as long as the sheet that it updates is theirs."""
    sheets = Sheet.objects.filter(editable_sheets(viewer), deleted_at=None)
    return _of_groups_they_edit(viewer) & (Q(sheet=None) | refers_to("sheet", sheets))


def may_adopt(viewer: Viewer, game: Game) -> bool:
    """Whether they may make the errata that another group entered the game's official ones."""
    return may_edit(viewer, game.curator_id)


def readable_revisions(viewer: Viewer) -> Q:
    """Outside the group that wrote it, a wording is read only if it has been live in public."""
    entries = ErrataEntry.objects.filter(readable_entries(viewer))
    readable = Q(live_in__isnull=False) | Q(outcome__fate=Fate.PUBLIC)
    if viewer.is_administrator:
        readable |= Q(entry__sheet__group=None)
    readable |= Q(outcome__kept_by=None) & in_their_groups(viewer, "entry__sheet__group")
    return refers_to("entry", entries) & (readable | in_their_groups(viewer, "outcome__kept_by"))


def may_copy(viewer: Viewer, group_id: int | None, *, is_private: bool) -> bool:
    """A copy can be made public, so what is private is copied only by its own editors."""
    if is_private:
        return may_edit(viewer, group_id)
    return viewer.is_operator or viewer.user is not None


def require_copier(viewer: Viewer, sheet: Sheet) -> None:
    if not may_copy(viewer, sheet.group_id, is_private=sheet.is_private):
        raise PermissionDenied(_("Only its group's owners and editors can copy a private sheet."))
