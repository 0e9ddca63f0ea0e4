"""What the pages that manage a sheet share."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from rules.forms.base import reporting_to
from rules.models import Sheet
from rules.queries.authoring.sheet_outline import Outline, Row
from rules.text.rulesets import query_string


def manage_url(sheet: Sheet, **parameters: str) -> str:
    url, query = (
        reverse("sheet-manage", args=[sheet.game.slug, sheet.slug]),
        query_string(parameters),
    )
    return f"{url}?{query}" if query else url


def row_or_404(outline: Outline, slug: str) -> Row:
    if row := outline.find(slug):
        return row
    raise Http404


def form_page(
    request: HttpRequest,
    sheet: Sheet,
    form: forms.Form,
    save: Callable[[], object],
    template: str = "sheets/form.html",
    **context: Any,
) -> HttpResponse:
    """Shows a form until it is saved, and then the page that manages the sheet."""
    if form.is_valid():
        with reporting_to(form):
            save()
            messages.success(request, _("Saved."))
            return redirect(manage_url(sheet))
    shared = {"sheet": sheet, "form": form, "submit": _("Save"), "back_url": manage_url(sheet)}
    return render(request, template, shared | context)
