"""Adding a game, its books page, and naming books."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from rules import access
from rules.access import Viewer
from rules.actions.books.naming import add_game, alter_book, edit_game, name_book
from rules.forms.base import reporting_to
from rules.forms.books.names import BookForm, GameForm, NewBookForm, NewGameForm
from rules.queries.book_jobs import unread_uploads
from rules.queries.books import kept_books, pending_uploads
from rules.views.books.lookups import books_url, frame, visible_book
from rules.views.limits import STARTING
from rules.views.requests import viewer_of
from rules.views.rulesets import game_or_404
from rules.views.throttling import limited
from rules.views.writing import posted, signed_in


@signed_in
@limited(STARTING)
def new_game(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = NewGameForm(posted(request), viewer=viewer)
    similar = form.games_to_offer() if form.is_valid() else []
    if form.is_valid() and not similar:
        with reporting_to(form), transaction.atomic():
            game = add_game(*form.acting_group(), form.cleaned_data["title"])
            messages.success(request, _("%s is on the site.") % game.title)
            return redirect(books_url(game))
    submit = _("Mine is another game: add it") if similar else _("Add the game")
    context = {"form": form, "similar": similar, "heading": _("Add a game"), "submit": submit}
    return render(request, "books/new_game.html", context)


@signed_in
def game_settings(request: HttpRequest, viewer: Viewer, game: str) -> HttpResponse:
    found = game_or_404(game)
    access.require_curator(viewer, found)
    form = GameForm(posted(request), initial={"title": found.title, "about": found.about})
    if form.is_valid():
        with reporting_to(form):
            edit_game(viewer, found, form.cleaned_data["title"], form.cleaned_data["about"])
            messages.success(request, _("Saved."))
            return redirect(found)
    context = {"form": form, "heading": _("Edit the game"), "submit": _("Save"), "back": found}
    return render(request, "forms/page.html", context)


@require_safe
def books(request: HttpRequest, game: str) -> HttpResponse:
    viewer, found = viewer_of(request), game_or_404(game)
    context = {
        "game": found,
        "books": kept_books(viewer, found),
        "jobs": unread_uploads(viewer, found),
        "uploads": pending_uploads(viewer, found),
        "is_curator": access.may_edit(viewer, found.curator_id),
    }
    return render(request, "books/books.html", context)


@signed_in
@limited(STARTING)
def new_book(request: HttpRequest, viewer: Viewer, game: str) -> HttpResponse:
    found = game_or_404(game)
    form = NewBookForm(posted(request), viewer=viewer)
    if form.is_valid():
        with reporting_to(form), transaction.atomic():
            actor, group = form.acting_group()
            book = name_book(actor, found, group, form.names())
            message = _("“%(book)s” is listed. Changes can cite it as %(code)s.")
            messages.success(request, message % {"book": book, "code": book.code})
            return redirect(books_url(found))
    intro = _("You need no file. Changes will point players to the page in their own copy.")
    context = frame(found, _("Name a book"), _("Add the book"), form=form, intro=intro)
    return render(request, "books/form.html", context)


@signed_in
def book_settings(request: HttpRequest, viewer: Viewer, game: str, code: str) -> HttpResponse:
    book = visible_book(viewer, game, code)
    access.require_book_namer(viewer, book)
    form, heading = BookForm(posted(request), book=book), str(book)
    if form.is_valid():
        with reporting_to(form):
            alter_book(viewer, book, form.names())
            messages.success(request, _("Saved."))
            return redirect(books_url(book.game))
    return render(request, "books/form.html", frame(book.game, heading, _("Save"), form=form))
