"""Making the books that an imported document cites."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from rules.access import Viewer
from rules.actions.binding.shelf import Shelf
from rules.actions.checks import checked_line
from rules.importing.drafts import Doubt, DraftEntry, DraftSheet
from rules.models import Book, Sheet
from rules.queries.books import visible_books


def add_cited_books(actor: Viewer, sheet: Sheet, draft: DraftSheet, shelf: Shelf) -> list[Doubt]:
    """Titles are public, so a private sheet gives none."""
    for code, title in draft.books:
        book = shelf.book_named(code) or shelf.book_named(title) or shelf.add_book(code)
        if not sheet.is_private:
            book.title = book.title or checked_line(title, _("title"))
        if shelf.book_named(code) is None:
            book.aliases.append(code)
        book.save()
    doubts = []
    for entry in draft.entries:
        for name in books_cited(entry):
            if shelf.book_named(name) is None:
                book = shelf.add_book(name)
                if not book.title or shelf.editions:
                    doubts.append(Doubt(_unknown_book(actor, name, book), entry.lines))
    return doubts


def books_cited(entry: DraftEntry) -> Iterator[str]:
    """As it names them, for its changes and then for the places of its new rules."""
    places = (change.place.rule for change in entry.changes if change.place)
    citations = (*(change.citation for change in entry.changes), *places)
    return (citation.book for citation in citations if citation.book)


def _unknown_book(actor: Viewer, name: str, new: Book) -> str:
    others = visible_books(actor, new.game).exclude(pk=new.pk)
    details = {"name": name, "codes": ", ".join(book.code for book in others)}
    if details["codes"]:
        message = _(
            "“%(name)s” is a new book for this game, which has %(codes)s. If it is one of those, "
            "cite that code. If not, give its title under “books:”, as “%(name)s = Title”."
        )
    else:
        message = _(
            "Which book is “%(name)s”? Give its title under “books:”, as “%(name)s = Title”."
        )
    return message % details
