"""Beginning and resolving threads."""

from dataclasses import dataclass

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from rules import access
from rules.access import Viewer
from rules.actions import notifying
from rules.actions.discussion.comments import REPEAT_TIME, checked_text, hold_thread, store_comment
from rules.errors import InputError
from rules.models import Comment, Game, Thread
from rules.models.turns import wait_for_turn
from rules.queries.discussion.subjects import ANCHOR, Subject
from rules.text.comments.anchors import Anchor, anchors_in


@dataclass(frozen=True, slots=True)
class Pointer:
    """What someone points at: a paragraph, counted from 0, some words, both or neither."""

    paragraph: int | None = None
    words: str = ""
    before: str = ""


WHOLE = Pointer()


def anchor_for(subject: Subject, pointer: Pointer) -> Anchor | None:
    """Only words that the viewer has before them can be quoted."""
    if pointer.paragraph is None and not pointer.words.strip():
        return None
    found = anchors_in(subject.text, pointer.words, pointer.paragraph, pointer.before)
    if len(found) == 1:
        return found[0]
    if len({anchor.paragraph for anchor in found}) > 1:
        raise InputError(_("Those words are in more than one paragraph. Choose which."))
    if found:
        raise InputError(_("Those words come more than once. Add a word or two from beside them."))
    if pointer.paragraph is not None and anchors_in(subject.text, pointer.words):
        raise InputError(_("Those words aren't in the paragraph that is chosen. Choose theirs."))
    raise InputError(
        _(
            "Those words aren't in this text. Copy them exactly from one paragraph, or leave "
            "them out and put them in your comment."
        )
    )


@transaction.atomic
def start_thread(
    actor: Viewer,
    subject: Subject,
    text: str,
    pointer: Pointer = WHOLE,
    *,
    is_question: bool = False,
) -> Thread:
    """`subject` is from `queries.discussion.subjects`, as the actor reads it."""
    author = access.require_voice(actor, subject.group_id)
    text, anchor = checked_text(actor, text), anchor_for(subject, pointer)
    stored = ANCHOR.dump(anchor) if anchor else None
    # So that the second of two taps finds the first.
    wait_for_turn(f"thread by {author.pk}")
    recent = Comment.objects.filter(
        author=author,
        text=text,
        thread__in=Thread.objects.filter(
            subject.threads, title=subject.title, created_at__gte=timezone.now() - REPEAT_TIME
        ),
    )
    if repeated := next((each.thread for each in recent if each.thread.anchor == stored), None):
        return repeated
    thread = Thread.objects.create(
        game=subject.game,
        title=subject.title,
        is_question=is_question,
        author=author,
        group_id=subject.group_id,
        private_to_id=subject.private_to,
        anchor=stored,
        **subject.columns,
    )
    quoted = subject.paragraphs[anchor.paragraph].revisions if anchor else frozenset()
    thread.revisions.add(*subject.revisions | quoted)
    access.require_readable_thread(actor, thread)
    comment = store_comment(actor, thread, text)
    kind = notifying.Kind.QUESTION if is_question else notifying.Kind.THREAD
    watched = thread.entry.sheet if thread.entry else thread.sheet or thread.packet or thread.game
    concerned = [*notifying.editors_of(thread.group_id), *notifying.watchers_of(watched)]
    notifying.tell(actor, kind, comment, concerned)
    return thread


@transaction.atomic
def resolve_thread(actor: Viewer, thread: Thread, *, is_resolved: bool = True) -> None:
    hold_thread(actor, thread)
    access.require_resolver(actor, thread)
    resolver = access.require_voice(actor, thread.group_id)
    if is_resolved != (thread.resolved_at is not None):
        thread.resolved_at = timezone.now() if is_resolved else None
        thread.resolved_by = resolver if is_resolved else None
        thread.save(update_fields=["resolved_at", "resolved_by"])


def pass_to_curator(game: Game) -> None:
    """A new curator moderates the public threads on the game's rules and official sheets."""
    on_rules = Q(entry=None, sheet=None, packet=None)
    official = Q(sheet__is_official=True) | Q(entry__sheet__is_official=True)
    game.threads.filter(on_rules | official, private_to=None).update(group=game.curator)
