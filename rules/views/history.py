"""An entry's history, and choosing its live wording."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from rules import access
from rules.access import Viewer
from rules.actions.entries.history import make_live, restore_revision, set_aside
from rules.actions.entries.statuses import must_wait
from rules.errors import InputError
from rules.models import EntryRevision
from rules.queries.history import (
    Difference,
    Moment,
    Standing,
    differences,
    history_of,
    visible_revisions,
)
from rules.queries.wordings import draft_wording
from rules.views.lookups import editable_entry, visible_entry
from rules.views.requests import viewer_of
from rules.views.writing import signed_in

_PER_PAGE = 20
_HELD = _("That wording is pending. Readers keep the present one until it is approved.")
_DECISIONS: dict[str, tuple[Callable[[Viewer, EntryRevision], object], Any]] = {
    "restore": (restore_revision, _("Restored. That wording is live again.")),
    "make-live": (make_live, _("That edit is now live.")),
    "set-aside": (set_aside, _("Set aside. You can still restore it from here.")),
}


@require_safe
def history(request: HttpRequest, game: str, slug: str) -> HttpResponse:
    viewer = viewer_of(request)
    entry = visible_entry(viewer, game, slug)
    moments = history_of(viewer, entry)
    page = Paginator(moments, _PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "entry": entry,
        "page": page,
        "moments": [(moment, _differences(moment)) for moment in page],
        "pending_count": sum(moment.standing is Standing.PENDING for moment in moments),
        "may_edit": access.may_edit(viewer, entry.sheet.group_id),
    }
    return render(request, "history/history.html", context)


def _differences(moment: Moment) -> list[Difference]:
    before = draft_wording(moment.before) if moment.before else None
    return differences(before, draft_wording(moment.revision))


@signed_in
def decide(request: HttpRequest, viewer: Viewer, game: str, slug: str, number: int) -> HttpResponse:
    entry = editable_entry(viewer, game, slug)
    revision = get_object_or_404(visible_revisions(viewer, entry), number=number)
    if decision := _DECISIONS.get(request.POST.get("do", "")):
        action, done = decision
        try:
            action(viewer, revision)
        except InputError as error:
            messages.error(request, str(error))
        else:
            is_held = action is restore_revision and must_wait(viewer, entry)
            messages.success(request, _HELD if is_held else done)
    return redirect("entry-history", game, slug)
