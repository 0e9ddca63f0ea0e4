"""Adding a game, and naming its books. Neither needs any text."""

from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import gettext as _

from rules import access
from rules.access import Viewer
from rules.actions.binding.shelf import Shelf, checked_code, names_of
from rules.actions.checks import checked_line
from rules.errors import InputError
from rules.models import Book, Game, Group
from rules.queries.books import visible_books
from rules.text.citing.names import exact_key
from rules.text.citing.slugs import SlugPool, slugify

FIRST_CODE = "RB"


@dataclass(frozen=True, slots=True)
class BookNames:
    """With no `code`, a book keeps its own or is given one."""

    title: str
    code: str = ""
    aliases: tuple[str, ...] = ()
    publisher_url: str = ""


@transaction.atomic
def add_game(actor: Viewer, group: Group, title: str, about: str = "") -> Game:
    """The group becomes its curator."""
    access.require_editor(actor, group)
    fields = {"title": checked_line(title, _("title")), "about": about, "curator": group}
    stem = slugify(title) or "game"
    slugs = SlugPool(Game.objects.filter(slug__startswith=stem).values_list("slug", flat=True))
    while True:
        game, is_new = Game.objects.get_or_create(slug=slugs.claim([stem]), defaults=fields)
        if is_new:
            return game


@transaction.atomic
def edit_game(actor: Viewer, game: Game, title: str, about: str) -> None:
    game.raise_counter()
    access.require_curator(actor, game)
    game.title, game.about = checked_line(title, _("title")), about
    game.save(update_fields=["title", "about"])


@transaction.atomic
def name_book(actor: Viewer, game: Game, group: Group | None, names: BookNames) -> Book:
    """Add a book, or give a name to one that sheets have so far cited by a bare code."""
    game.raise_counter()
    access.require_editor(actor, group)
    visible = list(visible_books(actor, game))
    code = names.code or _free_code(game, names.title, visible)
    book = next((b for b in game.books.all() if b.code.casefold() == code.casefold()), None)
    if book is None:
        book = Book(game=game, code=code)
    elif book not in visible:
        # Only hidden entries cite it, and what they call it stays hidden.
        book.title, book.aliases = "", []
    elif book.title or book.named_by_id or book.editions.exists():
        raise _taken(code, book)
    book.named_by = group
    _rename(book, names, visible)
    return book


@transaction.atomic
def alter_book(actor: Viewer, book: Book, names: BookNames) -> None:
    book.game.raise_counter()
    access.require_book_namer(actor, book)
    others = book.game.books.exclude(pk=book.pk)
    if any(other.code.casefold() == names.code.casefold() for other in others):
        raise InputError(_("The code “%s” can't be used here. Choose another.") % names.code)
    _rename(book, names, list(visible_books(actor, book.game)))


def _free_code(game: Game, title: str, visible: list[Book]) -> str:
    return Shelf(game).free_code(title) if visible else FIRST_CODE


def _rename(book: Book, names: BookNames, visible: list[Book]) -> None:
    """Its former code and title become aliases, since sheets have cited it by them."""
    former = [book.code, book.title]
    book.code = checked_code(names.code or book.code)
    book.title = checked_line(names.title, _("title"))
    aliases = dict.fromkeys([*(checked_line(name, _("name")) for name in names.aliases), *former])
    book.aliases = [name for name in aliases if name not in ("", book.code, book.title)]
    book.publisher_url = names.publisher_url
    for name in (book.code, book.title, *names.aliases):
        rivals = (b for b in visible if b.pk != book.pk and exact_key(name) in names_of(b))
        if name not in former and (rival := next(rivals, None)):
            raise _taken(name, rival)
    book.save()


def _taken(name: str, book: Book) -> InputError:
    message = _(
        "“%(name)s” already means the book %(book)s. Use that book, or choose another name."
    )
    return InputError(message % {"name": name, "book": f"“{book}” ({book.code})"})
