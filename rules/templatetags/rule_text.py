"""Filters that put rule text and its vocabulary on a page."""

from html import escape

from django import template
from django.utils.html import urlize
from django.utils.safestring import SafeString, mark_safe

from rules.queries import vocabulary
from rules.queries.values import Bundle
from rules.text.changes import Citation
from rules.text.contents import Node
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
register.filter(vocabulary.is_placed_by)
register.filter(vocabulary.pages)
register.filter(vocabulary.place)
register.filter(vocabulary.word)
register.filter("rule_url", Links.rule)
register.filter("change_url", Links.change)
register.filter("entry_url", Links.entry)
register.filter("sheet_url", Links.sheet)


@register.filter
def markdown(text: str, desk: Desk | None = None) -> SafeString:
    return mark_safe(render(text, desk.links.linker(desk.reading) if desk else None))


@register.filter
def unlinked_markdown(text: str, desk: Desk) -> SafeString:
    """For wording that is no longer in force, whose references may now mean other rules."""
    return mark_safe(render(text, IconLinker(desk.reading.icon)))


@register.filter
def linked(text: str) -> SafeString:
    """Plain text whose addresses are links. Django's `urlize` doesn't mark them as users'."""
    html = urlize(text, autoescape=True)
    return mark_safe(html.replace("<a href=", '<a rel="nofollow ugc noopener" href='))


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
def mod_label(mod: Bundle, desk: Desk) -> str:
    """When an event plays this mod, such as "Round 2 only"."""
    return desk.reading.labels.get(mod.slug, "")


@register.filter
def full_place(cited: Node | Citation, desk: Desk) -> str:
    return vocabulary.full_place(cited, desk.reading)


@register.filter
def at(url: str, node: Node | None) -> str:
    """A panel's URL, told which rule it was opened from."""
    return f"{url}{'&' if '?' in url else '?'}{query_string({'at': node.slug})}" if node else url
