"""A game's books as their keepers see them, and the changes that still lack printed text."""

from dataclasses import dataclass

from django.db.models import Count, Exists, OuterRef, QuerySet
from rapidfuzz import fuzz, process

from rules import access
from rules.access import Viewer
from rules.importing.books.reshaping import Edit, reshape, shift_pages
from rules.importing.drafts import DraftBook
from rules.models import Binding, Book, BookUpload, Change, Edition, Game
from rules.models.values import DRAFT_BOOK, EDITS
from rules.queries.catalogue import catalogue, is_known_to
from rules.queries.editions import edition_index
from rules.queries.values import BookInfo
from rules.text.changes import Action
from rules.text.citing.names import fold_words
from rules.text.contents import Index

_ALIKE = 80
_MOST_SIMILAR = 5


@dataclass(frozen=True)
class KeptBook:
    """A book with each edition that the viewer may read, and whether it is theirs to alter."""

    book: Book
    may_alter: bool
    editions: list[tuple[Edition, bool]]


def similar_games(title: str) -> list[Game]:
    """The likest first. Spelling, word order and a subtitle hardly count."""
    titles = dict(Game.objects.values_list("pk", "title"))
    found = process.extract(
        title,
        titles,
        scorer=fuzz.WRatio,
        processor=lambda text: " ".join(fold_words(text)),
        score_cutoff=_ALIKE,
        limit=_MOST_SIMILAR,
    )
    games = Game.objects.in_bulk([pk for _title, _score, pk in found])
    return [games[pk] for _title, _score, pk in found]


def visible_books(viewer: Viewer, game: Game) -> QuerySet[Book]:
    """Never from the catalogue: an action would leave it cached as it stood in mid-write."""
    return game.books.filter(is_known_to(viewer)).order_by("pk")


def visible_editions(viewer: Viewer, game: Game) -> QuerySet[Edition]:
    editions = Edition.objects.filter(access.readable_editions(viewer), book__game=game)
    return editions.select_related("book__game", "private_to").order_by("pk")


def kept_books(viewer: Viewer, game: Game) -> list[KeptBook]:
    editions = visible_editions(viewer, game).annotate(rule_count=Count("printed_rules"))
    return [
        KeptBook(
            book,
            access.may_alter_book(viewer, book),
            [(e, access.may_alter_edition(viewer, e)) for e in editions if e.book_id == book.pk],
        )
        for book in visible_books(viewer, game)
    ]


def pending_uploads(viewer: Viewer, game: Game) -> QuerySet[BookUpload]:
    return game.book_uploads.filter(access.own_book_uploads(viewer)).defer("draft").order_by("pk")


def uploaded_draft(upload: BookUpload) -> DraftBook:
    """The book as it was read and then corrected, without its pictures."""
    return shift_pages(reshape(DRAFT_BOOK.load(upload.draft), undoable_edits(upload)))


def undoable_edits(upload: BookUpload) -> tuple[Edit, ...]:
    return EDITS.load(upload.edits)


def books_without_text(viewer: Viewer, game: Game) -> QuerySet[Book]:
    """Those that the viewer can't read whole."""
    whole = visible_editions(viewer, game).filter(is_partial=False)
    return visible_books(viewer, game).exclude(editions__in=whole)


def changes_wanting_text(viewer: Viewer, game: Game, revision_id: int | None) -> list[Change]:
    """A revision's changes to printed words that aren't on file for the viewer."""
    shelf = catalogue(viewer, game).books
    lacking = {shelved.cited.id for shelved in shelf if not shelved.default.is_whole}
    if shelf and not lacking:
        return []
    read = [shelved.default.edition_id for shelved in shelf if shelved.default.edition_id]
    landed = Binding.objects.filter(change=OuterRef("pk"), edition__in=read, rule__isnull=False)
    landed = landed.exclude(edition__is_partial=True, placement__isnull=True)
    changes = Change.objects.filter(~Exists(landed), revision=revision_id, rule__added_by=None)
    return [
        change
        for change in changes.select_related("rule", "book").order_by("position")
        if change.instruction["action"] != Action.NOTE and change.book_id in (None, *lacking)
    ]


def edition_outline(edition: Edition) -> Index:
    book = edition.book
    return edition_index(book.game, BookInfo(book.pk, book.code, book.title, edition.pk))
