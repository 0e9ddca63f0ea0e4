"""A version's pages as one download, which static/js/offline/copy.js answers from.

Pages repeat each other: a rule is shown again on its parents' pages, and all have the same frame.
So each distinct line of HTML is stored once in `lines`, and a page is a list of their numbers.
"""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from django.templatetags.static import static

from rules.text.contents import Node
from rules.views import pages
from rules.views.offline.earlier import Earlier
from rules.views.offline.press import Press, View, files_in, html_of
from rules.views.offline.results import search_kit
from rules.views.offline.stencils import Stencils
from rules.views.offline.workers import ICONS
from rules.views.outlines import sub_rule_list

# Line ends count inside <pre>, <textarea> and attributes, so those stay whole.
_LINE = re.compile(r"(?>[^\n<]++|<(pre|textarea)\b.*?</\1>|<[^>]*+>)++", re.DOTALL)
_TABS = re.compile(r'<nav class="tabs".*?</nav>', re.DOTALL)
_NO_RESULTS = re.compile(r'(<div id="results"[^>]*>)(?=</div>)')


def make_bundle(press: Press, earlier: Earlier | None = None) -> bytes:
    bundle = _Bundle(press).whole(earlier)
    return json.dumps(bundle, ensure_ascii=False, separators=(",", ":")).encode()


def _showing(template: str, **context: Any) -> View:
    return lambda desk: desk.render(template, context)


class _Bundle:
    def __init__(self, press: Press) -> None:
        self.press = press
        self.lines: dict[str, int] = {}
        self.desks = {view: press.desk(view=view) for view in pages.VIEWS}
        self.stencils = Stencils(press)

    def whole(self, earlier: Earlier | None) -> dict[str, Any]:
        press, reading = self.press, self.press.reading
        nodes = list(reading.contents.walk())
        # One query now, and not one for each page.
        reading.rules(node.key for node in nodes)
        slots = {name: press.slot(name) for name in ("title", "page")}
        frame = html_of(press.desk(is_fragment=False).render("offline/frame.html", slots))
        bundle = {
            "token": press.token,
            "frame": frame.replace(f"{slots['title']} · Errata", slots["title"]),
            "pages": self._pages(),
            "rules": {node.slug: self._rule(node, earlier) for node in nodes},
            "tabs": {view: self._unchanged_tabs(view) for view in pages.VIEWS},
            "search": search_kit(press),
        }
        files = [*files_in("\n".join([frame, *self.lines])), *map(static, ICONS.values())]
        return bundle | {"lines": list(self.lines), "files": list(dict.fromkeys(files))}

    def _pages(self) -> dict[str, dict[str, list[int]]]:
        """By their paths. Those that have no path of their own start with a question mark."""
        query = self.press.slot("query")
        views: dict[str, View] = dict(self.press.packet_pages()) | {
            "outline/": pages.outline_page,
            "search/": pages.search_page,
            "?searched": _showing("rules/search.html", query=query),
            "?no-such-rule": _showing("rules/no_such_rule.html", query=query),
            "?no-signal": _showing("offline/apology.html"),
            "?outdated": _showing("offline/apology.html", is_outdated=True),
        }
        return {
            path: {
                "whole": self._page(path, view, is_fragment=False),
                "fragment": self._page(path, view, is_fragment=True),
            }
            for path, view in views.items()
        }

    def _page(self, path: str, view: View, *, is_fragment: bool) -> list[int]:
        html = html_of(view(self.press.desk(is_fragment=is_fragment)))
        if path == "?searched":
            html = _NO_RESULTS.sub(rf"\1{self.press.slot('results')}", html)
        return self._numbered(html)

    def _rule(self, node: Node, earlier: Earlier | None) -> dict[str, Any]:
        desk, reading = self.desks[""], self.press.reading
        parent = reading.contents.get(node.parent)
        texts = earlier and earlier.texts(node, self.press.token)
        html = (
            {name: self._numbers(lines) for name, lines in texts.items()}
            if texts
            else {name: self._numbered(text) for name, text in self._texts(node)}
        )
        return {"url": desk.links.rule(node.slug), "parent": parent and parent.slug, "html": html}

    def _texts(self, node: Node) -> Iterator[tuple[str, str]]:
        reading = self.press.reading
        yield from self._views(node)
        if reading.contents.child_keys(node) and node.key not in reading.deleted:
            yield "below", sub_rule_list(self.desks[""], node)

    def _views(self, node: Node) -> Iterator[tuple[str, str]]:
        """An unchanged rule reads the same in every view but for its tabs, so one will do."""
        reading = self.press.reading
        shown = [node, *pages.inline_sub_rules(reading, node)]
        ruled = {ruling.rule for ruling in reading.rulings}
        if any(each.key in reading.changed or each.key in ruled for each in shown):
            for view, desk in self.desks.items():
                yield view, self.stencils.page(desk, node)
        else:
            html = self.stencils.page(self.desks[""], node)
            yield "", _TABS.sub(self.press.slot("tabs"), html, 1)

    def _unchanged_tabs(self, view: str) -> str:
        desk = self.desks[view]
        context = {"view": view, "tabs": pages.tabs(desk, self.press.slot("slug"), view)}
        return html_of(desk.render("rules/_tabs.html", context))

    def _numbered(self, html: str) -> list[int]:
        return self._numbers(match[0].strip(" ") for match in _LINE.finditer(html))

    def _numbers(self, lines: Iterable[str]) -> list[int]:
        return [self.lines.setdefault(line, len(self.lines)) for line in lines if line]
