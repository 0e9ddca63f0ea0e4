"""The report's buttons. Each returns to the report that it was pressed on."""

import re

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from rules import access
from rules.access import Viewer
from rules.actions.carrying.deciding import dismiss_flag, keep_ours, take_theirs, undo_decision
from rules.actions.entries.triage import confirm_all
from rules.errors import InputError
from rules.models import Edition, ErrataEntry
from rules.queries.authoring.sheet_outline import title_of
from rules.views.lookups import editable_entry
from rules.views.requests import way_back
from rules.views.rulesets import game_or_404
from rules.views.triage.cases import report_url
from rules.views.triage.sheets import asked_edition
from rules.views.writing import signed_in

_DECISIONS = {
    "keep": (keep_ours, gettext_lazy("“%s” now applies over the new wording.")),
    "take": (take_theirs, gettext_lazy("“%s” gives way to the official text.")),
    "dismiss": (dismiss_flag, gettext_lazy("“%s” stays as it is.")),
    "undo": (undo_decision, gettext_lazy("The decision about “%s” is undone.")),
}


@signed_in
def decide(request: HttpRequest, viewer: Viewer, game: str, slug: str, change: int) -> HttpResponse:
    entry = editable_entry(viewer, game, slug)
    edition = asked_edition(request, viewer, entry.sheet.game)
    if decision := _DECISIONS.get(request.POST.get("do", "")):
        act, outcome = decision
        try:
            act(viewer, entry, edition, change)
            messages.success(request, outcome % title_of(entry))
        except InputError as error:
            messages.error(request, str(error))
    return redirect(report_for(request, entry, edition))


@signed_in
def confirm(request: HttpRequest, viewer: Viewer, game: str) -> HttpResponse:
    """It names the wordings that were on the page, so an entry reworded since isn't retired."""
    found = game_or_404(game)
    edition = asked_edition(request, viewer, found)
    seen = set(re.findall(r"\b[0-9]{1,18}\b", request.POST.get("revisions", "")))
    readable = ErrataEntry.objects.filter(access.readable_entries(viewer), sheet__game=found)
    entries = list(
        readable.filter(live_revision__in=seen).select_related("sheet__game").order_by("pk")
    )
    try:
        if len(entries) < len(seen):
            raise InputError(_("An entry has changed since you opened the report. Read it again."))
        confirm_all(viewer, entries, edition)
    except InputError as error:
        messages.error(request, str(error))
    else:
        message = ngettext(
            "%d entry is retired as now official.",
            "%d entries are retired as now official.",
            len(entries),
        )
        if entries:
            messages.success(request, message % len(entries))
    if entries:
        return redirect(report_for(request, entries[0], edition))
    return redirect(way_back(request.GET) or found)


def report_for(request: HttpRequest, entry: ErrataEntry, edition: Edition | None) -> str:
    return way_back(request.GET) or report_url(entry.sheet.game.slug, entry.sheet.slug, edition)
