"""Comments on their own pages, and their counts on the reader's."""

from typing import Any

from django import template
from django.utils.safestring import SafeString, mark_safe

from rules.queries.discussion import tallies
from rules.queries.discussion.subjects import entry_subject
from rules.queries.discussion.threads import summaries, threads_about, visible_threads
from rules.queries.excerpts import excerpt
from rules.queries.values import EntryInfo, SheetInfo
from rules.text.markup import render
from rules.views.desk import Desk
from rules.views.discussion.finding import Forum
from rules.views.requests import viewer_of

register = template.Library()

_THREADS_SHOWN = 5
_GIST_LENGTH = 160
_CONTEXT_LENGTH = 80


@register.filter
def comment_html(text: str, forum: Forum | None = None) -> SafeString:
    return mark_safe(render(text, forum.linker if forum else None))


@register.filter
def gist(text: str) -> str:
    return excerpt(text, _GIST_LENGTH)


@register.filter
def leading_up(text: str) -> str:
    """The end of what comes before a quote."""
    if len(text) <= _CONTEXT_LENGTH:
        return text
    return "…" + text[-_CONTEXT_LENGTH:].split(" ", 1)[-1]


@register.filter
def comments_on(counts: dict[int | None, int], entry: EntryInfo) -> int:
    return counts.get(entry.id, 0) if counts else 0


@register.filter
def in_all(counts: dict[int | None, int]) -> int:
    return sum(counts.values()) if counts else 0


@register.simple_tag
def sheet_comment_counts(desk: Desk, sheet: SheetInfo) -> dict[int | None, int]:
    choices = desk.choices
    return tallies.sheet_tallies(choices.viewer, choices.game, sheet.id) if choices else {}


@register.inclusion_tag("discussion/_entry.html")
def entry_discussion(desk: Desk, entry: Any) -> dict[str, Any]:
    """The liveliest threads on an `entry_row`, and the questions that it was written to answer."""
    context: dict[str, Any] = {"links": desk.links, "page_url": desk.links.entry(entry.slug)}
    if not entry.is_discussed:
        return context
    viewer, subject = viewer_of(desk.request), entry_subject(entry)
    threads = threads_about(viewer, subject)[:_THREADS_SHOWN]
    return context | {
        "listed": summaries(viewer, subject, threads),
        "questions": visible_threads(viewer).filter(answers=entry).order_by("pk"),
    }


@register.filter
def discussion_url(page_url: str, page: str = "") -> str:
    """The discussion under a page, in the same ruleset."""
    path, mark, query = page_url.partition("?")
    return f"{path}discussion/{page}{mark}{query}"
