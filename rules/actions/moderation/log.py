"""The record of what moderators did."""

from django.db.models import Model
from django.utils.translation import gettext as _

from rules import access
from rules.access import Viewer
from rules.errors import InputError
from rules.models import ModerationLog, Report
from rules.models.moderation import Act, kind_of

LONGEST_REASON = 1000


def log(
    actor: Viewer, act: Act, thing: Model, reason: str, group_id: int | None = None
) -> ModerationLog:
    """Call it inside the act's transaction: with no reason it refuses, which undoes the act.

    `thing` is a report, or any row that `kind_of` knows. The editors of the group read the line
    too; with no group, only the administrators do.
    """
    report = thing if isinstance(thing, Report) else None
    kind, key = (report.kind, report.key) if report else (kind_of(thing), str(thing.pk))
    return ModerationLog.objects.create(
        kind=kind,
        key=key,
        report=report,
        group_id=group_id,
        actor=actor.user,
        by_administrator=group_id is None or not access.may_edit(actor, group_id),
        act=act,
        reason=checked_reason(reason),
    )


def last_line(act: Act, thing: Model, group_id: int | None = None) -> ModerationLog | None:
    """With no group, in anyone's log: a thread's moderators change when its game changes hands."""
    lines = ModerationLog.objects.filter(kind=kind_of(thing), key=str(thing.pk), act=act)
    return (lines.filter(group=group_id) if group_id else lines).order_by("pk").last()


def checked_reason(reason: str) -> str:
    reason = reason.replace("\0", "").strip()
    if not 0 < len(reason) <= LONGEST_REASON:
        raise InputError(_("Give a reason, in up to %d characters.") % LONGEST_REASON)
    return reason
