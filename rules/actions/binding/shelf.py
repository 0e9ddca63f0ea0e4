"""A game's books and editions, each loaded at most once in an action."""

import re
from functools import cached_property

from django.utils.translation import gettext as _

from rules.actions.checks import checked_line
from rules.errors import InputError
from rules.models import Book, Edition, Game
from rules.models.books import CODE_LENGTH
from rules.queries.lineage import printed_candidates
from rules.text.changes import Action, Citation, Instruction
from rules.text.citing.finder import NotFound, RuleFinder
from rules.text.citing.names import exact_key

_CODE = re.compile(r"\w[\w.&+-]*")
# An instruction that gives the finder no clue, so that the citation alone decides.
BY_NAME = Instruction(Action.NOTE)


class EditionText:
    """An edition's rules in order, keyed by the ids of their `Rule` rows."""

    def __init__(self, edition: Edition) -> None:
        self.rules = {rule.key: rule for rule in printed_candidates(edition)}

    @cached_property
    def _finder(self) -> RuleFinder:
        return RuleFinder(list(self.rules.values()))

    def find(self, citation: Citation, instruction: Instruction = BY_NAME) -> int | NotFound:
        return self._finder.find(citation, instruction)

    def has(self, citation: Citation) -> bool:
        found = self.find(citation)
        return not isinstance(found, NotFound) or found.ambiguous


class Shelf:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.books = list(game.books.order_by("pk"))
        self.editions = list(Edition.objects.filter(book__game=game).order_by("pk"))
        self._texts: dict[int, EditionText] = {}

    def text_of(self, edition: Edition) -> EditionText:
        if edition.pk not in self._texts:
            self._texts[edition.pk] = EditionText(edition)
        return self._texts[edition.pk]

    def book_named(self, name: str) -> Book | None:
        """By code, title or alias. A book with text wins over one that was only ever cited."""
        if not name:
            return None
        key, printed = exact_key(name), {edition.book_id for edition in self.editions}
        books = [book for book in self.books if key in names_of(book)]
        return min(
            books,
            key=lambda book: (book.pk not in printed, book.code.casefold() != name.casefold()),
            default=None,
        )

    def add_book(self, name: str, title: str = "") -> Book:
        """A book for a code or a title that the game doesn't know."""
        if len(name) <= CODE_LENGTH and _CODE.fullmatch(name):
            code, title = name, title or (name if name.istitle() and len(name) > 3 else "")
        else:
            code, title = self.free_code(name), title or name
        aliases = [] if name in (code, title) else [name]
        title = checked_line(title, _("title"))
        self.books.append(self.game.books.create(code=code, title=title, aliases=aliases))
        return self.books[-1]

    def free_code(self, title: str) -> str:
        initials = "".join(word[0] for word in re.findall(r"\w+", title))[:8].upper() or "B"
        code, count = initials, 1
        while self.book_named(code):
            count += 1
            code = f"{initials}{count}"
        return code

    def editions_for(self, citation: Citation) -> list[Edition]:
        """Every edition of the cited book, or of every book when none is cited."""
        if not citation.book:
            return self.editions
        book = self.book_named(citation.book)
        return [edition for edition in self.editions if book and edition.book_id == book.pk]

    def defaults_for(self, citation: Citation, group_id: int | None = None) -> list[Edition]:
        """Those of them that a group's members read by default."""
        public = {book.default_edition_id for book in self.books}
        editions = self.editions_for(citation)
        defaults = {e.book_id: e for e in editions if e.pk in public}
        own = (e for e in editions if group_id and e.private_to_id == group_id)
        defaults |= {e.book_id: e for e in own if e.is_published}
        return list(defaults.values())


def names_of(book: Book) -> set[str]:
    return {exact_key(name) for name in (book.code, book.title, *book.aliases) if name}


def checked_code(code: str) -> str:
    if not _CODE.fullmatch(checked_line(code, _("code"), CODE_LENGTH)):
        message = _("“%s” can't be a book's code. Use a few letters or digits, as in “RB”.")
        raise InputError(message % code)
    return code
