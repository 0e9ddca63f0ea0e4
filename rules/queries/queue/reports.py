"""Reports that wait for a group."""

from django.utils.translation import gettext as _

from rules.access import Viewer
from rules.models import Report
from rules.queries.moderation.reports import open_reports
from rules.queries.queue.piles import Pile, Waiting


def reports(viewer: Viewer) -> Pile:
    return Pile("reports", _("Reports"), open_reports(viewer), "group", _report)


def _report(report: Report) -> Waiting:
    ground, kind = report.get_ground_display(), report.get_kind_display()
    return Waiting(ground, report.get_absolute_url(), kind, report.created_at)
