"""Pasting a post, and what concerns the whole of its draft."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from rules.access import Viewer
from rules.actions.imports.drafts import confirm_import, discard_import, start_import
from rules.actions.imports.reviewing import review_of
from rules.forms.base import reporting_to
from rules.forms.imports.corrections import Reviewing
from rules.forms.imports.posts import ConfirmForm, PostForm
from rules.models import SheetImport
from rules.queries.authoring.imports import editable_imports, games_theirs_first
from rules.views.imports.rows import made_so_far, rows_of
from rules.views.limits import STARTING
from rules.views.lookups import editable_sheet
from rules.views.rulesets import game_or_404
from rules.views.throttling import limited
from rules.views.writing import posted, signed_in

ROWS_A_PAGE = 40


def draft_view(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Passes the viewer and their draft. One that has been confirmed leads to its sheet."""

    @signed_in
    @wraps(view)
    def wrapper(
        request: HttpRequest, viewer: Viewer, /, game: str, number: int, **parts: str
    ) -> HttpResponse:
        draft = get_object_or_404(editable_imports(viewer), game__slug=game, pk=number)
        if draft.confirmed_at and draft.sheet:
            return redirect(draft.sheet)
        return view(request, viewer, draft, **parts)

    return wrapper


def reviewing(viewer: Viewer, draft: SheetImport) -> Reviewing:
    return Reviewing(viewer, draft, review_of(viewer, draft))


def page(request: HttpRequest, at: Reviewing, name: str, **context: Any) -> HttpResponse:
    shared = {"draft": at.draft, "game": at.draft.game, "review": at.review, "books": at.books}
    return render(request, f"imports/{name}.html", shared | context)


@require_safe
@signed_in
def choose_game(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return render(request, "imports/games.html", {"games": games_theirs_first(viewer)})


@signed_in
@limited(STARTING)
def new(request: HttpRequest, viewer: Viewer, game: str, slug: str = "") -> HttpResponse:
    found, sheet = game_or_404(game), editable_sheet(viewer, game, slug) if slug else None
    form = PostForm(posted(request), request.FILES or None, viewer=viewer, game=found, sheet=sheet)
    if form.is_valid():
        with reporting_to(form), transaction.atomic():
            actor, owner = form.acting_owner()
            draft = start_import(actor, found, owner, form.post, form.reading)
            messages.success(request, _("Your draft is saved."))
            return redirect(draft)
    context = {
        "heading": _("Paste its next version") if sheet else _("Paste a post or upload errata"),
        "submit": _("Review it"),
    }
    context_of_page = {"form": form, "game": found, "sheet": sheet, "back": sheet or found}
    return render(request, "imports/new.html", context | context_of_page)


@require_safe
@draft_view
def review(request: HttpRequest, viewer: Viewer, draft: SheetImport) -> HttpResponse:
    """`at` is the key of the row that was last corrected, whose page is then shown."""
    at = reviewing(viewer, draft)
    rows, key = rows_of(at), request.GET.get("at")
    place = next((index for index, row in enumerate(rows) if row.key == key), 0)
    number = request.GET.get("page", place // ROWS_A_PAGE + 1)
    return page(
        request,
        at,
        "review",
        rows=Paginator(rows, ROWS_A_PAGE).get_page(number),
        current=key,
        made=made_so_far(at),
    )


@draft_view
def confirm(request: HttpRequest, viewer: Viewer, draft: SheetImport) -> HttpResponse:
    at, data = reviewing(viewer, draft), posted(request)
    form = forms.Form(data) if draft.sheet else ConfirmForm(data, viewer, draft, at.review.sheet)
    if form.is_valid():
        with reporting_to(form):
            details = form.details() if isinstance(form, ConfirmForm) else None
            private = form.cleaned_data.get("private", False)
            sheet = confirm_import(viewer, draft, details, private=private)
            done = _("Your sheet is up to date.") if draft.sheet else _("Your sheet is ready.")
            messages.success(request, done)
            return redirect(sheet)
    return page(request, at, "confirm", form=form)


@draft_view
def discard(request: HttpRequest, viewer: Viewer, draft: SheetImport) -> HttpResponse:
    if request.method == "POST":
        discard_import(viewer, draft)
        messages.success(request, _("The draft is discarded."))
        return redirect(draft.sheet or draft.game)
    context = {
        "heading": _("Discard this draft?"),
        "intro": _("The pasted text and your corrections go for good. No sheet changes."),
        "submit": _("Discard it"),
    }
    return render(request, "forms/page.html", context | {"form": forms.Form(), "back": draft})
