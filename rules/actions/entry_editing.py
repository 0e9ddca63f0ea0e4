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
from rules.actions.aiming import Aimed, pin, rules_for
from rules.actions.binding import bind_changes
from rules.actions.checks import checked_line
from rules.actions.citations import is_hidden
from rules.actions.entries import add_revision
from rules.actions.findings import Findings
from rules.actions.groups import create_group
from rules.actions.pictures import Album
from rules.actions.sheet_editing import create_sheet
from rules.actions.shelf import Shelf
from rules.errors import InputError
from rules.importing.drafts import DraftEntry
from rules.models import EntryRevision, ErrataEntry, Game, GameMod, Group, Section, Sheet
from rules.queries.sheet_export import draft_wording
from rules.text.entries import Status
from rules.text.slugs import SlugPool, slugify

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
        _require_writer(actor, home.sheet)
    game.raise_counter()
    if repeated := _repeated(actor, game, writing, home):
        return _checked(repeated, Shelf(game))
    sheet = home.sheet or _new_sheet(actor, game, home)
    last = sheet.entries.aggregate(last=Max("position", default=-1))["last"]
    section = home.section or (home.mod.section if home.mod else None)
    entry = ErrataEntry(
        sheet=sheet, section=section, mod=home.mod, status=home.status, position=last + 1
    )
    entry.slug = _claim_slug(game, entry, writing.details.title)
    entry.save()
    return _revise(actor, entry, writing, Shelf(game), pending=False)


@transaction.atomic
def edit_entry(
    actor: Viewer, entry: ErrataEntry, writing: Writing, *, seen: int, pending: bool = False
) -> Saved:
    """`seen` is the number of the newest revision that the author knows of."""
    _require_writer(actor, entry.sheet)
    entry = ErrataEntry.objects.select_related("sheet__game").get(pk=entry.pk)
    game = entry.sheet.game
    game.raise_counter()
    entry.refresh_from_db(fields=["live_revision", "status"])
    newest = entry.revisions.latest("number")
    for revision in (entry.live_revision, newest):
        if revision and draft_wording(revision) == writing.draft:
            is_live = revision == entry.live_revision
            if is_live or pending:
                return replace(_checked(revision, Shelf(game)), is_new=False)
            entry.live_revision = revision
            entry.save(update_fields=["live_revision"])
            return _checked(revision, Shelf(game))
    if newest.number != seen:
        raise StaleError(
            _(
                "This entry was saved from another page while you were editing. Nothing is lost: "
                "compare the two, then save again to keep what is in the form. The other wording "
                "stays in the entry's history."
            )
        )
    return _revise(actor, entry, writing, Shelf(game), pending=pending)


def _require_writer(actor: Viewer, sheet: Sheet) -> None:
    access.require_editor(actor, sheet.group)
    if sheet.is_official:
        access.require_curator(actor, sheet.game)


def _repeated(actor: Viewer, game: Game, writing: Writing, home: Home) -> EntryRevision | None:
    recent = EntryRevision.objects.filter(
        live_in__in=ErrataEntry.objects.filter(access.readable_entries(actor)),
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
    group = home.group or create_group(actor, home.group_name)
    member = Viewer.of(actor.user) if actor.user else actor
    return create_sheet(member, game, group, _("%s house rules") % group.name[:200])


def _claim_slug(game: Game, entry: ErrataEntry, title: str) -> str:
    """A hidden entry leaves the plain slug to public ones, which would otherwise give it away."""
    name = slugify(checked_line(title, _("title"))) or "untitled"
    choices = [name, f"{entry.sheet.slug}-{name}"]
    pool = SlugPool(game.switches.values_list("slug", flat=True))
    return game.switches.create(slug=pool.claim(choices[is_hidden(entry) :])).slug


def _revise(
    actor: Viewer, entry: ErrataEntry, writing: Writing, shelf: Shelf, *, pending: bool
) -> Saved:
    if not writing.changes:
        raise InputError(_("An entry needs at least one change. Add one, or delete the entry."))
    rules = rules_for(entry, writing.changes, shelf)
    revision = add_revision(
        entry, writing.draft, rules, shelf, Album(actor), pending=pending, author=actor.user
    )
    pin(revision, writing.changes)
    return _checked(revision, shelf)


def _checked(revision: EntryRevision, shelf: Shelf) -> Saved:
    sheet = revision.entry.sheet
    findings = Findings(sheet, shelf, bind_changes(shelf, retry=sheet)).of(revision)
    warnings = (warning for finding in findings for warning in finding.warnings)
    return Saved(revision.entry, revision, tuple(dict.fromkeys(warnings)))
