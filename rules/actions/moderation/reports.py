"""Sending a report, and deciding on one."""

from dataclasses import asdict, dataclass

from django.db import transaction
from django.db.models import Model
from django.utils.translation import gettext as _

from rules import access
from rules.access import PUBLIC, Viewer
from rules.actions.moderation.log import log
from rules.actions.notifying import Kind as News
from rules.actions.notifying import editors_of, tell
from rules.errors import InputError
from rules.models import Report
from rules.models.moderation import Act, Ground, Kind, Outcome
from rules.models.turns import wait_for_turn
from rules.queries.moderation.subjects import Subject, subject_for

_ACTS = {
    Outcome.RESOLVED: Act.RESOLVED,
    Outcome.DISMISSED: Act.DISMISSED,
    Outcome.OPEN: Act.REOPENED,
}


@dataclass(frozen=True)
class Claim:
    claimant: str
    holder: str
    email: str
    address: str
    work: str
    details: str


@transaction.atomic
def send_report(
    actor: Viewer, thing: Model, ground: Ground, details: str, *, past_the_group: bool = False
) -> Report:
    access.require_voice(actor, None)
    subject = _visible(actor, thing)
    group_id = None if past_the_group else group_to_tell(actor, subject)
    return _file(actor, subject, group_id=group_id, ground=ground, details=details)


@transaction.atomic
def claim_copyright(actor: Viewer, thing: Model, claim: Claim) -> Report:
    """It needs no account, and only the administrators read it."""
    return _file(actor, _visible(actor, thing), ground=Ground.COPYRIGHT, **asdict(claim))


def group_to_tell(actor: Viewer, subject: Subject) -> int | None:
    """A group doesn't judge itself or its editors, nor hear from somebody whom it has blocked."""
    group_id, author = subject.group_id, subject.author
    if subject.kind == Kind.GROUP or not access.may_speak(actor, group_id):
        return None
    return None if author and access.may_edit(Viewer.of(author), group_id) else group_id


@transaction.atomic
def decide_report(actor: Viewer, report: Report, outcome: Outcome, reason: str) -> None:
    """Resolves or dismisses an open report, or opens a decided one again."""
    access.require_moderator(actor, report.group_id)
    row = Report.objects.filter(pk=report.pk)
    is_reopening = outcome == Outcome.OPEN
    ready = row.exclude(outcome=outcome) if is_reopening else row.filter(outcome=Outcome.OPEN)
    if not ready.update(outcome=outcome):
        raise InputError(_("Somebody has just decided on this report. See what they did, below."))
    log(actor, _ACTS[outcome], report, reason, report.group_id)


def _visible(actor: Viewer, thing: Model) -> Subject:
    if (subject := subject_for(actor, thing)) is None:
        raise InputError(_("That is no longer here, so there is nothing to report."))
    return subject


def _file(actor: Viewer, subject: Subject, **said: object) -> Report:
    """Sending the same words twice makes one report."""
    said |= {"kind": subject.kind, "key": str(subject.thing.pk), "reporter": actor.user}
    wait_for_turn(f"report of {subject.kind} {subject.thing.pk}")
    report = Report.objects.filter(outcome=Outcome.OPEN, **said).first()
    report = report or Report.objects.create(**said)
    moderators = {*editors_of(None), *editors_of(report.group_id)} - {actor.user}
    # In nobody's name: a notice shows its actor.
    tell(PUBLIC, News.REPORTED, report, moderators)
    return report
