"""What a suggester does."""

from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import gettext as _

from rules import access
from rules.access import Viewer
from rules.actions.binding.shelf import Shelf
from rules.actions.checks import checked_line
from rules.actions.entries.entry_editing import Home, Saved, Writing, start_entry, store_wording
from rules.actions.entries.revisions import texts_of
from rules.actions.entries.timeline import checked_reason
from rules.actions.notifying import Kind, editors_of, tell
from rules.actions.pictures.storing import Album
from rules.errors import InputError
from rules.models import EntryRevision, ErrataEntry, Sheet, Suggestion, User
from rules.models.suggestions import UNDECIDED, WORDING, State
from rules.models.turns import wait_for_turn
from rules.queries.pictures import digests_in, visible_digests
from rules.queries.suggestions import suggester_for
from rules.queries.wordings import draft_wording
from rules.text.entries import Status


@dataclass(frozen=True, slots=True)
class Proposal:
    """A wording written on `suggesters_bench`, from the revision `base` or as a new entry."""

    writing: Writing
    base: EntryRevision | None = None
    typed: str = ""
    note: str = ""


@transaction.atomic
def suggest(actor: Viewer, sheet: Sheet, proposal: Proposal) -> Suggestion:
    """Sent twice, it is one suggestion."""
    author = _require_heard(actor, sheet)
    # So that a double click waits for its twin.
    wait_for_turn(f"suggestion by {author.pk}")
    entry_id = proposal.base.entry_id if proposal.base else None
    theirs = sheet.suggestions.filter(author=author, entry=entry_id, state__in=UNDECIDED)
    if same := next((each for each in theirs if each.draft == proposal.writing.draft), None):
        return same
    return _send(actor, Suggestion(sheet=sheet, entry_id=entry_id, author=author), proposal)


@transaction.atomic
def revise(actor: Viewer, suggestion: Suggestion, proposal: Proposal) -> Suggestion:
    access.require_suggester(actor, suggestion)
    access.require_voice(actor, suggestion.sheet.group_id)
    hold(suggestion)
    suggestion.version += 1
    return _send(actor, suggestion, proposal)


@transaction.atomic
def withdraw(actor: Viewer, suggestion: Suggestion) -> None:
    access.require_suggester(actor, suggestion)
    hold(suggestion)
    step(actor, suggestion, State.WITHDRAWN)


def try_out(suggester: Viewer, sheet: Sheet, proposal: Proposal) -> Saved:
    """Store a proposal as if it were taken. It checks no permission: call it in a `rehearsal`."""
    sheet = Sheet.objects.select_related("game", "group").get(pk=sheet.pk)
    sheet.game.raise_counter()
    writing, base = proposal.writing, proposal.base
    if base:
        entry = sheet.entries.get(pk=base.entry_id)
    else:
        entry = start_entry(suggester, sheet, writing, Home(status=Status.PROPOSED))
    return store_wording(suggester, entry, writing, Shelf(sheet.game), None, like=base)


def hold(suggestion: Suggestion) -> None:
    """Lock it, and refuse if it has been decided."""
    suggestion.refresh_from_db(from_queryset=Suggestion.objects.select_for_update(no_key=True))
    if not suggestion.is_undecided:
        message = _("This suggestion is already %s, so nothing was changed.")
        raise InputError(message % suggestion.get_state_display().lower())


def step(actor: Viewer, suggestion: Suggestion, state: State, reason: str = "") -> None:
    suggestion.state = state
    suggestion.save()
    suggestion.steps.create(actor=actor.user, state=state, reason=checked_reason(reason))


def _require_heard(actor: Viewer, sheet: Sheet) -> User:
    author = access.require_voice(actor, sheet.group_id)
    access.require_open_sheet(Sheet.objects.filter(access.readable_sheets(actor)).get(pk=sheet.pk))
    return author


def _send(actor: Viewer, suggestion: Suggestion, proposal: Proposal) -> Suggestion:
    sheet, draft, base = suggestion.sheet, proposal.writing.draft, proposal.base
    suggester = suggester_for(actor, sheet)
    if base:
        _check_base(suggester, sheet, base)
        if draft_wording(base) == draft:
            raise InputError(_("That is how the entry reads already. Change something first."))
    pictures = digests_in("\n".join(texts_of(draft)))
    if pictures - visible_digests(suggester, pictures):
        raise InputError(
            _("One of these pictures isn't yours to show here. Remove it, or upload your own.")
        )
    suggestion.base, suggestion.typed = base, proposal.typed
    suggestion.private_to = sheet.group if suggester.roles else None
    suggestion.title = checked_line(draft.title, _("title"))
    suggestion.wording = WORDING.dump(draft)
    suggestion.aims = [each.at and each.at.node.key for each in proposal.writing.changes]
    step(actor, suggestion, State.OPEN, proposal.note)
    Album(suggester).show(texts_of(draft), suggestion=suggestion)
    editors = editors_of(sheet.group_id)
    tell(actor, Kind.SUGGESTION, suggestion, editors, occasion=suggestion.version)
    return suggestion


def _check_base(suggester: Viewer, sheet: Sheet, base: EntryRevision) -> None:
    entries = ErrataEntry.objects.filter(sheet=sheet)
    readable = EntryRevision.objects.filter(access.readable_revisions(suggester), entry__in=entries)
    if not readable.filter(pk=base.pk).exists():
        raise InputError(_("That entry is no longer on this sheet. Suggest a new one instead."))
