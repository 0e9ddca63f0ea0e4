"""The report's buttons. Each returns to the report that it was pressed on."""

import re

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from rules import access
from rules.access import Viewer
from rules.actions.carrying.deciding import attach_elsewhere, dismiss_flag, keep_ours, take_theirs
from rules.actions.triage import confirm_all
from rules.errors import InputError
from rules.forms.base import reporting_to
from rules.models import Edition, ErrataEntry
from rules.queries.choices import Choices
from rules.queries.in_force import LiveReading
from rules.queries.triage.places import likely_rules, rules_saying, with_text
from rules.queries.triage.reports import named_edition, sheet_report
from rules.text.contents import Source
from rules.views.lookups import editable_entry
from rules.views.managing.pages import posted
from rules.views.pages import LONGEST_QUERY
from rules.views.requests import way_back
from rules.views.rulesets import game_or_404
from rules.views.triage.cases import Layout, report_url, ruleset_in_edition
from rules.views.triage.sheets import asked_edition
from rules.views.writing import signed_in

_DECISIONS = {
    "keep": (keep_ours, gettext_lazy("“%s” now applies over the new wording.")),
    "take": (take_theirs, gettext_lazy("“%s” gives way to the official text.")),
    "dismiss": (dismiss_flag, gettext_lazy("“%s” stays as it is.")),
}


@signed_in
def decide(request: HttpRequest, viewer: Viewer, game: str, slug: str, change: int) -> HttpResponse:
    entry = editable_entry(viewer, game, slug)
    edition = asked_edition(request, viewer, entry.sheet.game)
    if decision := _DECISIONS.get(request.POST.get("do", "")):
        act, outcome = decision
        try:
            act(viewer, entry, edition, change)
            messages.success(request, outcome % _title(entry))
        except InputError as error:
            messages.error(request, str(error))
    return redirect(_back(request, entry, edition))


@signed_in
def confirm(request: HttpRequest, viewer: Viewer, game: str) -> HttpResponse:
    """It names the wordings that were on the page, so an entry reworded since isn't retired."""
    found = game_or_404(game)
    edition = asked_edition(request, viewer, found)
    seen = set(re.findall(r"\b[0-9]{1,18}\b", request.POST.get("revisions", "")))
    readable = ErrataEntry.objects.filter(access.readable_entries(viewer), sheet__game=found)
    entries = list(readable.filter(live_revision__in=seen).select_related("sheet__game"))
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
        return redirect(_back(request, entries[0], edition))
    return redirect(way_back(request.GET) or found)


@signed_in
def attach(request: HttpRequest, viewer: Viewer, game: str, slug: str, change: int) -> HttpResponse:
    entry = editable_entry(viewer, game, slug)
    sheet = entry.sheet
    edition = asked_edition(request, viewer, sheet.game)
    back = _back(request, entry, edition)
    waiting = (
        (judged.entry, each)
        for judged in sheet_report(viewer, sheet, edition).open
        for each in judged.open_changes
        if each.change_id == change and judged.entry.id == entry.pk
    )
    if (found := next(waiting, None)) is None:
        messages.info(request, _("That has been settled or reworded since you opened the report."))
        return redirect(back)
    info, verdict = found
    reading = LiveReading(Choices(viewer, sheet.game, ruleset_in_edition(edition)))
    form = forms.Form(posted(request))
    if form.is_valid():
        with reporting_to(form):
            name = _attach(viewer, entry, change, reading, request.POST.get("rule", ""))
            message = _("“%(entry)s” is now attached to %(rule)s.")
            messages.success(request, message % {"entry": info.title, "rule": name})
            return redirect(back)
    query = "".join(filter(str.isprintable, request.GET.get("q", "")[:LONGEST_QUERY])).strip()
    rules = rules_saying(reading, query) if query else likely_rules(reading, verdict)
    context = {
        "game": sheet.game,
        "entry": info,
        "point": Layout(request, viewer, sheet.game, edition).point(verdict),
        "places": with_text(reading, rules),
        "fields": {"edition": str(edition or ""), "next": back},
        "form": form,
        "back": back,
    }
    return render(request, "triage/attach.html", context)


def _attach(
    viewer: Viewer, entry: ErrataEntry, change: int, reading: LiveReading, slug: str
) -> str:
    """Returns the name of the rule, which may be in any of the books being read."""
    printed = (node for node in reading.contents.walk() if node.source is Source.PRINTED)
    node = next((each for each in printed if each.slug == slug), None)
    if node is None or (book := reading.book(node.book)) is None:
        raise InputError(_("This edition has no such rule. Choose another."))
    if (edition := named_edition(viewer, reading.game, f"{book.code}:{book.edition}")) is None:
        raise Http404
    attach_elsewhere(viewer, entry, edition, change, node.key)
    return node.label


def _back(request: HttpRequest, entry: ErrataEntry, edition: Edition | None) -> str:
    return way_back(request.GET) or report_url(entry.sheet.game.slug, entry.sheet.slug, edition)


def _title(entry: ErrataEntry) -> str:
    assert entry.live_revision
    return entry.live_revision.title
