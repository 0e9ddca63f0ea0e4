"""The pages that a game and a packet share: a rule, the changes, and search."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules.queries.breakdown import changed_parts
from rules.queries.discussion.tallies import rule_tallies
from rules.queries.in_force import LiveReading
from rules.queries.reading import Reading
from rules.queries.rulings import key_of
from rules.queries.search.searching import Results, search
from rules.text.contents import Node, Part
from rules.views.desk import Desk
from rules.views.outlines import outline_around, sub_rule_list
from rules.views.passages import ShownRule

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

VIEWS = {
    "": gettext_lazy("In force"),
    "changes": gettext_lazy("Changes"),
    "side": gettext_lazy("Side by side"),
    "printed": gettext_lazy("As printed"),
}
INLINE_BYTES = 20_000
# A heading costs room too, and a thousand empty sub-rules are no small page.
_BYTES_FOR_A_HEADING = 150
HITS_ON_A_PAGE = 20
LONGEST_QUERY = 200


@dataclass(frozen=True)
class Tab:
    name: "StrOrPromise"
    url: str
    is_current: bool


def rule_page(desk: Desk, node: Node, **context: Any) -> HttpResponse:
    return desk.render("rules/rule.html", context | rule_context(desk, node))


def rule_context(desk: Desk, node: Node) -> dict[str, Any]:
    contents = desk.reading.contents
    inline = inline_sub_rules(desk.reading, node)
    depths = {node.key: 1}
    for sub_rule in inline:
        depths[sub_rule.key] = depths[sub_rule.parent or node.key] + 1
    shown = [ShownRule(desk, rule, depths[rule.node.key]) for rule in desk.reading.rules(depths)]
    if desk.choices and isinstance(desk.reading, LiveReading):
        tallies = rule_tallies(desk.reading, [each.rule for each in shown])
        for each in shown:
            each.tally = tallies.get(each.node.key)
    has_book = shown[0].rule.resolution.printed is not None
    asked = desk.request.GET.get("view", "")
    view = asked if has_book and asked in VIEWS else ""
    linked = [] if inline or desk.reading.is_removed(node) else contents.children(node)
    return {
        "node": node,
        "rule": shown[0],
        "sub_rules": shown[1:],
        "linked_rules": linked and sub_rule_list(desk, node),
        "is_changed": any(each.rule.changes or each.rulings() for each in shown),
        "view": view,
        "view_notice": _view_notice(asked) if asked != view else "",
        "tabs": tabs(desk, node.slug, view) if has_book else [],
        "ancestors": contents.ancestors(node),
        "previous": contents.previous(node),
        "next": linked[0] if linked else contents.following(node),
        "book": desk.reading.book(node.book),
    }


def tabs(desk: Desk, slug: str, view: str) -> list[Tab]:
    return [Tab(name, desk.links.rule(slug, v), v == view) for v, name in VIEWS.items()]


def _view_notice(asked: str) -> str:
    if asked in VIEWS:
        return _(
            "That view needs the printed text, which isn't on file. This is the rule in force."
        )
    return _("There is no such view. This is the rule in force.")


def inline_sub_rules(reading: Reading, node: Node) -> Sequence[Node]:
    """All the rules below this one if they fit on its page, and otherwise none."""
    if reading.is_removed(node):
        return []
    inline, size = [], 0
    for sub_rule in reading.contents.walk(reading.contents.child_keys(node)):
        size += sub_rule.size + _BYTES_FOR_A_HEADING
        if size > INLINE_BYTES:
            return []
        if not reading.is_removed(reading.contents[sub_rule.parent or node.key]):
            inline.append(sub_rule)
    return inline


def changes_page(desk: Desk) -> HttpResponse:
    return desk.render("rules/changes.html", {"parts": list(_changed_parts(desk))})


def _changed_parts(desk: Desk) -> Iterator[tuple[Part, list[ShownRule]]]:
    for part, rules in changed_parts(desk.reading):
        yield part, [ShownRule(desk, rule, 3) for rule in rules]


def search_page(desk: Desk) -> HttpResponse:
    asked = desk.request.GET
    query = "".join(c if c.isprintable() else " " for c in asked.get("q", "")[:LONGEST_QUERY])
    page = _page_number(asked.get("page", ""))
    offset = (page - 1) * HITS_ON_A_PAGE
    results = search(desk.reading, query, limit=HITS_ON_A_PAGE, offset=offset)
    context = results_context(desk, query, results, page)
    is_typing = desk.request.headers.get("HX-Target") == "results"
    return desk.render("rules/_results.html" if is_typing else "rules/search.html", context)


def results_context(desk: Desk, query: str, results: Results, page: int = 1) -> dict[str, Any]:
    reading = desk.reading
    rulings = {key_of(ruling): ruling for ruling in reading.rulings}
    return {
        "query": query,
        "results": results,
        "hits": [
            (node, hit.snippet, parent, node.key in reading.changed, rulings.get(node.key))
            for hit in results.hits
            for node, parent in [(hit.node, reading.contents.get(hit.node.parent))]
        ],
        "more_url": results.count > page * HITS_ON_A_PAGE
        and desk.links.to("search/", q=query, page=str(page + 1)),
        "only_changes": not reading.books or not all(book.is_whole for book in reading.books),
    }


def _page_number(text: str) -> int:
    return max(int(text), 1) if text.isascii() and text.isdigit() and len(text) < 6 else 1


def outline_page(desk: Desk) -> HttpResponse:
    current = desk.reading.contents.find(desk.request.GET.get("at", ""))
    return desk.render("rules/outline.html", {"outline": outline_around(desk, current)})


def missing_rule_page(desk: Desk, slug: str) -> HttpResponse:
    words = slug.partition("--")[0].replace("-", " ")[:LONGEST_QUERY]
    return desk.render("rules/no_such_rule.html", {"query": words}, status=404)
