"""What an editor does with a suggestion."""

from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import gettext as _

from rules import access
from rules.access import Viewer
from rules.actions.binding.aiming import Aimed
from rules.actions.binding.shelf import Shelf
from rules.actions.entries.entry_editing import Home, Saved, Writing, start_entry, store_wording
from rules.actions.entries.history import make_live
from rules.actions.entries.reviews import store_review
from rules.actions.entries.statuses import ask_for_review, may_accept
from rules.actions.entries.timeline import record
from rules.actions.following.news import announce_sheet
from rules.actions.notifying import Kind, tell
from rules.actions.sheets.part_editing import Move, move_entry
from rules.actions.sheets.sheet_editing import open_sheet
from rules.actions.suggestions.sending import hold, step
from rules.errors import InputError
from rules.models import EntryRevision, ErrataEntry, Sheet, Suggestion
from rules.models.approvals import IN_FORCE, EventKind, Verdict
from rules.models.suggestions import State
from rules.queries.suggestions import compare, suggesters_bench
from rules.queries.wordings import draft_wording
from rules.text.entries import Status


@dataclass(frozen=True, slots=True)
class Answer:
    """To the `version` that the editor read.

    `over` is the revision that they chose to supersede, having seen that it is newer than the
    suggestion's base.
    """

    version: int
    reason: str = ""
    over: int | None = None


@transaction.atomic
def ask_for_changes(actor: Viewer, suggestion: Suggestion, answer: Answer) -> None:
    _open(actor, suggestion, answer)
    if not answer.reason.strip():
        raise InputError(_("Say what should change."))
    step(actor, suggestion, State.RETURNED, answer.reason)
    round_ = suggestion.steps.count()
    tell(actor, Kind.CHANGES_ASKED, suggestion, [suggestion.author], occasion=round_)


@transaction.atomic
def decline(actor: Viewer, suggestion: Suggestion, answer: Answer) -> None:
    _open(actor, suggestion, answer)
    if not answer.reason.strip():
        raise InputError(_("Say why it is declined."))
    step(actor, suggestion, State.DECLINED, answer.reason)
    tell(actor, Kind.SUGGESTION_DECLINED, suggestion, [suggestion.author])


@transaction.atomic
def accept(actor: Viewer, suggestion: Suggestion, answer: Answer) -> ErrataEntry:
    """The suggester is its author. Where approvals are needed, accepting is this editor's."""
    sheet = suggestion.sheet
    open_sheet(actor, sheet)
    _open(actor, suggestion, answer)
    comparison = compare(actor, suggestion)
    if comparison.is_outdated and answer.over != comparison.newest:
        raise InputError(
            _(
                "The entry has changed since this was suggested. Compare the two wordings, then "
                "ask for changes, or say that this one is to replace the newer."
            )
        )
    is_reviewed = access.needs_approvals(actor, sheet.group)
    saved = _store(actor, sheet, suggestion, is_reviewed=is_reviewed)
    record(saved.entry, actor, EventKind.SUGGESTION, revision=saved.revision)
    suggestion.entry = saved.entry
    step(actor, suggestion, State.ACCEPTED, answer.reason)
    if is_reviewed:
        _approve(actor, saved.revision, is_new=suggestion.base is None)
    tell(actor, Kind.SUGGESTION_ACCEPTED, suggestion, [suggestion.author], covers=saved.revision)
    return ErrataEntry.objects.get(pk=saved.entry.pk)


def writing_of(suggestion: Suggestion) -> Writing:
    """Its changes, aimed at the rules that were open for them as those stand today."""
    suggester = access.as_suggester(None, suggestion.private_to_id)
    bench, draft = suggesters_bench(suggester, suggestion.sheet, None), suggestion.draft
    if suggestion.entry and suggestion.entry.slug in bench.choices.entries:
        bench = suggesters_bench(suggester, suggestion.sheet, suggestion.entry)
    rules = [
        bench.open(node) if node else None for node in map(bench.contents.get, suggestion.aims)
    ]
    return Writing(draft, tuple(map(Aimed, draft.changes, rules)))


def _open(actor: Viewer, suggestion: Suggestion, answer: Answer) -> None:
    access.require_editor(actor, suggestion.sheet.group)
    hold(suggestion)
    if suggestion.version != answer.version:
        raise InputError(_("This was revised while you were reading. Read it again, then answer."))


def _store(actor: Viewer, sheet: Sheet, suggestion: Suggestion, *, is_reviewed: bool) -> Saved:
    writing, author, base = writing_of(suggestion), suggestion.author, suggestion.base
    # That read through the caches, which mustn't keep the old text under the final counter.
    sheet.game.raise_counter()
    if base is None:
        home = Home(status=Status.PROPOSED if is_reviewed else Status.ACCEPTED)
        entry = start_entry(actor, sheet, writing, home)
        # An approval may move it at once, and its watchers should hear only where it ends up.
        shelf = Shelf(sheet.game)
        return store_wording(actor, entry, writing, shelf, author, announce=not is_reviewed)
    found = sheet.entries.filter(pk=base.entry_id, deleted_at=None).first()
    if found is None or found.live_revision is None:
        raise InputError(_("That entry is no longer on this sheet."))
    if draft_wording(found.live_revision) == writing.draft:
        raise InputError(_("The entry already reads like this. Decline it, and say so."))
    waits = is_reviewed and found.status in IN_FORCE
    return store_wording(actor, found, writing, Shelf(sheet.game), author, like=base, pending=waits)


def _approve(actor: Viewer, revision: EntryRevision, *, is_new: bool) -> None:
    """If that is approval enough, readers get what they would in a group that asks for none."""
    entry = revision.entry
    if access.may_review(actor, entry.sheet.group_id, revision.author_id):
        store_review(actor, revision, Verdict.APPROVE)
    if not may_accept(actor, entry.sheet.group, revision.pk):
        announce_sheet(actor, entry.sheet)
        ask_for_review(actor, revision)
    elif is_new:
        move_entry(actor, entry, Move(Status.ACCEPTED, entry.status, revision.pk))
    elif entry.live_revision_id != revision.pk:
        make_live(actor, revision)
