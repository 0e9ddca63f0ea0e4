from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from typing import Any

from django.utils.translation import gettext as _

from rules.access import OPERATOR
from rules.errors import InputError
from rules.management.base import ErrataCommand
from rules.management.lookups import listed, named_game
from rules.models import Book, Edition, Game, Sheet
from rules.queries.books import visible_editions
from rules.queries.comparing.editions import EditionChanges
from rules.queries.comparing.folding import Alteration
from rules.queries.comparing.wording import fate_word, renumbering
from rules.queries.verdicts import EntryVerdict
from rules.queries.verdicts.between import verdicts_between
from rules.text.contents import Node
from rules.text.matching import Fate


class Command(ErrataCommand):
    help = _("Say what changed between two editions of a book, and what became of each entry.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("old", metavar="OLD", help=_("An edition's label, or group.label."))
        parser.add_argument("new", metavar="NEW", help=_("The edition to compare it with."))
        parser.add_argument("--game", required=True, help=_("The game's slug."))
        parser.add_argument("--code", required=True, help=_("The book's code, such as RB."))
        self.add_json_argument(parser)

    def run(self, **options: Any) -> None:
        book = _book(named_game(options["game"]), options["code"])
        editions = list(visible_editions(OPERATOR, book.game).filter(book=book))
        old, new = (_edition(book, editions, options[side]) for side in ("old", "new"))
        changes = EditionChanges(OPERATOR, old, new)
        sheets = Sheet.objects.filter(game=book.game).select_related("game").order_by("pk")
        entries = [each for sheet in sheets for each in verdicts_between(OPERATOR, sheet, old, new)]
        data = {
            "rules": [
                {"old": _rule(pair.old), "new": _rule(pair.new), "change": pair.change}
                for pair in changes.pairs
            ],
            "entries": [{"entry": each.entry.slug, "verdict": each.verdict} for each in entries],
        }
        self.report(data, "\n".join([*_rule_lines(changes), *_entry_lines(entries)]))


def _book(game: Game, code: str) -> Book:
    books = list(game.books.order_by("pk"))
    if book := next((each for each in books if each.code.casefold() == code.casefold()), None):
        return book
    message = _("The game “%(game)s” has no book “%(code)s”. Its books: %(known)s.")
    known = listed([each.code for each in books])
    raise InputError(message % {"game": game.slug, "code": code, "known": known})


def _edition(book: Book, editions: Sequence[Edition], name: str) -> Edition:
    """A private edition needs its group's name only if another edition has the same label."""
    named = [each for each in editions if name in (each.name, str(each))]
    found = named or [each for each in editions if each.label == name]
    facts = {"code": book.code, "name": name, "known": listed([e.name for e in found or editions])}
    if not found:
        raise InputError(_("%(code)s has no edition “%(name)s”. Its editions: %(known)s.") % facts)
    if len(found) > 1:
        raise InputError(_("“%(name)s” fits several editions. Name one of: %(known)s.") % facts)
    if found[0].is_partial:
        message = _("“%(name)s” holds only some typed-in rules. Compare two whole editions.")
        raise InputError(message % facts)
    return found[0]


def _rule(node: Node | None) -> dict[str, str] | None:
    return {"slug": node.slug, "title": node.title, "number": node.number} if node else None


def _rule_lines(changes: EditionChanges) -> Iterator[str]:
    counts = ", ".join(f"{n} {fate_word(fate).lower()}" for fate, n in changes.counts.items())
    yield f"{changes.old} → {changes.new}: {counts}."
    if changes.alterations:
        yield ""
    for each in changes.alterations:
        yield f"  {fate_word(each.fate):<10}{_described(each)}"


def _described(alteration: Alteration) -> str:
    if alteration.is_renumbering:
        return renumbering(alteration)
    separator = ", " if alteration.fate is Fate.MOVED else " + "
    sides = (separator.join(n.label for n in side) for side in (alteration.old, alteration.new))
    return " → ".join(dict.fromkeys(filter(None, sides)))


def _entry_lines(entries: Sequence[EntryVerdict]) -> Iterator[str]:
    sheet = None
    for each in entries:
        if each.entry.sheet != sheet:
            sheet = each.entry.sheet
            yield f"\n{sheet.title} ({sheet.slug})"
        yield f"  {each.verdict:<14}{each.entry.title} ({each.entry.slug})"
        if each.is_open and each.reason:
            yield f"  {'':<14}{each.reason}"
