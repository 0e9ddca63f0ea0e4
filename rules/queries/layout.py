"""Fitting the rules that sheets cite or add among those that the books print."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from rules.queries.landing import Landed
from rules.queries.values import BookInfo
from rules.text.cache import MEGABYTE, BoundedCache
from rules.text.changes import Position
from rules.text.contents import Contents, Index, Node, Part, Source


@dataclass(frozen=True, slots=True)
class _Plan:
    """`Contents` without the books' own indexes, which it mustn't keep alive."""

    parts: Sequence[Part]
    extras: Index
    children: dict[int, list[int]]

    @property
    def weight(self) -> int:
        lists = [*self.children.values(), *(part.roots for part in self.parts)]
        return 1000 + 500 * len(self.extras.nodes) + 8 * sum(map(len, lists))


_PLANS = BoundedCache[_Plan](MEGABYTE, lambda plan: plan.weight)


def lay_out(
    scope: Hashable, books: Sequence[BookInfo], indexes: dict[str, Index], changes: Iterable[Landed]
) -> Contents:
    """`indexes` holds the books with text, by code; `changes` are the active ones, in order.

    `scope` must differ whenever a stored change or book does.
    """
    for index in indexes.values():
        changes = [landed for landed in changes if landed.key not in index.nodes]
    key = scope, tuple(books), tuple((landed.change.key, landed.key) for landed in changes)
    plan = _PLANS.get(key, lambda: _plan(books, indexes, changes))
    return Contents(plan.parts, [*indexes.values(), plan.extras], plan.children)


def _plan(books: Sequence[BookInfo], indexes: dict[str, Index], changes: Iterable[Landed]) -> _Plan:
    extras: dict[int, Landed] = {}
    for landed in changes:
        if landed.key not in extras or landed.node.source is Source.ADDED:
            extras[landed.key] = landed
    layout = _Layout(books, indexes)
    cited = [landed for landed in extras.values() if landed.node.source is Source.CITED]
    for landed in sorted(cited, key=lambda landed: _page_order(landed.node)):
        layout.cite(landed)
    for landed in extras.values():
        if landed.node.source is Source.ADDED:
            layout.add(landed)
    return layout.plan()


def _page_order(node: Node) -> tuple[bool, int]:
    return not node.pages, min(node.pages, default=0)


class _Layout:
    def __init__(self, books: Sequence[BookInfo], indexes: dict[str, Index]) -> None:
        self.indexes = indexes
        self.books = {book.code: book for book in books}
        self.nodes: dict[int, Node] = {}
        self.children: dict[int, list[int]] = {}
        self.placed: dict[tuple[Position, int], int] = {}
        self.book_roots = {
            code: list(indexes[code].children.get(None, ())) if code in indexes else []
            for code in [*self.books, ""]
        }
        self.lost: list[int] = []
        self.sheet_roots: dict[tuple[str, str], list[int]] = {}

    def cite(self, landed: Landed) -> None:
        node = self.nodes[landed.key] = replace(landed.node, key=landed.key)
        if landed.change.unmatched:
            self.lost.append(node.key)
            return
        only_book = next(iter(self.books)) if len(self.books) == 1 else ""
        roots = self.book_roots[node.book or only_book]
        # A partial edition's few rules share the list, so find this one's page among them.
        at = len(roots)
        while at and (before := self._node(roots[at - 1])):
            if _page_order(before) <= _page_order(node):
                break
            at -= 1
        roots.insert(at, node.key)

    def add(self, landed: Landed) -> None:
        anchor = self._node(landed.place[1]) if landed.place else None
        if landed.place and anchor:
            self._place(landed.node, landed.place[0], anchor)
            return
        self.nodes[landed.key] = landed.node
        bundle = landed.entry.mod or landed.entry.section
        heading = (landed.entry.sheet.title, bundle.title if bundle else "")
        self.sheet_roots.setdefault(heading, []).append(landed.key)

    def plan(self) -> _Plan:
        uncited = _("No book given") if self.books else _("The printed rules")
        parts = [
            Part(self.books[code].title if code else uncited, tuple(roots))
            for code, roots in self.book_roots.items()
        ]
        for (sheet, bundle), roots in self.sheet_roots.items():
            parts.append(Part(bundle or sheet, tuple(roots), sheet if bundle else ""))
        parts.append(Part(_("Not found in the book"), tuple(self.lost)))
        return _Plan(parts, Index(self.nodes.values()), self.children)

    def _node(self, key: int) -> Node | None:
        pools = (self.nodes, *(index.nodes for index in self.indexes.values()))
        return next((nodes[key] for nodes in pools if key in nodes), None)

    def _place(self, node: Node, position: Position, anchor: Node) -> None:
        inside = position in (Position.START, Position.END)
        parent = anchor.key if inside else anchor.parent
        siblings = self._roots_holding(anchor) if parent is None else self._children_of(parent)
        if (earlier := self.placed.get((position, anchor.key))) is not None:
            at = siblings.index(earlier) + 1
        elif inside:
            at = 0 if position is Position.START else len(siblings)
        else:
            at = siblings.index(anchor.key) + (position is Position.AFTER)
        siblings.insert(at, node.key)
        self.placed[position, anchor.key] = node.key
        self.nodes[node.key] = replace(node, parent=parent)

    def _children_of(self, key: int) -> list[int]:
        if key not in self.children:
            printed = (index.children.get(key, ()) for index in self.indexes.values())
            self.children[key] = [child for children in printed for child in children]
        return self.children[key]

    def _roots_holding(self, node: Node) -> list[int]:
        lists = (*self.book_roots.values(), *self.sheet_roots.values(), self.lost)
        return next(roots for roots in lists if node.key in roots)
