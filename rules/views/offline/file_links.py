"""Links inside the one-file copy: to an anchor if it holds the page, and otherwise to the site."""

import re
from collections.abc import Mapping

from rules.views.addresses import origin_of
from rules.views.offline.press import Press

_LINK = re.compile(r'(<(?:a|form)\b[^<>]*? (?:href|action)=")(/(?!/)[^"]*|\?page=\d+)')
_RULE = re.compile(r"rules/([^/]+)/")


class FileLinks:
    """`anchors` names the section for each path under the root."""

    def __init__(self, press: Press, anchors: Mapping[str, str]) -> None:
        desk = press.desk()
        self._site = origin_of(desk.request)
        self._anchors = anchors
        self._root = desk.links.root
        self._home = press.version.get_absolute_url() if press.version else "/"

    def relinked(self, html: str) -> str:
        html = _LINK.sub(lambda link: link[1] + self._target(link[1], link[2]), html)
        return html.replace(self._root, self._home)

    def _target(self, tag: str, url: str) -> str:
        if url.startswith("?"):
            # Only the list of what is new has later pages.
            return f"{self._site}{self._root}whats-new/{url}"
        url, _, fragment = url.partition("#")
        path, _, query = url.partition("?")
        inner = path.removeprefix(self._root)
        # Without scripts, only the site can answer a form.
        if not tag.startswith("<form"):
            if rule := _RULE.fullmatch(inner):
                return f"#{fragment or 'rule-' + rule[1]}"
            if inner == "search/":
                return f"#search?{query}" if query else "#search"
            if inner in self._anchors:
                return f"#{fragment or self._anchors[inner]}"
        return f"{self._site}{url}{'#' if fragment else ''}{fragment}"
