"""Writing an entry's timeline."""

from django.utils.translation import gettext as _

from rules.access import Viewer
from rules.errors import InputError
from rules.models import EntryEvent, EntryRevision, ErrataEntry
from rules.models.approvals import REASON_LENGTH, EventKind


def record(
    entry: ErrataEntry,
    actor: Viewer,
    kind: EventKind,
    reason: str = "",
    *,
    revision: EntryRevision | None = None,
) -> None:
    """Add a line, inside the action that it tells of. A status moves only in `statuses.moving`.

    Whoever can read the entry at this moment may read `reason`, which is plain text.
    """
    line = event(entry, actor, kind, reason)
    line.revision = revision
    line.save()


def event(
    entry: ErrataEntry, actor: Viewer, kind: EventKind, reason: str, former: str = ""
) -> EntryEvent:
    """A line that is not saved yet."""
    return EntryEvent(
        entry=entry,
        kind=kind,
        actor=actor.user,
        is_command=actor.is_operator,
        former_status=former,
        status=entry.status,
        reason=checked_reason(reason),
        group_id=entry.sheet.group_id,
        is_private=entry.is_hidden,
    )


def checked_reason(reason: str) -> str:
    reason = reason.replace("\0", "").replace("\r\n", "\n").strip()
    if len(reason) > REASON_LENGTH:
        raise InputError(_("That is too long. Shorten it to %d characters.") % REASON_LENGTH)
    return reason
