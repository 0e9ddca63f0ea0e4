"""A large book's rule pages, without running the whole template for each of thousands.

What stands around a rule's text differs little from page to page. So it is rendered once for each
shape that it takes, with slots for the names, and each sub-rule is rendered once for all its
ancestors' pages. A test holds every such page to the one that the site serves.
"""

import re
from collections.abc import Hashable
from typing import Any
from urllib.parse import quote

from django.template.loader import get_template
from django.utils.html import escape

from rules.queries.vocabulary import place
from rules.text.contents import Node, Source
from rules.views import pages
from rules.views.desk import Desk
from rules.views.offline.press import Press, html_of
from rules.views.passages import ShownRule

_FLAGS = ("view", "view_notice", "is_changed")


class Stencils:
    def __init__(self, press: Press) -> None:
        self._press = press
        self._slot = re.compile(rf"{press.token}-([\w.]+)-")
        self._cut: dict[Hashable, str] = {}
        self._sub_rules: dict[Hashable, str] = {}

    def page(self, desk: Desk, node: Node) -> str:
        """As `pages.rule_page` gives it to htmx."""
        context = pages.rule_context(desk, node)
        rule, view = context["rule"], context["view"]
        if node.source is not Source.PRINTED or rule.rule.is_removed:
            return html_of(desk.render("rules/rule.html", context))
        values = {
            "place": escape(place(node)),
            "text": _partial("rules/_rule_text.html", rule, view),
            "sub_rules": "".join(self._sub_rule(each, view) for each in context["sub_rules"]),
            "linked_rules": context["linked_rules"] or "",
        }
        slots = {name: self._press.slot(name) for name in values}
        named = {
            name: context[name] and self._stand_in(name, context[name], values)
            for name in ("node", "previous", "next")
        }
        ancestors = tuple(
            self._stand_in(f"above{n}", each, values) for n, each in enumerate(context["ancestors"])
        )
        shape = (*named.values(), ancestors, bool(context["tabs"]), *map(context.get, _FLAGS))
        if shape not in self._cut:
            blank = named | {
                "slots": slots,
                "ancestors": ancestors,
                "linked_rules": slots["linked_rules"],
                "tabs": context["tabs"] and pages.tabs(desk, named["node"].slug, view),
            }
            self._cut[shape] = html_of(desk.render("offline/rule.html", context | blank))
        # In one pass, and leaving the slots that the browser fills.
        return self._slot.sub(lambda slot: values.get(slot[1], slot[0]), self._cut[shape])

    def _stand_in(self, role: str, node: Node, values: dict[str, str]) -> Node:
        """A node of slots, whose fillings are added to `values`."""
        texts = {"slug": quote(node.slug), "title": node.title, "number": node.number}
        values |= {f"{role}.{name}": escape(text) for name, text in texts.items()}
        slug, title, number = (
            text and self._press.slot(f"{role}.{name}") for name, text in texts.items()
        )
        return Node(0, slug, title, number, book=node.book)

    def _sub_rule(self, rule: ShownRule, view: str) -> str:
        is_plain = not (rule.rule.changes or rule.rule.is_removed or rule.rulings())
        key = rule.node.key, rule.level, "" if is_plain else view
        if key not in self._sub_rules:
            self._sub_rules[key] = _partial("rules/_sub_rule.html", rule, view)
        return self._sub_rules[key]


def _partial(template: str, rule: ShownRule, view: str) -> str:
    """Without the context processors, which would cost as much as a short rule."""
    desk = rule.desk
    context: dict[str, Any] = {"desk": desk, "links": desk.links, "request": desk.request}
    return get_template(template).render(
        context | (desk.frame or {}) | {"rule": rule, "view": view}
    )
