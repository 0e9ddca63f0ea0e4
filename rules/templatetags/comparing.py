"""Links into comparisons. They read only what their page has loaded already."""

from django import template

from rules.queries.comparing.wording import fate_word, renumbering
from rules.queries.values import RuleInForce
from rules.text.contents import Node
from rules.views.comparing.links import edition_changes_url
from rules.views.desk import Desk

register = template.Library()
register.filter(fate_word)
register.filter(renumbering)


@register.simple_tag
def what_changed_url(desk: Desk, code: str, node: Node | None = None) -> str:
    """Empty unless this reader has two whole editions of the book to compare."""
    for shelved in desk.choices.catalogue.books if desk.choices else ():
        whole = [book for book in shelved.editions.values() if book.is_whole]
        if shelved.cited.code == code and len(whole) > 1:
            return edition_changes_url(desk.links, code, at=node.slug if node else "")
    return ""


@register.filter
def history_url(desk: Desk, node: Node) -> str:
    return desk.links.to(f"rules/{node.slug}/history/")


@register.filter
def edition_of(desk: Desk, node: Node) -> str:
    book = desk.reading.book(node.book)
    return f"{book.code} {book.edition}" if book and book.edition else ""


@register.filter
def has_errata(rule: RuleInForce | None) -> bool:
    return any(change.entry.is_official for change in rule.changes) if rule else False
