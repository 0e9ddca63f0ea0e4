"""Keeping what was never public from a sheet's next group."""

from django.db.models import Q
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from rules.access import OPERATOR
from rules.actions.entries.fates import note_public_wordings
from rules.actions.entries.history import set_pending_aside
from rules.actions.pictures.storing import Album
from rules.actions.sheets.sheet_editing import create_sheet
from rules.actions.sheets.storing import own_texts
from rules.actions.suggestions.sending import step
from rules.models import EntryRevision, Group, RevisionFate, Sheet
from rules.models.base import TITLE_LENGTH
from rules.models.entries import Fate
from rules.models.suggestions import UNDECIDED, State
from rules.queries.history import pending_revisions
from rules.text.entries import Status


def leave_hidden_behind(sheet: Sheet, group: Group) -> None:
    """What the public never saw isn't a new owner's to read: it stays with `group`, privately."""
    _decline_members_suggestions(sheet, group)
    _move_hidden_parts(sheet, group)
    _keep_unseen_wordings(sheet, group)


def _decline_members_suggestions(sheet: Sheet, group: Group) -> None:
    """They are private to the group, so the sheet's next editors could never answer them."""
    reason = _("The sheet has gone to another group. Suggest it again there.")
    for suggestion in sheet.suggestions.filter(private_to=group, state__in=UNDECIDED):
        step(OPERATOR, suggestion, State.DECLINED, reason)


def _keep_unseen_wordings(sheet: Sheet, group: Group) -> None:
    waiting = pending_revisions(OPERATOR).filter(entry__sheet=sheet).values("entry")
    for entry in sheet.entries.filter(pk__in=waiting):
        set_pending_aside(OPERATOR, entry)
    note_public_wordings(sheet.game)
    earlier = EntryRevision.objects.filter(entry__sheet=sheet, live_in=None)
    RevisionFate.objects.bulk_create(
        RevisionFate(revision=each, fate=Fate.UNSEEN) for each in earlier.filter(outcome=None)
    )
    unseen = RevisionFate.objects.filter(revision__in=earlier).exclude(fate=Fate.PUBLIC)
    unseen.filter(kept_by=None).update(kept_by=group)


def _move_hidden_parts(sheet: Sheet, group: Group) -> None:
    public = sheet.entries.filter(deleted_at=None).exclude(status=Status.DRAFT)
    entries = sheet.entries.exclude(pk__in=public)
    mods = sheet.mods.exclude(pk__in=public.exclude(mod=None).values("mod"))
    shown = Q(pk__in=public.exclude(section=None).values("section")) | Q(entries=None)
    sections = sheet.sections.exclude(pk__in=sheet.sections.filter(shown, deleted_at=None))
    hidden = [part.slug for parts in (entries, mods, sections) for part in parts]
    if not hidden:
        return
    title = Truncator(_("Drafts from %s") % sheet.title).chars(TITLE_LENGTH)
    keep = create_sheet(OPERATOR, sheet.game, group, title, private=True)
    sheet.dependencies.filter(source__slug__in=hidden).update(sheet=keep)
    for parts in (sheet.entries, sheet.mods, sheet.sections):
        parts.filter(slug__in=hidden).update(sheet=keep)
    keep.entries.filter(mod__sheet=sheet).update(mod=None)
    for each in (keep, sheet):
        for held in (each.entries, each.mods):
            held.exclude(section__sheet=each).update(section=None)
        Album(OPERATOR).show(own_texts(each), sheet=each)
