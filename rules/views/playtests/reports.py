"""An entry's playtest reports, and the packets that use it."""

import datetime

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from rules import access
from rules.access import Viewer
from rules.actions.allowances import Allowance
from rules.actions.playtests.reports import delete_playtest, edit_playtest, report_playtest
from rules.forms.base import reporting_to
from rules.forms.playtests import PlaytestForm
from rules.models import ErrataEntry, PlaytestReport
from rules.publishing.uses import public_uses
from rules.queries.playtests.reports import findings_on, visible_playtests
from rules.queries.playtests.votes import UNDER_TRIAL
from rules.views.lookups import visible_entry
from rules.views.requests import viewer_of
from rules.views.throttling import limited
from rules.views.writing import posted, signed_in

# A refused form counts too, or its box for a packet's code would be a way to guess one.
REPORTS = Allowance("playtest", 40, datetime.timedelta(minutes=30))
_ON_A_PAGE = 30


@require_safe
def reports(request: HttpRequest, game: str, slug: str) -> HttpResponse:
    viewer = viewer_of(request)
    entry = visible_entry(viewer, game, slug)
    listed = visible_playtests(viewer).filter(revision__entry=entry)
    context = {
        "entry": entry,
        "findings": findings_on(viewer, entry),
        "page": Paginator(listed, _ON_A_PAGE).get_page(request.GET.get("page")),
        "takes_reports": entry.status in UNDER_TRIAL,
    }
    return render(request, "playtests/reports.html", context)


@require_safe
def packets(request: HttpRequest, game: str, slug: str) -> HttpResponse:
    entry = visible_entry(viewer_of(request), game, slug)
    page = Paginator(public_uses(entry), _ON_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "playtests/packets.html", {"entry": entry, "page": page})


@require_safe
def report(request: HttpRequest, number: int) -> HttpResponse:
    """A lasting link: it leads to whichever page of the list the report is on today."""
    viewer = viewer_of(request)
    entry = _visible_report(viewer, number).revision.entry
    newer = visible_playtests(viewer).filter(revision__entry=entry, pk__gt=number).count()
    page = f"?page={newer // _ON_A_PAGE + 1}" if newer >= _ON_A_PAGE else ""
    listing = reverse("entry-playtests", args=[entry.sheet.game.slug, entry.slug])
    return redirect(f"{listing}{page}#playtest-{number}")


@signed_in
@limited(REPORTS)
def new(request: HttpRequest, viewer: Viewer, game: str, slug: str) -> HttpResponse:
    entry = visible_entry(viewer, game, slug)
    access.require_voice(viewer, entry.sheet.group_id)
    form = PlaytestForm(posted(request), viewer, entry)
    if form.is_valid():
        with reporting_to(form):
            saved = report_playtest(viewer, entry, form.playtest())
            messages.success(request, _("Thank you. Your report is in."))
            return redirect(saved)
    return _form_page(request, entry, form)


@signed_in
@limited(REPORTS)
def edit(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    found = _visible_report(viewer, number)
    access.require_playtester(viewer, found)
    form = PlaytestForm(posted(request), viewer, found.revision.entry, found)
    if form.is_valid():
        with reporting_to(form):
            edit_playtest(viewer, found, form.playtest())
            messages.success(request, _("Saved."))
            return redirect(found)
    return _form_page(request, found.revision.entry, form, found)


@signed_in
def delete(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    found = _visible_report(viewer, number)
    access.require_playtester(viewer, found)
    entry = found.revision.entry
    if request.method != "POST":
        return render(request, "playtests/delete.html", {"entry": entry, "report": found})
    delete_playtest(viewer, found)
    messages.success(request, _("Your report is deleted."))
    return redirect(entry)


def _visible_report(viewer: Viewer, number: int) -> PlaytestReport:
    related = ("revision__entry__sheet__game", "revision__entry__live_revision")
    return get_object_or_404(visible_playtests(viewer).select_related(*related), pk=number)


def _form_page(
    request: HttpRequest, entry: ErrataEntry, form: PlaytestForm, own: PlaytestReport | None = None
) -> HttpResponse:
    return render(request, "playtests/form.html", {"entry": entry, "form": form, "report": own})
