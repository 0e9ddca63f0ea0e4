"""Sheets with entries that a new edition or an official erratum has unsettled."""

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules.access import Viewer
from rules.models import Sheet
from rules.queries.queue.piles import Pile, Waiting
from rules.queries.triage.waiting import open_verdicts, sheets_on_moved_ground


def unsettled_sheets(viewer: Viewer) -> Pile:
    sheets = sheets_on_moved_ground(viewer).order_by("pk")
    counts = {sheet.pk: len(open_verdicts(viewer, sheet.game, sheet.pk)) for sheet in sheets}

    def show(sheet: Sheet) -> Waiting:
        count = counts[sheet.pk]
        waits = ngettext("%d entry needs a decision", "%d entries need a decision", count) % count
        url = reverse("sheet-triage", args=[sheet.game.slug, sheet.slug])
        return Waiting(sheet.title, url, f"{sheet.game.title} · {waits}")

    rows = sheets.filter(pk__in=[pk for pk, count in counts.items() if count])
    return Pile("triage", _("The official text has changed"), rows, "group", show)
