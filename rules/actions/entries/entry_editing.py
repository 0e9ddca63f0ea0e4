"""Saving an entry that was written in the browser."""

import datetime
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from rules import access
from rules.access import Viewer
from rules.actions.binding.aiming import Aimed, pin, rules_for
from rules.actions.binding.binder import bind_changes
from rules.actions.binding.findings import Findings
from rules.actions.binding.shelf import Shelf
from rules.actions.entries.history import make_live, open_entry
from rules.actions.entries.revisions import add_revision
from rules.actions.entries.statuses import ask_for_review, first_status, moving, must_wait
from rules.actions.following.news import announce_sheet
from rules.actions.people.groups import act_for
from rules.actions.pictures.storing import Album
from rules.actions.sheets.sheet_editing import claim_switch, create_sheet
from rules.errors import InputError
from rules.importing.drafts import DraftEntry
from rules.models import EntryRevision, ErrataEntry, Game, GameMod, Group, Section, Sheet, User
from rules.queries.approvals import newest_pending
from rules.queries.history import pending_revisions
from rules.queries.wordings import draft_wording
from rules.text.citing.slugs import slugify
from rules.text.entries import Status

# The same words from the same author within this time are a double click, or a retry.
_REPEAT_TIME = datetime.timedelta(minutes=10)


class StaleError(InputError):
    """The entry got a revision after its author opened it."""


@dataclass(frozen=True, slots=True)
class Writing:
    """An entry's wording. `details` has all of it but the changes."""

    details: DraftEntry
    changes: tuple[Aimed, ...]

    @property
    def draft(self) -> DraftEntry:
        return replace(self.details, changes=tuple(aimed.change for aimed in self.changes))


@dataclass(frozen=True, slots=True)
class Home:
    """Where a new entry goes: a sheet, or else a new one for a group, or for a new group."""

    sheet: Sheet | None = None
    group: Group | None = None
    group_name: str = ""
    section: Section | None = None
    mod: GameMod | None = None
    status: Status = Status.ACCEPTED


@dataclass(frozen=True, slots=True)
class Saved:
    """`warnings` say which changes don't apply, and which references lead nowhere."""

    entry: ErrataEntry
    revision: EntryRevision
    warnings: tuple[str, ...]
    is_new: bool = True


@contextmanager
def rehearsal() -> Iterator[None]:
    """What is saved inside can be read back as readers would get it, and is then undone."""
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


@transaction.atomic
def create_entry(actor: Viewer, game: Game, writing: Writing, home: Home) -> Saved:
    if home.sheet:
        access.require_editor(actor, home.sheet.group)
    game.raise_counter()
    group = home.sheet.group if home.sheet else home.group
    home = replace(home, status=first_status(actor, group, home.status))
    if repeated := _repeated(actor, game, writing, home):
        return _checked(repeated, Shelf(game))
    entry = start_entry(actor, home.sheet or _new_sheet(actor, game, home), writing, home)
    saved = store_wording(actor, entry, writing, Shelf(game), actor.user)
    ask_for_review(actor, saved.revision)
    return saved


def start_entry(actor: Viewer, sheet: Sheet, writing: Writing, home: Home) -> ErrataEntry:
    """For an action that has checked permission and holds the lock. `store_wording` follows."""
    last = sheet.entries.aggregate(last=Max("position", default=-1))["last"]
    section = home.section or (home.mod.section if home.mod else None)
    entry = ErrataEntry(
        sheet=sheet, section=section, mod=home.mod, status=home.status, position=last + 1
    )
    name = slugify(writing.details.title) or "untitled"
    entry.slug = claim_switch(sheet.game, name, sheet.slug, hidden=entry.is_hidden)
    with moving(actor, sheet):
        entry.save()
    return entry


@transaction.atomic
def edit_entry(
    actor: Viewer,
    opened: EntryRevision,
    writing: Writing,
    *,
    seen: int,
    pending: bool = False,
    is_rehearsal: bool = False,
) -> Saved:
    """The author began from `opened`. `seen` numbers the newest revision that they know of.

    In a `rehearsal`, the wording is live at once, so that it can be shown as readers will get it.
    """
    # Its own copy, since a rehearsal would leave the caller's pointing at rows that are gone.
    entry = ErrataEntry.objects.select_related("sheet__game").get(pk=opened.entry_id)
    open_entry(actor, entry)
    shelf = Shelf(entry.sheet.game)
    assert entry.live_revision
    if draft_wording(entry.live_revision) == writing.draft:
        return replace(_checked(entry.live_revision, shelf), is_new=False)
    if is_rehearsal:
        return store_wording(actor, entry, writing, shelf, actor.user, like=opened)
    is_held = must_wait(actor, entry)
    pending = pending or is_held
    waiting = (newest_pending if is_held else pending_revisions)(actor).filter(entry=entry)
    if same := next((each for each in waiting if draft_wording(each) == writing.draft), None):
        if pending:
            return _checked(same, shelf)
        make_live(actor, same)
        return _checked(EntryRevision.objects.get(live_in=entry), shelf)
    if entry.revisions.latest("number").number != seen:
        raise StaleError(
            _(
                "This entry was saved from another page while you were editing. Nothing is lost: "
                "compare the two, then save again to keep what is in the form. The other wording "
                "stays in the entry's history."
            )
        )
    saved = store_wording(actor, entry, writing, shelf, actor.user, like=opened, pending=pending)
    ask_for_review(actor, saved.revision)
    return saved


def _repeated(actor: Viewer, game: Game, writing: Writing, home: Home) -> EntryRevision | None:
    recent = EntryRevision.objects.filter(
        access.refers_to("live_in", ErrataEntry.objects.filter(access.readable_entries(actor))),
        entry__sheet__game=game,
        entry__mod=home.mod,
        entry__status=home.status,
        author=actor.user,
        title=writing.details.title,
        created_at__gte=timezone.now() - _REPEAT_TIME,
    )
    if home.sheet:
        recent = recent.filter(entry__sheet=home.sheet)
    elif home.group:
        recent = recent.filter(
            entry__sheet__group=home.group,
            entry__sheet__created_at__gte=timezone.now() - _REPEAT_TIME,
        )
    return next((each for each in recent if draft_wording(each) == writing.draft), None)


def _new_sheet(actor: Viewer, game: Game, home: Home) -> Sheet:
    member, group = act_for(actor, home.group or home.group_name)
    return create_sheet(member, game, group, _("%s house rules") % group.name[:200])


def store_wording(
    actor: Viewer,
    entry: ErrataEntry,
    writing: Writing,
    shelf: Shelf,
    author: User | None,
    *,
    like: EntryRevision | None = None,
    pending: bool = False,
    announce: bool = True,
) -> Saved:
    """A caller with more to do to the entry can `announce_sheet` itself, once that is done."""
    if not writing.changes:
        raise InputError(_("An entry needs at least one change. Add one, or delete the entry."))
    rules = rules_for(entry, writing.changes, shelf)
    revision = add_revision(
        entry,
        writing.draft,
        rules,
        shelf,
        Album(actor),
        pending=pending,
        author=author,
        like=like,
    )
    pin(revision, writing.changes)
    saved = _checked(revision, shelf)
    if announce:
        announce_sheet(actor, entry.sheet)
    return saved


def _checked(revision: EntryRevision, shelf: Shelf) -> Saved:
    sheet = revision.entry.sheet
    findings = Findings(sheet, shelf, bind_changes(shelf, retry=sheet)).of(revision)
    warnings = (warning for finding in findings for warning in finding.warnings)
    return Saved(revision.entry, revision, tuple(dict.fromkeys(warnings)))
