"""Making a reviewed edition the default, and undoing that."""

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from rules.access import Viewer
from rules.actions.matching.releasing import publish_edition, undo_edition
from rules.forms.base import reporting_to
from rules.queries.matching.effects import effect_on, sheets_on
from rules.queries.matching.review import Review
from rules.views.books.lookups import alterable_edition, frame, links_in
from rules.views.writing import posted, signed_in

SHEETS_ON_A_PAGE = 10


@signed_in
def publish(request: HttpRequest, viewer: Viewer, game: str, code: str, name: str) -> HttpResponse:
    edition = alterable_edition(viewer, game, code, name)
    form = forms.Form(posted(request))
    if form.is_valid():
        with reporting_to(form):
            publish_edition(viewer, edition)
            messages.success(request, _("Edition %s is now the default.") % edition.label)
            return redirect(links_in(viewer, edition).contents)
    elif edition.is_published:
        return redirect(edition.get_matching_url())
    page = Paginator(sheets_on(viewer, edition), SHEETS_ON_A_PAGE).get_page(request.GET.get("page"))
    context = frame(
        edition.book.game,
        _("Make edition %s the default") % edition.label,
        _("Make it the default"),
        form=form,
        edition=edition,
        review=Review.of(viewer, edition),
        page=page,
        effects=[(sheet, effect_on(viewer, sheet, edition)) for sheet in page],
        cancel=edition.get_matching_url(),
    )
    return render(request, "matching/publish.html", context)


@signed_in
def undo(request: HttpRequest, viewer: Viewer, game: str, code: str, name: str) -> HttpResponse:
    edition = alterable_edition(viewer, game, code, name)
    form = forms.Form(posted(request))
    if form.is_valid():
        with reporting_to(form):
            undo_edition(viewer, edition)
            messages.success(request, _("Edition %s is no longer the default.") % edition.label)
            return redirect(edition.get_matching_url())
    context = frame(
        edition.book.game,
        _("Undo edition %s") % edition.label,
        _("Go back to the earlier edition"),
        form=form,
        intro=_(
            "Readers get the earlier edition again. Nothing is deleted: links that name this one "
            "still open, comments and entries stay, and published events keep their wording. "
            "You can correct the matching and publish it again."
        ),
        cancel=edition.get_matching_url(),
    )
    return render(request, "books/form.html", context)
