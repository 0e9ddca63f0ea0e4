"""Telling a reader that the edition before them isn't the one that others are reading."""

from typing import Any

from django import template

from rules.views.desk import Desk

register = template.Library()


@register.inclusion_tag("matching/_standing.html")
def edition_standing(desk: Desk) -> dict[str, Any]:
    """A packet's edition is its organiser's choice, so only a game's own pages say this."""
    if not (choices := desk.choices):
        return {}
    books = [
        {
            "book": book,
            "stage": shelved.stages[book.edition],
            "default": shelved.default if shelved.default.edition_id else None,
            "is_older": shelved.default.is_whole
            and book.edition_id < (shelved.default.edition_id or 0),
        }
        for book, shelved in zip(choices.books, choices.catalogue.books, strict=True)
        if book.edition_id and book != shelved.default
    ]
    return {"game": choices.game, "books": books}
