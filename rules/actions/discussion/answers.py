"""Turning the answer to a rules question into a Q&A entry."""

from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import gettext as _

from rules import access
from rules.access import Viewer
from rules.actions import notifying
from rules.actions.binding.aiming import Aimed
from rules.actions.discussion.comments import check_unlocked, hold_thread
from rules.actions.discussion.threads import resolve_thread
from rules.actions.entries.entry_editing import Home, Writing, create_entry
from rules.errors import InputError
from rules.importing.drafts import DraftChange, DraftEntry
from rules.models import ErrataEntry, Thread
from rules.queries.authoring.bench import OpenRule
from rules.queries.discussion.threads import visible_threads
from rules.text.changes import Action, Citation, Instruction
from rules.text.entries import Kind, Question


@dataclass(frozen=True, slots=True)
class Answer:
    """`rule` is one that is here, or else how the printed book would be cited."""

    title: str
    question: Question
    rule: OpenRule | Citation


@transaction.atomic
def answer_question(
    actor: Viewer, thread: Thread, answer: Answer, home: Home, *, reveal: bool = False
) -> ErrataEntry:
    """The thread is resolved too, if that is the actor's to do: any club may give its own answer.

    Words from a private thread gain readers only with `reveal`.
    """
    # Every other writer takes the game's lock before any row's.
    thread.game.raise_counter()
    hold_thread(actor, thread)
    access.require_voice(actor, thread.group_id)
    check_unlocked(actor, thread)
    if not reveal and _gains_readers(thread, home):
        raise InputError(
            _(
                "This thread is private, and that sheet has other readers. Choose a private "
                "sheet, or confirm that they may read these words."
            )
        )
    at = answer.rule if isinstance(answer.rule, OpenRule) else None
    citation = answer.rule.citation if isinstance(answer.rule, OpenRule) else answer.rule
    writing = Writing(
        DraftEntry(answer.title, Kind.CLARIFICATION, (), questions=(answer.question,)),
        (Aimed(DraftChange(citation, Instruction(Action.NOTE)), at),),
    )
    entry = create_entry(actor, thread.game, writing, home).entry
    thread.answers.add(entry)
    notifying.tell(
        actor, notifying.Kind.ANSWERED, entry, [thread.author], covers=entry.live_revision
    )
    if access.may_resolve(actor, thread):
        resolve_thread(actor, thread)
    return entry


def _gains_readers(thread: Thread, home: Home) -> bool:
    group_id = home.sheet.group_id if home.sheet and home.sheet.is_private else None
    return not visible_threads(Viewer.member_of(group_id)).filter(pk=thread.pk).exists()
