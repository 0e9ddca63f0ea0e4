"""Hiding what somebody wrote, and locking a thread."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from rules import access
from rules.access import Viewer
from rules.actions.moderation.log import last_line, log
from rules.errors import InputError
from rules.models import Comment, PlaytestReport, Thread
from rules.models.moderation import Act
from rules.queries.moderation.subjects import subject_for

_UNDOING = {Act.HID: Act.SHOWED, Act.LOCKED: Act.UNLOCKED}


def set_hidden(actor: Viewer, thing: Comment | PlaytestReport, reason: str, *, on: bool) -> None:
    _mark(actor, thing, "hidden_at", Act.HID, reason, on=on)


def set_locked(actor: Viewer, thread: Thread, reason: str, *, on: bool) -> None:
    _mark(actor, thread, "locked_at", Act.LOCKED, reason, on=on)


@transaction.atomic
def _mark(
    actor: Viewer,
    thing: Comment | PlaytestReport | Thread,
    field: str,
    act: Act,
    reason: str,
    *,
    on: bool,
) -> None:
    if (subject := subject_for(actor, thing)) is None:
        raise InputError(_("That is no longer here."))
    access.require_moderator(actor, subject.group_id)
    unmarked = type(thing).objects.filter(pk=thing.pk, **{f"{field}__isnull": on})
    if not unmarked.update(**{field: timezone.now() if on else None}):
        raise InputError(_("That has been done already. The log says by whom."))
    if not on:
        access.require_undoer(actor, last_line(act, thing))
    log(actor, act if on else _UNDOING[act], thing, reason, subject.group_id)
