"""Filters that put rule text and its vocabulary on a page."""

from collections.abc import Sequence
from html import escape

from django import template
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules.queries.values import ChangeInForce
from rules.text.changes import Citation
from rules.text.contents import Node, Source
from rules.text.icons import IconLinker, with_icons
from rules.text.markup import render
from rules.text.rulesets import query_string
from rules.text.search.snippets import Snippet
from rules.text.wording import describe, new_wording
from rules.views.desk import Desk
from rules.views.links import Links

register = template.Library()
register.filter(describe)
register.filter(new_wording)
register.filter("rule_url", Links.rule)
register.filter("change_url", Links.change)
register.filter("entry_url", Links.entry)
register.filter("sheet_url", Links.sheet)

_WORDS = {
    "official": gettext_lazy("Official errata"),
    "house": gettext_lazy("House"),
    "mod": gettext_lazy("Mod"),
    "erratum": gettext_lazy("Erratum"),
    "clarification": gettext_lazy("Clarification"),
    "balance": gettext_lazy("Balance"),
    "addition": gettext_lazy("Addition"),
    "draft": gettext_lazy("Draft"),
    "proposed": gettext_lazy("Proposed"),
    "playtesting": gettext_lazy("Playtesting"),
    "accepted": gettext_lazy("Accepted"),
    "rejected": gettext_lazy("Rejected"),
    "withdrawn": gettext_lazy("Withdrawn"),
    "now-official": gettext_lazy("Now official"),
    "overridden": gettext_lazy("Overridden"),
    "unmatched": gettext_lazy("Unmatched"),
    "blocked": gettext_lazy("Blocked"),
}


@register.filter
def word(name: str) -> str:
    """A layer, kind, status or state, as readers see it."""
    return str(_WORDS[name])


@register.filter
def markdown(text: str, desk: Desk | None = None) -> SafeString:
    return mark_safe(render(text, desk.links.linker(desk.reading) if desk else None))


@register.filter
def unlinked_markdown(text: str, desk: Desk) -> SafeString:
    """For wording that is no longer in force, whose references may now mean other rules."""
    return mark_safe(render(text, IconLinker(desk.reading.icon)))


@register.filter
def icons(text: str, desk: Desk | None = None) -> SafeString:
    """Plain text, such as the quoted words of a swap, with its icons."""
    return mark_safe(with_icons(text, IconLinker(desk.reading.icon) if desk else None))


@register.filter
def highlighted(snippet: Snippet) -> SafeString:
    """In a template, this loop would be the dearest part of a page of results."""
    pieces = (f"<mark>{escape(text)}</mark>" if found else escape(text) for text, found in snippet)
    return mark_safe("".join(pieces))


@register.filter
def pages(numbers: Sequence[int]) -> str:
    if len(numbers) < 2:
        return _("p. %s") % numbers[0] if numbers else ""
    is_run = numbers[-1] - numbers[0] == len(numbers) - 1
    return _("pp. %s") % (f"{numbers[0]}–{numbers[-1]}" if is_run else ", ".join(map(str, numbers)))


@register.filter
def place(cited: Node | Citation) -> str:
    """Short, for beside a title: "RB p. 20". A book with no page isn't worth the room."""
    return f"{cited.book} {pages(cited.pages)}".strip() if cited.pages else ""


@register.filter
def full_place(cited: Node | Citation, desk: Desk) -> str:
    """For someone about to open their book: "Rulebook p. 20"."""
    book = desk.reading.book(cited.book)
    return f"{book.title if book else ''} {pages(cited.pages)}".strip()


@register.filter
def is_placed_by(change: ChangeInForce, node: Node) -> bool:
    """Whether the rule's own heading already says where this change belongs."""
    same_pages = bool(node.pages) and change.citation.pages == node.pages
    return same_pages or node.source is Source.PRINTED


@register.filter
def at(url: str, node: Node | None) -> str:
    """A panel's URL, told which rule it was opened from."""
    return f"{url}{'&' if '?' in url else '?'}{query_string({'at': node.slug})}" if node else url
