"""The contents as nested lists, cut to a size that a phone loads at once."""

from collections.abc import Collection, Sequence

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from rules.queries.vocabulary import pages
from rules.text.contents import Node, Part
from rules.views.desk import Desk

_MOST_LINKS = 400


def whole_outline(desk: Desk) -> list[tuple[Part, SafeString]]:
    """As many levels as fit. Deeper rules are reached through their parents' pages."""
    contents = desk.reading.contents
    level = [key for part in contents.parts for key in part.roots]
    opened: set[int] = set()
    room = _MOST_LINKS - len(level)
    while level:
        level.sort(key=lambda key: len(contents.child_keys(contents[key])))
        below: list[int] = []
        for key in level:
            if 0 < len(children := contents.child_keys(contents[key])) <= room:
                opened.add(key)
                room -= len(children)
                below += children
        level = below if sum(len(contents.child_keys(contents[k])) for k in below) <= room else []
    return _Outline(desk, opened, None).parts()


def outline_around(desk: Desk, current: Node | None) -> list[tuple[Part, SafeString]]:
    """The top level, opened along the way to one rule."""
    path = [*desk.reading.contents.ancestors(current), current] if current else []
    return _Outline(desk, {node.key for node in path}, current).parts()


def sub_rule_list(desk: Desk, node: Node) -> SafeString:
    return _Outline(desk, (), None).list_of(desk.reading.contents.child_keys(node))


class _Outline:
    """Built in Python: a recursive template takes ten times as long."""

    def __init__(self, desk: Desk, opened: Collection[int], current: Node | None) -> None:
        self.desk, self.opened, self.current = desk, opened, current
        self.contents = desk.reading.contents

    def parts(self) -> list[tuple[Part, SafeString]]:
        return [(part, self.list_of(part.roots)) for part in self.contents.parts]

    def list_of(self, keys: Sequence[int]) -> SafeString:
        items = format_html_join("", "<li>{}{}</li>", (self._item(self.contents[k]) for k in keys))
        return format_html('<ul class="outline">{}</ul>', items)

    def _item(self, node: Node) -> tuple[SafeString, SafeString]:
        link = format_html(
            '<a href="{}"{}><span>{}</span>{}<small>{}</small></a>',
            self.desk.links.rule(node.slug),
            SafeString(' aria-current="page"' if node == self.current else ""),
            node.label,
            self._flag(node),
            pages(node.pages[:1]),
        )
        children = self.contents.child_keys(node)
        if not children or node.key not in self.opened or node.key in self.desk.reading.deleted:
            return link, SafeString()
        return link, self.list_of(children)

    def _flag(self, node: Node) -> SafeString:
        reading = self.desk.reading
        if node.key in reading.deleted:
            word = _("removed")
        elif node.key in reading.changed and node.source == "printed":
            word = _("changed")
        elif node.source == "added" and node.parent is not None:
            word = _("new")
        elif node.key in reading.above_changes and node.key not in self.opened:
            word = _("has changes")
        else:
            return SafeString()
        return format_html('<span class="flag">{}</span>', word)
