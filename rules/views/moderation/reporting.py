"""Sending a report."""

import datetime
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from rules.access import PUBLIC, Viewer
from rules.actions.allowances import Allowance
from rules.actions.moderation.reports import claim_copyright, group_to_tell, send_report
from rules.forms.base import reporting_to
from rules.forms.moderation import ClaimForm, ReportForm
from rules.models import Group
from rules.models.moderation import Kind
from rules.queries.moderation.related import pictures_in, related_subjects
from rules.queries.moderation.subjects import Subject
from rules.views.moderation.lookups import visible_subject
from rules.views.requests import viewer_of
from rules.views.throttling import spend_or_refuse
from rules.views.writing import posted, signed_in

REPORTS = Allowance("reports", 30, datetime.timedelta(hours=1))


def new(request: HttpRequest, kind: str, key: str) -> HttpResponse:
    """A visitor gets this far too: the page leads on to a copyright claim."""
    if request.method == "POST" or request.user.is_authenticated:
        return _new(request, kind, key)
    return _page(request, PUBLIC, visible_subject(PUBLIC, kind, key), {})


@signed_in
def _new(request: HttpRequest, viewer: Viewer, kind: str, key: str) -> HttpResponse:
    subject = visible_subject(viewer, kind, key)
    group = Group.objects.filter(pk=group_to_tell(viewer, subject) or 0).first()
    form = ReportForm(posted(request), reaches_a_group=group is not None)
    if form.is_valid():
        with reporting_to(form):
            spend_or_refuse(request, REPORTS)
            send_report(viewer, subject.thing, **form.cleaned_data)
            messages.success(request, _("Thank you. Your report has been sent."))
            return redirect("report-sent", kind, key)
    return _page(request, viewer, subject, {"form": form, "group": group})


def claim(request: HttpRequest, kind: str, key: str) -> HttpResponse:
    viewer = viewer_of(request)
    subject, form = visible_subject(viewer, kind, key), ClaimForm(posted(request))
    if form.is_valid():
        with reporting_to(form):
            spend_or_refuse(request, REPORTS)
            report = claim_copyright(viewer, subject.thing, form.claim())
            messages.success(request, _("Your claim has been sent. It is number %d.") % report.pk)
            return redirect("report-sent", kind, key)
    return render(request, "moderation/claim.html", {"form": form, "subject": subject})


def sent(request: HttpRequest, kind: str, key: str) -> HttpResponse:
    """A page of its own, since a picture or a packet's cached page can't show a message."""
    subject = visible_subject(viewer_of(request), kind, key)
    context = {"back": subject.url if subject.kind != Kind.PICTURE else ""}
    return render(request, "moderation/sent.html", context)


def _page(
    request: HttpRequest, viewer: Viewer, subject: Subject, context: dict[str, Any]
) -> HttpResponse:
    context |= {
        "subject": subject,
        "related": related_subjects(viewer, subject),
        "pictures": pictures_in(viewer, subject),
    }
    return render(request, "moderation/new.html", context)
