"""Copying an entry or a sheet, and the news of a copy's original."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from rules import access
from rules.access import Viewer
from rules.actions.sheets import copying
from rules.forms.base import reporting_to
from rules.forms.copying import EntryCopyForm, OriginalForm, SheetCopyForm
from rules.queries.authoring.originals import (
    News,
    copiable_entries,
    original_of,
    sheets_to_copy_into,
    wording_taken,
)
from rules.queries.history import differences
from rules.queries.wordings import live_wording
from rules.views.limits import STARTING
from rules.views.lookups import editable_entry, visible_entry, visible_sheet
from rules.views.throttling import limited
from rules.views.writing import signed_in


@signed_in
@limited(STARTING)
def copy_entry(request: HttpRequest, viewer: Viewer, game: str, slug: str) -> HttpResponse:
    entry = visible_entry(viewer, game, slug)
    access.require_copier(viewer, entry.sheet)
    sheets = sheets_to_copy_into(viewer, entry.sheet.game).exclude(pk=entry.sheet_id)
    form = EntryCopyForm(request.POST or None, viewer, list(sheets))
    if form.is_valid():
        with reporting_to(form), transaction.atomic():
            actor, into = form.destination()
            copy = copying.copy_entry(actor, entry, into)
            messages.success(request, _("Copied. This one is yours to change."))
            return redirect(copy)
    context = {"form": form, "original": entry, "sheet": entry.sheet}
    return render(request, "history/copy.html", context | {"title": live_wording(entry).title})


@signed_in
@limited(STARTING)
def copy_sheet(request: HttpRequest, viewer: Viewer, game: str, slug: str) -> HttpResponse:
    sheet = visible_sheet(viewer, game, slug)
    access.require_copier(viewer, sheet)
    form = SheetCopyForm(request.POST or None, viewer, sheet)
    if form.is_valid():
        with reporting_to(form), transaction.atomic():
            (actor, group), typed = form.acting_group(), form.cleaned_data
            copy = copying.copy_sheet(actor, sheet, group, typed["title"], private=typed["private"])
            messages.success(request, _("Copied. This sheet is yours to change."))
            return redirect(copy)
    context = {"form": form, "original": sheet, "sheet": sheet}
    count = copiable_entries(viewer, sheet).count()
    return render(request, "history/copy.html", context | {"title": sheet.title, "count": count})


@signed_in
def original(request: HttpRequest, viewer: Viewer, game: str, slug: str) -> HttpResponse:
    entry = editable_entry(viewer, game, slug)
    form = OriginalForm(request.POST or None)
    if form.is_valid():
        with reporting_to(form):
            if form.cleaned_data["do"] == "take":
                update = copying.take_original(viewer, entry, form.cleaned_data["seen"])
                messages.success(
                    request,
                    _("Your copy now has the original's wording.")
                    if update == entry.live_revision
                    else _("The original's wording is pending until your group approves it."),
                )
            else:
                copying.keep_copy(viewer, entry, form.cleaned_data["seen"])
                messages.success(request, _("Your copy stays as it is."))
            return redirect(entry)
    found = original_of(viewer, entry)
    context: dict[str, Any] = {"entry": entry, "form": form, "original": found}
    if found and found.entry and found.news is News.CHANGED:
        taken, ours = wording_taken(viewer, entry), live_wording(entry)
        context["theirs"] = differences(taken, live_wording(found.entry))
        context["ours"] = differences(taken, ours)
    return render(request, "history/original.html", context)
