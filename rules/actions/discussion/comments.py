"""Replying, and altering one's own comments. None of it raises the game's content counter."""

import datetime

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from rules import access
from rules.access import Viewer
from rules.actions import notifying
from rules.errors import InputError
from rules.models import Comment, Thread, User
from rules.queries.pictures import digests_in, visible_digests
from rules.text.structure.blocks import normalise

LONGEST_COMMENT = 10_000
# The same words from the same person within this time are a double tap, or a retry.
REPEAT_TIME = datetime.timedelta(minutes=2)


@transaction.atomic
def reply(actor: Viewer, thread: Thread, text: str) -> Comment:
    hold_thread(actor, thread)
    author = access.require_voice(actor, thread.group_id)
    check_unlocked(actor, thread)
    text = checked_text(actor, text)
    last = thread.comments.latest("pk")
    is_recent = timezone.now() - last.created_at < REPEAT_TIME
    if is_recent and (last.author_id, last.text) == (author.pk, text):
        return last
    return store_comment(actor, thread, text)


@transaction.atomic
def edit_comment(actor: Viewer, comment: Comment, text: str) -> None:
    _hold_comment(actor, comment)
    access.require_voice(actor, comment.thread.group_id)
    check_unlocked(actor, comment.thread)
    if comment.deleted_at:
        raise InputError(_("This comment has been deleted. Copy your words into a new reply."))
    if comment.hidden_at:
        raise InputError(_("A moderator has hidden this comment, so it can't be edited."))
    if (text := checked_text(actor, text)) == comment.text:
        return
    comment.earlier.create(text=comment.text, written_at=comment.edited_at or comment.created_at)
    comment.text, comment.edited_at = text, timezone.now()
    comment.save(update_fields=["text", "edited_at"])
    notifying.tell_mentioned(actor, comment, text)


@transaction.atomic
def delete_comment(actor: Viewer, comment: Comment) -> None:
    """Its words go for good, earlier ones too. A stub stays, so that replies still make sense."""
    _hold_comment(actor, comment)
    comment.earlier.all().delete()
    comment.text, comment.deleted_at = "", comment.deleted_at or timezone.now()
    comment.save(update_fields=["text", "deleted_at"])


def store_comment(actor: Viewer, thread: Thread, text: str) -> Comment:
    earlier = list(User.objects.filter(comments__thread=thread).distinct())
    comment = thread.comments.create(author=actor.user, text=text)
    thread.active_at = comment.created_at
    thread.save(update_fields=["active_at"])
    notifying.tell_mentioned(actor, comment, text)
    notifying.tell(actor, notifying.Kind.REPLY, comment, earlier)
    return comment


def hold_thread(actor: Viewer, thread: Thread) -> None:
    """Locks its row and reads it afresh, so that nothing slips in behind a moderator's lock."""
    thread.refresh_from_db(from_queryset=Thread.objects.select_for_update())
    access.require_readable_thread(actor, thread)


def _hold_comment(actor: Viewer, comment: Comment) -> None:
    access.require_commenter(actor, comment)
    hold_thread(actor, comment.thread)
    comment.refresh_from_db(fields=["text", "edited_at", "deleted_at", "hidden_at"])


def check_unlocked(actor: Viewer, thread: Thread) -> None:
    if not access.may_add_to(actor, thread):
        raise InputError(_("A moderator has locked this thread, so it takes no more changes."))


def checked_text(actor: Viewer, text: str) -> str:
    if len(text) > LONGEST_COMMENT:
        message = _("This has %(length)s characters, and there is room for %(most)s. Shorten it.")
        raise InputError(message % {"length": f"{len(text):,}", "most": f"{LONGEST_COMMENT:,}"})
    if not (text := normalise(text)):
        raise InputError(_("Type your comment."))
    if (shown := digests_in(text)) and shown != visible_digests(actor, shown):
        raise InputError(_("This names a picture that isn't on the site. Take it out."))
    return text
