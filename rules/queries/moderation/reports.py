"""Reports and the log, as a moderator may read them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from rules import access
from rules.access import Viewer
from rules.models import Group, GroupBlock, ModerationLog, Report, Suspension, User
from rules.models.moderation import Outcome
from rules.queries.moderation.subjects import Subject, subjects_of


@dataclass(frozen=True)
class ShownReport:
    """With no `subject`, it is gone or hidden from them, and so is what was said about it.

    The exception is a report for the administrators alone: its sender wrote it for them to read.
    """

    report: Report
    subject: Subject | None
    details: str
    reporter: User | None


@dataclass(frozen=True)
class ShownLine:
    line: ModerationLog
    subject: Subject | None
    reason: str


def reports_for(viewer: Viewer, group: Group | None = None) -> QuerySet[Report]:
    reports = Report.objects.filter(access.moderated(viewer)).select_related("group", "reporter")
    return (reports.filter(group=group) if group else reports).order_by("pk")


def open_reports(viewer: Viewer, group: Group | None = None) -> QuerySet[Report]:
    return reports_for(viewer, group).filter(outcome=Outcome.OPEN)


def shown_reports(viewer: Viewer, reports: Iterable[Report]) -> list[ShownReport]:
    reports = list(reports)
    subjects = subjects_of(viewer, reports)
    return [_shown(viewer, each, subjects.get((each.kind, each.key))) for each in reports]


def _shown(viewer: Viewer, report: Report, subject: Subject | None) -> ShownReport:
    details = report.details if subject or report.group_id is None else ""
    is_named = subject and access.may_know_reporter(viewer, subject.group_id, subject.author)
    return ShownReport(report, subject, details, report.reporter if is_named else None)


def log_for(viewer: Viewer, group: Group | None = None) -> QuerySet[ModerationLog]:
    lines = ModerationLog.objects.filter(access.moderated(viewer)).select_related("actor", "group")
    return (lines.filter(group=group) if group else lines).order_by("-pk")


def shown_lines(viewer: Viewer, lines: Iterable[ModerationLog]) -> list[ShownLine]:
    """A group's reasons can quote its private text, which administrators don't read."""
    lines = list(lines)
    subjects, shown = subjects_of(viewer, lines), []
    for line in lines:
        subject = subjects.get((line.kind, line.key))
        is_legible = subject or line.by_administrator or access.may_edit(viewer, line.group_id)
        shown.append(ShownLine(line, subject, line.reason if is_legible else ""))
    return shown


def blocks_of(viewer: Viewer, group: Group) -> QuerySet[GroupBlock]:
    blocks = group.blocks.filter(access.moderated(viewer))
    return blocks.select_related("person").order_by("-pk")


def suspensions(viewer: Viewer) -> QuerySet[Suspension]:
    access.require_administrator(viewer)
    return Suspension.objects.select_related("person").order_by("-pk")


def moderation_data(user: User) -> dict[str, Any]:
    """For "download your data": the reports that they sent, and who has blocked them."""
    sent = Report.objects.filter(reporter=user).order_by("pk")
    claim = ("claimant", "holder", "email", "address", "work")
    return {
        "reports": list(sent.values("kind", "ground", "details", *claim, "outcome", "created_at")),
        "blocked_by": [
            {"group": block.group.slug, "reason": block.reason, "since": block.created_at}
            for block in user.blocks.select_related("group").order_by("pk")
        ],
    }
