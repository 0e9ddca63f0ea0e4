"""What waits for moderators, and what they have done: a group's, or with no slug the site's."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from rules import access
from rules.access import Viewer
from rules.actions.moderation.reports import decide_report
from rules.forms.base import reporting_to
from rules.forms.moderation import DecisionForm
from rules.models import Group, Report
from rules.queries.moderation import reports
from rules.views.writing import posted, signed_in

_PER_PAGE = 30


@require_safe
@signed_in
def waiting(request: HttpRequest, viewer: Viewer, slug: str = "") -> HttpResponse:
    group = _moderated_group(viewer, slug)
    page = Paginator(reports.open_reports(viewer, group), _PER_PAGE).get_page(
        request.GET.get("page")
    )
    barred = reports.blocks_of(viewer, group) if group else reports.suspensions(viewer)
    context = {
        "group": group,
        "page": page,
        "reports": reports.shown_reports(viewer, page),
        "barred": Paginator(barred, _PER_PAGE).get_page(request.GET.get("people")),
    }
    return render(request, "moderation/waiting.html", context)


@require_safe
@signed_in
def log(request: HttpRequest, viewer: Viewer, slug: str = "") -> HttpResponse:
    group = _moderated_group(viewer, slug)
    page = Paginator(reports.log_for(viewer, group), _PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "group": group,
        "page": page,
        "lines": reports.shown_lines(viewer, page),
        "desk_url": _desk_url(group),
    }
    return render(request, "moderation/log.html", context)


@signed_in
def report(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    found: Report = get_object_or_404(reports.reports_for(viewer), pk=number)
    desk_url = _desk_url(None if viewer.is_administrator else found.group)
    form = DecisionForm(posted(request))
    if form.is_valid():
        with reporting_to(form):
            decide_report(viewer, found, **form.cleaned_data)
            messages.success(request, _("Your decision is in the moderation log."))
            return redirect(desk_url)
        found.refresh_from_db()
    context = {
        "form": form,
        "report": found,
        "shown": reports.shown_reports(viewer, [found])[0],
        "lines": reports.shown_lines(viewer, reports.log_for(viewer).filter(report=found)),
        "desk_url": desk_url,
    }
    return render(request, "moderation/report.html", context)


def _moderated_group(viewer: Viewer, slug: str) -> Group | None:
    if not slug:
        access.require_administrator(viewer)
        return None
    group = get_object_or_404(Group, slug=slug)
    access.require_moderator(viewer, group.pk)
    return group


def _desk_url(group: Group | None) -> str:
    return reverse("group-moderation", args=[group.slug]) if group else reverse("site-moderation")
