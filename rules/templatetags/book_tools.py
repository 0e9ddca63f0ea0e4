"""What the reader's pages offer to the people who keep a game's books."""

from typing import Any

from django import template
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from rules import access
from rules.models import Edition
from rules.queries.books import changes_wanting_text, visible_editions
from rules.queries.choices import Choices
from rules.queries.values import BookInfo, EntryInfo, RuleInForce
from rules.text.contents import Source
from rules.text.resolution import State
from rules.text.structure.plain import plain_text
from rules.views.desk import Desk

register = template.Library()

_OPENING_LENGTH = 300


@register.inclusion_tag("books/_rule_tools.html")
def printed_rule_tools(desk: Desk, rule: RuleInForce) -> dict[str, Any]:
    books, node, choices = desk.reading.books, rule.node, desk.choices
    book = desk.reading.book(node.book) or (books[0] if len(books) == 1 else None)
    needs_book = book and not book.is_whole and node.source is not Source.ADDED
    context: dict[str, Any] = {"node": node, "book_to_get": book if needs_book else None}
    if choices and access.may_write(choices.viewer):
        context |= {"game": choices.game, "wanting": _wanting(choices, rule)}
        if book and node.source is Source.PRINTED:
            context["edition"] = _alterable(choices, book)
    return context


@register.simple_tag
def wants_printed_text(desk: Desk, entry: EntryInfo) -> bool:
    choices = desk.choices
    if not choices or not access.may_write(choices.viewer):
        return False
    return bool(changes_wanting_text(choices.viewer, choices.game, entry.revision_id))


@register.filter
def opening(markdown: str) -> str:
    """The first words of a text that isn't stored yet, and so has no pictures or links to show."""
    return Truncator(plain_text(markdown[: 4 * _OPENING_LENGTH])).chars(_OPENING_LENGTH)


@register.filter
def unstored(block: str) -> str:
    """All the words of a block that isn't stored yet. A picture may have none."""
    return plain_text(block) or _("(A picture)")


def _wanting(choices: Choices, rule: RuleInForce) -> list[tuple[EntryInfo, int]]:
    """The changes here that typed text would give a diff, each as its entry and its id."""
    unseen = {
        change.outcome.key: change.entry
        for change in rule.changes
        if change.outcome.state is State.CITED or (change.holds and rule.resolution.printed is None)
    }
    return [
        (unseen[change.pk], change.pk)
        for revision_id in dict.fromkeys(entry.revision_id for entry in unseen.values())
        for change in changes_wanting_text(choices.viewer, choices.game, revision_id)
        if change.pk in unseen
    ]


def _alterable(choices: Choices, book: BookInfo) -> Edition | None:
    edition = visible_editions(choices.viewer, choices.game).filter(pk=book.edition_id or 0).first()
    return edition if edition and access.may_alter_edition(choices.viewer, edition) else None
