"""Finding the book or edition that a URL names, and the links that lead back to its text."""

from typing import Any

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import reverse

from rules import access
from rules.access import Viewer
from rules.models import Book, Edition, Game
from rules.queries.books import visible_books, visible_editions
from rules.queries.choices import Choices
from rules.queries.editions import ruleset_in_edition
from rules.views.links import Links
from rules.views.rulesets import game_or_404


def visible_book(viewer: Viewer, game: str, code: str) -> Book:
    return get_object_or_404(visible_books(viewer, game_or_404(game)), code=code)


def alterable_edition(viewer: Viewer, game: str, code: str, name: str) -> Edition:
    editions = visible_editions(viewer, game_or_404(game)).filter(book__code=code)
    edition = next((edition for edition in editions if edition.name == name), None)
    if edition is None:
        raise Http404
    access.require_edition_owner(viewer, edition)
    return edition


def links_in(viewer: Viewer, edition: Edition) -> Links:
    """Links to the game as read in this edition, which they name only if it isn't the default."""
    return Links.of(Choices(viewer, edition.book.game, ruleset_in_edition(edition)))


def books_url(game: Game) -> str:
    return reverse("books", args=[game.slug])


def frame(game: Game, heading: str, submit: str, **more: Any) -> dict[str, Any]:
    """What "books/form.html" needs besides the form."""
    return {"game": game, "heading": heading, "submit": submit, "cancel": books_url(game)} | more
