"""The administrators' pages. A group's editors read those about their own work."""

import re

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from rules import access
from rules.access import Viewer
from rules.actions.takedowns.deciding import lift, take_down
from rules.forms.base import reporting_to
from rules.forms.takedowns import LiftForm, LinkForm, TakedownForm
from rules.models import Edition, Packet
from rules.publishing.codes import code_in
from rules.publishing.frozen import FrozenReading
from rules.publishing.versions import find_version
from rules.queries.takedowns.copies import Copies, copies_of
from rules.queries.takedowns.finding import copies_shown, takedown_of, takedowns_for, target_for
from rules.queries.takedowns.targets import Target, find_target, is_known
from rules.views.writing import signed_in

_ON_A_PAGE = 20
_PICTURE = re.compile(r"/pictures/([0-9a-f]{64})")
_FORM_METHODS = ["GET", "HEAD", "POST"]


@require_safe
@signed_in
def listing(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = LinkForm(request.GET if "link" in request.GET else None)
    if viewer.is_administrator and form.is_valid():
        link = form.cleaned_data["link"]
        picture = _PICTURE.search(link)
        kind, key = ("picture", picture[1]) if picture else ("packet", code_in(link))
        if find_target(viewer, kind, key):
            return redirect("takedown-new", kind, key)
        form.add_error("link", _("That isn't the link of a picture or a packet that you can see."))
    page = Paginator(takedowns_for(viewer), _ON_A_PAGE).get_page(request.GET.get("page"))
    rows = [(takedown, target_for(viewer, takedown)) for takedown in page]
    context = {"page": page, "rows": rows, "form": form if viewer.is_administrator else None}
    return render(request, "takedowns/list.html", context)


@require_http_methods(_FORM_METHODS)
@signed_in
def new(request: HttpRequest, viewer: Viewer, kind: str, key: str) -> HttpResponse:
    access.require_administrator(viewer)
    if (target := find_target(viewer, kind, key)) is None:
        raise Http404
    thing = target.thing
    if request.method != "POST" and (existing := takedown_of(thing)):
        return redirect(existing)
    form = TakedownForm(request.POST or None, kind)
    if form.is_valid():
        asked = form.cleaned_data
        chosen = thing.book if isinstance(thing, Edition) and asked["whole_book"] else thing
        with reporting_to(form):
            with_copies = asked.get("with_copies", False)
            takedown = take_down(viewer, chosen, asked["reason"], with_copies=with_copies)
            messages.success(request, _("Taken down."))
            return redirect(takedown)
    copies = copies_of(thing) if is_known(viewer, thing) else Copies()
    context = {
        "form": form,
        "target": target,
        "copies": copies_shown(viewer, copies.sheets, copies.entries),
        "held": _held_by(viewer, target),
    }
    return render(request, "takedowns/new.html", context)


def _held_by(viewer: Viewer, target: Target) -> list[tuple[str, int, str]]:
    """A packet's books and sheets, which may have no page of their own any more."""
    if not isinstance(target.thing, Packet):
        return []
    if (version := find_version(viewer, target.thing.code)) is None:
        return []
    event = FrozenReading(version).snapshot
    return [
        *(("book", book.id, book.title) for book in event.books if book.edition_id),
        *(("sheet", sheet.id, sheet.title) for sheet in event.sheets),
    ]


@require_http_methods(_FORM_METHODS)
@signed_in
def detail(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    takedown = get_object_or_404(takedowns_for(viewer), pk=number)
    if request.method == "POST":
        access.require_administrator(viewer)
    form = LiftForm(request.POST or None)
    if form.is_valid():
        with reporting_to(form):
            lift(viewer, takedown, form.cleaned_data["reason"])
            messages.success(request, _("Put back, just as it was."))
            return redirect("takedowns")
    sheets = set(takedown.sheets.exclude(pk=takedown.sheet_id or 0).values_list("pk", flat=True))
    entries = set(takedown.entries.values_list("pk", flat=True))
    context = {
        "takedown": takedown,
        "target": target_for(viewer, takedown),
        "copies": copies_shown(viewer, sheets, entries),
        "form": form if viewer.is_administrator else None,
    }
    return render(request, "takedowns/takedown.html", context)
