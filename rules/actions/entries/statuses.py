"""The one way that an entry's status moves, and what a group's approvals hold back."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules import access
from rules.access import Viewer
from rules.actions.entries.timeline import event
from rules.actions.notifying import Kind, editors_of, tell
from rules.errors import InputError
from rules.models import EntryEvent, EntryRevision, ErrataEntry, Group, Membership, Review, Sheet
from rules.models.approvals import IN_FORCE, EventKind
from rules.queries.approvals import ON_TRIAL, newest_pending, tally_of
from rules.text.entries import Status


@contextmanager
def moving(actor: Viewer, sheet: Sheet, reason: str = "") -> Iterator[None]:
    """Start a sheet's entries and change their statuses inside this, holding the game's lock.

    Each move goes on its entry's timeline. One that lacks approvals refuses the whole write: ask
    `may_accept` first to do something gentler.
    """
    before = statuses_of(sheet)
    yield
    events = []
    for entry in sheet.entries.order_by("position"):
        if (former := before.get(entry.pk, "")) == entry.status:
            continue
        line = event(entry, actor, EventKind.STATUS, reason, former)
        if entry.status in IN_FORCE and former not in IN_FORCE:
            if not may_accept(actor, sheet.group, entry.live_revision_id):
                raise InputError(shortfall(entry.live_revision_id))
            line.revision_id = entry.live_revision_id
        events.append(line)
    EntryEvent.objects.bulk_create(events)


def statuses_of(sheet: Sheet) -> dict[int, str]:
    return dict(sheet.entries.values_list("pk", "status"))


def may_accept(actor: Viewer, group: Group | None, revision_id: int | None = None) -> bool:
    """Whether this wording may come into force, or with none, one that they are now writing."""
    if not access.needs_approvals(actor, group):
        return True
    if revision_id:
        return tally_of(revision_id).is_met
    reviewers = Membership.objects.filter(access.REVIEWERS, group=group)
    return not reviewers.exclude(user=actor.user).exists()


def first_status(actor: Viewer, group: Group | None, wanted: Status) -> Status:
    """A new entry that needs approvals starts as a proposal."""
    return Status.PROPOSED if wanted in IN_FORCE and not may_accept(actor, group) else wanted


def must_wait(actor: Viewer, entry: ErrataEntry) -> bool:
    """Whether a new wording of theirs stays pending until it is approved."""
    is_read = entry.status in IN_FORCE and entry.live_revision_id is not None
    return is_read and not may_accept(actor, entry.sheet.group)


def require_approved(actor: Viewer, edit: EntryRevision) -> None:
    """Refuse to make a pending wording live while it lacks approvals."""
    entry = edit.entry
    if entry.status not in IN_FORCE or not access.needs_approvals(actor, entry.sheet.group):
        return
    tally = tally_of(edit.pk)
    if tally.needed and not newest_pending(actor).filter(pk=edit.pk).exists():
        raise InputError(_("There is a newer edit, so reviews of this one have lapsed."))
    if not tally.is_met:
        raise InputError(shortfall(edit.pk))


def hold_back(actor: Viewer, entry: ErrataEntry, former: str) -> bool:
    """If a document has just put an entry in force without approvals, propose it instead."""
    is_arriving = entry.status in IN_FORCE and former not in IN_FORCE
    if not is_arriving or may_accept(actor, entry.sheet.group, entry.live_revision_id):
        return False
    entry.status = former if former in ON_TRIAL else Status.PROPOSED
    entry.absorbed_by_edition = entry.absorbed_by_entry = None
    entry.save()
    return True


def ask_for_review(actor: Viewer, revision: EntryRevision) -> None:
    """Tell the other editors, if this is a wording that waits for their approval."""
    entry = revision.entry
    is_edit = entry.status in IN_FORCE and entry.live_revision_id != revision.pk
    is_proposal = entry.status in ON_TRIAL and entry.live_revision_id == revision.pk
    if (is_edit or is_proposal) and not may_accept(actor, entry.sheet.group, revision.pk):
        others = editors_of(entry.sheet.group_id).exclude(pk=revision.author_id or 0)
        tell(actor, Kind.REVIEW_REQUEST, revision, others, covers=revision)


def shortfall(revision_id: int | None) -> str:
    if revision_id is None:
        return _("A new entry needs the group's approval before it is accepted. Propose it first.")
    tally = tally_of(revision_id)
    return ngettext(
        "This wording needs %(needed)d approval, and has %(approvals)d. Ask another editor to "
        "review it.",
        "This wording needs %(needed)d approvals, and has %(approvals)d. Ask another editor to "
        "review it.",
        tally.needed,
    ) % {"needed": tally.needed, "approvals": tally.approvals}


def carry_reviews(old: EntryRevision, again: EntryRevision) -> None:
    """A wording that is only stored again hasn't changed, so nothing said of it lapses."""
    Review.objects.filter(revision=old).update(revision=again)
