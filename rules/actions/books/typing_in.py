"""Typing in the printed words that a cited-only change replaces, to see its diff."""

from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import gettext as _

from rules.access import Viewer
from rules.actions.books.editions import Terms, start_edition
from rules.actions.books.naming import BookNames, name_book
from rules.actions.books.printed_rules import Printing, correct_rule, write_rule
from rules.errors import InputError
from rules.models import Book, Change, Edition, Group, PrintedRule
from rules.models.values import CITATION, INSTRUCTION
from rules.text.authoring.partial import fill
from rules.text.changes import Position
from rules.text.wording import describe


@dataclass(frozen=True, slots=True)
class Excerpt:
    """Printed text that begins at the paragraph `ordinal` of a rule, which has this `title`."""

    title: str
    text: str
    ordinal: int | None
    is_last: bool = False


@transaction.atomic
def type_in(
    actor: Viewer, group: Group, change: Change, book: Book | None, excerpt: Excerpt
) -> PrintedRule:
    """Keep an excerpt in the group's partial edition. With no book, the game gets its first."""
    book = book or name_book(actor, change.rule.game, group, BookNames(_("Rulebook")))
    edition = start_edition(actor, book, Terms(group))
    row = _row_for(change, edition)
    text = fill(row.text if row else None, excerpt.text, excerpt.ordinal, is_last=excerpt.is_last)
    if row:
        correct_rule(actor, row, Printing(row.title, text, row.number, tuple(row.pages)))
    else:
        citation = CITATION.load(change.citation)
        printing = Printing(excerpt.title, text, citation.number, citation.pages)
        later = _first_after(edition, citation.pages)
        row = write_rule(actor, edition, printing, later, Position.BEFORE, change.rule_id)
    _check_lands(change, edition)
    return row


def _row_for(change: Change, edition: Edition) -> PrintedRule | None:
    bound = change.bindings.filter(edition=edition).values_list("rule", flat=True).first()
    return edition.printed_rules.filter(rule=bound or change.rule_id).first()


def _first_after(edition: Edition, pages: tuple[int, ...]) -> int | None:
    """The rule that one on these pages goes before. Rules with no page come last."""
    rows = edition.printed_rules.filter(parent=None).order_by("position")
    later = (
        key
        for key, own in rows.values_list("rule", "pages")
        if pages and (not own or own[0] > pages[0])
    )
    return next(later, None)


def _check_lands(change: Change, edition: Edition) -> None:
    if change.bindings.filter(edition=edition, placement__isnull=False).exists():
        return
    message = _(
        "The change (“%s”) can't be placed in that text. Check the words against your book, and "
        "which paragraph they are."
    )
    raise InputError(message % describe(INSTRUCTION.load(change.instruction)).rstrip(":."))
