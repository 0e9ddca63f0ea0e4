"""Reporting how an entry played."""

import datetime
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from rules import access
from rules.access import Viewer
from rules.actions.notifying import Kind, editors_of, tell
from rules.errors import InputError
from rules.models import EntryRevision, ErrataEntry, PacketVersion, PlaytestReport
from rules.models.playtests import LONGEST_NOTES, MOST_GAMES, Verdict
from rules.models.turns import wait_for_turn
from rules.publishing.versions import versions_of
from rules.queries.playtests.reports import playable_revisions
from rules.queries.playtests.votes import UNDER_TRIAL

# The same report again within this time is a second tap, or a resend after a lost reply.
_RESEND = datetime.timedelta(minutes=10)


@dataclass(frozen=True, slots=True)
class Playtest:
    """What was played is the wording in `version`, or else `revision`, or else the live one."""

    games: int
    verdict: str
    notes: str = ""
    version: PacketVersion | None = None
    revision: EntryRevision | None = None


@transaction.atomic
def report_playtest(actor: Viewer, entry: ErrataEntry, playtest: Playtest) -> PlaytestReport:
    author = access.require_voice(actor, entry.sheet.group_id)
    access.require_readable_entry(actor, entry)
    if entry.status not in UNDER_TRIAL:
        raise InputError(_("This entry is no longer in use, and takes no new reports."))
    values = _findings(playtest) | _played(actor, entry, playtest) | {"author": author}
    # So that the second of two taps finds the first.
    wait_for_turn(f"playtest by {author.pk}")
    recent = PlaytestReport.objects.filter(created_at__gt=timezone.now() - _RESEND)
    if sent := recent.filter(**values).first():
        return sent
    report = PlaytestReport.objects.create(**values)
    tell(actor, Kind.PLAYTEST, report, [report.revision.author, *editors_of(entry.sheet.group_id)])
    return report


@transaction.atomic
def edit_playtest(actor: Viewer, report: PlaytestReport, playtest: Playtest) -> None:
    """It stays hidden if it was, and keeps a packet or a wording that they can no longer open."""
    entry = report.revision.entry
    access.require_playtester(actor, report)
    access.require_voice(actor, entry.sheet.group_id)
    values = _findings(playtest)
    if playtest.version != report.version or (
        playtest.version is None and playtest.revision not in (None, report.revision)
    ):
        values |= _played(actor, entry, playtest)
    unchanged = PlaytestReport.objects.filter(**values)
    changed = PlaytestReport.objects.filter(pk=report.pk).exclude(pk__in=unchanged)
    changed.update(**values, edited_at=timezone.now())


@transaction.atomic
def delete_playtest(actor: Viewer, report: PlaytestReport) -> None:
    access.require_playtester(actor, report)
    report.delete()


def _findings(playtest: Playtest) -> dict[str, Any]:
    if not 1 <= playtest.games <= MOST_GAMES:
        raise InputError(_("A report covers from 1 to %d games.") % MOST_GAMES)
    if playtest.verdict not in Verdict.values:
        raise InputError(_("Choose how it played."))
    if len(playtest.notes) > LONGEST_NOTES:
        raise InputError(_("Keep the notes to %d characters.") % LONGEST_NOTES)
    return {"games": playtest.games, "verdict": playtest.verdict, "notes": playtest.notes}


def _played(actor: Viewer, entry: ErrataEntry, playtest: Playtest) -> dict[str, Any]:
    if version := playtest.version:
        use = entry.uses.filter(version=version, version__in=versions_of(actor, version.packet))
        revision = use.values_list("revision", flat=True).first()
        if revision is None:
            raise InputError(_("That packet doesn't have this entry. Choose another, or none."))
    else:
        revision = playtest.revision.pk if playtest.revision else entry.live_revision_id
        if not playable_revisions(actor, entry).filter(pk=revision or 0).exists():
            raise InputError(_("That wording is no longer there. Choose another."))
    return {"version": version, "revision_id": revision}
