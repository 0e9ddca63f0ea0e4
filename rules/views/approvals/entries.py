"""An entry's status, its timeline, and the review of its wording."""

import datetime
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from rules import access
from rules.access import Viewer
from rules.actions.allowances import Allowance
from rules.actions.entries.history import make_live, set_aside
from rules.actions.entries.reviews import review_wording
from rules.actions.sheets.part_editing import Move, move_entry
from rules.forms.approvals import DecisionForm, ReviewForm, StatusForm
from rules.forms.base import reporting_to
from rules.models import EntryRevision, ErrataEntry
from rules.models.approvals import IN_FORCE, Verdict
from rules.queries.approvals import reviews_of, tally_of, wording_under_review
from rules.queries.history import differences, visible_revisions
from rules.queries.timeline import timeline_of
from rules.queries.vocabulary import word
from rules.queries.wordings import draft_wording, live_wording
from rules.text.entries import Status
from rules.views.lookups import editable_entry, visible_entry
from rules.views.requests import viewer_of
from rules.views.throttling import spend_or_refuse
from rules.views.writing import posted, signed_in

_PER_PAGE = 50
_REVIEWS = Allowance("reviews", 300, datetime.timedelta(hours=1))


@require_safe
def timeline(request: HttpRequest, game: str, slug: str) -> HttpResponse:
    viewer = viewer_of(request)
    entry = visible_entry(viewer, game, slug)
    page = Paginator(timeline_of(viewer, entry), _PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "approvals/timeline.html", {"entry": entry, "page": page})


@signed_in
def status(request: HttpRequest, viewer: Viewer, game: str, slug: str) -> HttpResponse:
    entry = editable_entry(viewer, game, slug)
    form = StatusForm(posted(request), entry)
    if form.is_valid():
        with reporting_to(form):
            move_entry(viewer, entry, form.move())
            messages.success(request, _("Its status is now “%s”.") % word(entry.status))
            return redirect(entry)
    # A refused move leaves its status on the object, though not in the database.
    entry = editable_entry(viewer, game, slug)
    form.catch_up(entry)
    return render(request, "approvals/status.html", {"entry": entry, "form": form})


@signed_in
def review(request: HttpRequest, viewer: Viewer, game: str, slug: str) -> HttpResponse:
    entry, do = editable_entry(viewer, game, slug), request.POST.get("do", "")
    reviewing = ReviewForm(request.POST if do in Verdict.values else None, auto_id="review_%s")
    deciding = DecisionForm(request.POST if do in ("accept", "set-aside") else None)
    if reviewing.is_valid():
        with reporting_to(reviewing):
            spend_or_refuse(request, _REVIEWS)
            read = _revision(viewer, entry, reviewing.cleaned_data["revision"])
            review_wording(viewer, read, Verdict(do), reviewing.cleaned_data["note"])
            messages.success(request, _("Your review is saved."))
            return redirect("entry-review", game, slug)
    if deciding.is_valid():
        with reporting_to(deciding):
            read = _revision(viewer, entry, deciding.cleaned_data["revision"])
            messages.success(request, _decide(viewer, read, do, deciding.cleaned_data["reason"]))
            return redirect(entry)
    entry = editable_entry(viewer, game, slug)
    context = {"entry": entry, "reviewing": reviewing, "deciding": deciding}
    return render(request, "approvals/review.html", context | _under_review(viewer, entry))


def _revision(viewer: Viewer, entry: ErrataEntry, number: int) -> EntryRevision:
    return get_object_or_404(visible_revisions(viewer, entry), number=number)


def _decide(viewer: Viewer, revision: EntryRevision, do: str, reason: str) -> str:
    entry = revision.entry
    if do == "set-aside":
        set_aside(viewer, revision, reason)
        return _("Set aside. You can still restore it from the entry's history.")
    if entry.status in IN_FORCE:
        make_live(viewer, revision, reason)
        return _("That edit is now live.")
    move_entry(viewer, entry, Move(Status.ACCEPTED, entry.status, revision.pk, reason))
    return _("Accepted.")


def _under_review(viewer: Viewer, entry: ErrataEntry) -> dict[str, Any]:
    revision = wording_under_review(viewer, entry)
    if revision is None or not access.needs_approvals(viewer, entry.sheet.group):
        return {}
    is_edit = revision != entry.live_revision
    before = live_wording(entry) if is_edit else None
    reviews = list(reviews_of(viewer, revision))
    return {
        "revision": revision,
        "is_edit": is_edit,
        "differences": differences(before, draft_wording(revision)),
        "tally": tally_of(revision.pk),
        "reviews": reviews,
        "has_reviewed": any(each.reviewer == viewer.user for each in reviews),
        "may_review": access.may_review(viewer, entry.sheet.group_id, revision.author_id),
    }
