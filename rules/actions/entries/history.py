"""Choosing which of an entry's wordings is live."""

from django.db import transaction
from django.utils.translation import gettext as _

from rules.access import Viewer
from rules.actions.binding.binder import bind_changes
from rules.actions.binding.citations import Targets
from rules.actions.binding.requirements import Requirements
from rules.actions.binding.shelf import Shelf
from rules.actions.entries.revisions import add_revision
from rules.actions.entries.statuses import (
    ask_for_review,
    carry_reviews,
    must_wait,
    require_approved,
)
from rules.actions.entries.timeline import record
from rules.actions.following.news import announce_sheet
from rules.actions.pictures.storing import Album
from rules.actions.sheets.sheet_editing import open_sheet
from rules.errors import InputError
from rules.models import Binding, Change, EntryRevision, ErrataEntry, RevisionFate, Rule, User
from rules.models.approvals import EventKind
from rules.models.entries import Fate
from rules.models.values import PLACEMENT
from rules.queries.approvals import newest_pending
from rules.queries.history import pending_revisions
from rules.queries.wordings import draft_change, draft_wording


class Reviser:
    """Gives entries wordings that are already stored, their own or others'. End with `bind`."""

    def __init__(self, actor: Viewer, shelf: Shelf) -> None:
        self._actor, self._shelf = actor, shelf
        self._targets, self._requirements = Targets(shelf), Requirements(shelf.game)

    def offer(self, entry: ErrataEntry, source: EntryRevision) -> EntryRevision:
        """Repeat a wording, as a pending one where the group must approve it first."""
        waits = must_wait(self._actor, entry)
        newest = newest_pending(self._actor).filter(entry=entry).first() if waits else None
        if newest and draft_wording(newest) == draft_wording(source):
            return newest
        revision = self.repeat(entry, source, self._actor.user, pending=waits)
        ask_for_review(self._actor, revision)
        return revision

    def repeat(
        self,
        entry: ErrataEntry,
        source: EntryRevision,
        author: User | None,
        *,
        pending: bool = False,
    ) -> EntryRevision:
        """It keeps the rules and landings of `source`, so a copy and its original apply as one."""
        changes = source.changes.select_related("rule").order_by("position")
        rules = [self._rule(entry, change) for change in changes]
        return add_revision(
            entry,
            draft_wording(source),
            rules,
            self._shelf,
            Album(self._actor),
            pending=pending,
            author=author,
            like=source if _may_land_like(source, entry) else None,
        )

    def bind(self, entry: ErrataEntry) -> None:
        bind_changes(self._shelf, retry=entry.sheet)
        announce_sheet(self._actor, entry.sheet)

    def _rule(self, entry: ErrataEntry, change: Change) -> Rule:
        draft = draft_change(change)
        if draft.instruction.adds_rule:
            return self._targets.new_rule(draft.citation, entry, change.rule)
        if entry.is_hidden or not change.rule.has_private_slug:
            return change.rule
        return self._targets.rule_for(draft.citation, entry, self._requirements.of(entry))


def _may_land_like(source: EntryRevision, entry: ErrataEntry) -> bool:
    """What was written in hiding can hold, in its landings, words of hidden entries beneath it."""
    if source.entry_id != entry.pk:
        return not source.entry.is_hidden
    if entry.is_hidden or RevisionFate.objects.filter(revision=source, fate=Fate.PUBLIC).exists():
        return True
    landings = Binding.objects.filter(change__revision=source).values_list("placement", flat=True)
    return not any(PLACEMENT.load(each).needs for each in landings if each)


def open_entry(actor: Viewer, entry: ErrataEntry) -> None:
    """Start a write: from here on, nobody else's can change the entry."""
    open_sheet(actor, entry.sheet)
    entry.refresh_from_db()


@transaction.atomic
def restore_revision(actor: Viewer, revision: EntryRevision) -> EntryRevision:
    """Make an old wording live again, as a new revision. That may have to wait for approvals."""
    entry = revision.entry
    open_entry(actor, entry)
    if entry.live_revision and draft_wording(entry.live_revision) == draft_wording(revision):
        raise InputError(_("The live wording already reads like that, so nothing was changed."))
    reviser = Reviser(actor, Shelf(entry.sheet.game))
    restored = reviser.offer(entry, revision)
    reviser.bind(entry)
    return restored


@transaction.atomic
def make_live(actor: Viewer, revision: EntryRevision, reason: str = "") -> None:
    entry = _open_pending(actor, revision)
    require_approved(actor, revision)
    reviser = Reviser(actor, Shelf(entry.sheet.game))
    rules = (change.rule for change in revision.changes.select_related("rule"))
    if not entry.is_hidden and any(rule.has_private_slug for rule in rules):
        # It was written while the entry was hidden, and its rules now need public names.
        carry_reviews(revision, reviser.repeat(entry, revision, revision.author))
    else:
        entry.live_revision = revision
        entry.save(update_fields=["live_revision"])
    record(entry, actor, EventKind.MADE_LIVE, reason, revision=entry.live_revision)
    reviser.bind(entry)


@transaction.atomic
def set_aside(actor: Viewer, revision: EntryRevision, reason: str = "") -> None:
    """Turn down a pending wording, and any others: each builds on the last. All can be restored."""
    set_pending_aside(actor, _open_pending(actor, revision))
    record(revision.entry, actor, EventKind.SET_ASIDE, reason, revision=revision)
    bind_changes(Shelf(revision.entry.sheet.game))


def set_pending_aside(actor: Viewer, entry: ErrataEntry) -> None:
    """Whatever is newer than the live revision is pending, so that is stored again on top."""
    RevisionFate.objects.bulk_create(
        RevisionFate(revision=each, fate=Fate.SET_ASIDE)
        for each in pending_revisions(actor).filter(entry=entry)
    )
    live, shelf = entry.live_revision, Shelf(entry.sheet.game)
    assert live
    rules = [change.rule for change in live.changes.select_related("rule").order_by("position")]
    wording, album = draft_wording(live), Album(actor)
    again = add_revision(
        entry, wording, rules, shelf, album, is_imported=live.is_imported, author=live.author
    )
    carry_reviews(live, again)


def _open_pending(actor: Viewer, revision: EntryRevision) -> ErrataEntry:
    open_entry(actor, revision.entry)
    if not pending_revisions(actor).filter(pk=revision.pk).exists():
        raise InputError(_("That edit is no longer pending. This is how things stand now."))
    return revision.entry
