"""Attaching a change to another rule: find it, see what it would say, and confirm."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from rules.access import Viewer
from rules.actions.carrying.deciding import attach_elsewhere
from rules.actions.entries.entry_editing import rehearsal
from rules.errors import InputError
from rules.forms.base import reporting_to
from rules.models import Edition, ErrataEntry
from rules.queries.choices import Choices
from rules.queries.editions import ruleset_in_edition
from rules.queries.in_force import LiveReading
from rules.queries.triage.places import diff_with, likely_rules, rules_saying, with_text
from rules.queries.triage.reports import named_edition, sheet_report
from rules.queries.values import EntryInfo
from rules.queries.verdicts import ChangeVerdict
from rules.text.contents import Node, Source
from rules.views.lookups import editable_entry
from rules.views.parameters import typed_in
from rules.views.rulesets import game_or_404
from rules.views.triage.cases import Layout
from rules.views.triage.deciding import report_for
from rules.views.triage.sheets import asked_edition
from rules.views.writing import posted, signed_in


@signed_in
def attach(request: HttpRequest, viewer: Viewer, game: str, slug: str, change: int) -> HttpResponse:
    entry = editable_entry(viewer, game, slug)
    edition = asked_edition(request, viewer, entry.sheet.game)
    back, ruleset = report_for(request, entry, edition), ruleset_in_edition(edition)
    if (found := _open_change(viewer, entry, edition, change)) is None:
        messages.info(request, _("That has been settled or reworded since you opened the report."))
        return redirect(back)
    info, verdict = found
    # An action moves its game's counter, and the page must go on reading by the one that it has.
    reading = LiveReading(Choices(viewer, game_or_404(game), ruleset))
    layout, form = Layout(request, viewer, reading.game, edition), forms.Form(posted(request))
    tried = {}
    if form.is_valid():
        with reporting_to(form):
            node, home = _printed_rule(viewer, reading, request.POST.get("rule", ""))
            if "confirmed" in request.POST:
                attach_elsewhere(viewer, entry, home, change, node.key)
                message = _("“%(entry)s” is now attached to %(rule)s.")
                messages.success(request, message % {"entry": info.title, "rule": node.label})
                return redirect(back)
            with rehearsal():
                attach_elsewhere(viewer, entry, home, change, node.key)
                diff = diff_with(Choices(viewer, game_or_404(game), ruleset), info, node.key)
            tried = {"rule": node, "html": layout.diff(diff)}
    query = typed_in(request, "q")
    rules = rules_saying(reading, query) if query else likely_rules(reading, verdict)
    context = {
        "game": reading.game,
        "entry": info,
        "point": layout.point(verdict),
        "places": with_text(reading, rules),
        "tried": tried,
        "fields": {"edition": str(edition or ""), "next": back},
        "form": form,
        "back": back,
    }
    return render(request, "triage/attach.html", context)


def _open_change(
    viewer: Viewer, entry: ErrataEntry, edition: Edition | None, change_id: int
) -> tuple[EntryInfo, ChangeVerdict] | None:
    waiting = (
        (judged.entry, each)
        for judged in sheet_report(viewer, entry.sheet, edition).open
        for each in judged.open_changes
        if each.change_id == change_id and judged.entry.id == entry.pk
    )
    return next(waiting, None)


def _printed_rule(viewer: Viewer, reading: LiveReading, slug: str) -> tuple[Node, Edition]:
    """It may be in any of the books that are being read."""
    printed = (node for node in reading.contents.walk() if node.source is Source.PRINTED)
    node = next((each for each in printed if each.slug == slug), None)
    book = reading.book(node.book) if node else None
    edition = named_edition(viewer, reading.game, f"{book.code}:{book.edition}") if book else None
    if node is None or edition is None:
        raise InputError(_("This edition has no such rule. Choose another."))
    return node, edition
