"""Where each rule stands among the others. Packet versions store `Node` and `Part`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from rules.text.citing.names import number_key, title_key
from rules.text.citing.references import Reference
from rules.text.grouping import grouped


class Source(StrEnum):
    PRINTED = "printed"
    CITED = "cited"
    ADDED = "added"


@dataclass(frozen=True, slots=True)
class Node:
    """A rule without its text. `book` is a code, and `size` the length of its own text.

    `lead` holds the opening words of a numbered paragraph that has no title.
    """

    key: int
    slug: str
    title: str
    number: str = ""
    book: str = ""
    pages: tuple[int, ...] = ()
    parent: int | None = None
    source: Source = Source.PRINTED
    size: int = 0
    lead: str = ""

    def __hash__(self) -> int:
        # Nodes are in cache keys, of which one search hashes hundreds.
        return self.key

    @property
    def name(self) -> str:
        return self.title or self.number

    @property
    def label(self) -> str:
        return " ".join(filter(None, [self.number, self.title or self.lead]))


@dataclass(frozen=True, slots=True)
class Part:
    """A run of top-level rules under one heading: a book, or a section of a sheet."""

    title: str
    roots: tuple[int, ...]
    subtitle: str = ""


class Index:
    """Rules in reading order, arranged for look-up. A book's is built once and shared."""

    def __init__(self, nodes: Iterable[Node]) -> None:
        self.nodes = {node.key: node for node in nodes}
        self.slugs = {node.slug: node for node in self.nodes.values()}
        self.children: dict[int | None, list[int]] = {}
        for node in self.nodes.values():
            self.children.setdefault(node.parent, []).append(node.key)

    def named_by(self, reference: Reference) -> Sequence[Node]:
        if reference.kind == "title":
            return self._titles.get(title_key(reference.value), ())
        if reference.kind == "number":
            return self._numbers.get(number_key(reference.value), ())
        if reference.kind == "page":
            return self._pages.get(reference.value, ())
        return [self.slugs[reference.value]] if reference.value in self.slugs else ()

    @cached_property
    def _titles(self) -> dict[str, list[Node]]:
        return grouped((title_key(node.title), node) for node in self.nodes.values() if node.title)

    @cached_property
    def _numbers(self) -> dict[str, list[Node]]:
        numbered = (node for node in self.nodes.values() if node.number)
        return grouped((number_key(node.number), node) for node in numbered)

    @cached_property
    def _pages(self) -> dict[str, list[Node]]:
        printed = (node for node in self.nodes.values() if node.source is Source.PRINTED)
        return grouped((str(page), node) for node in printed for page in node.pages)


# With more namesakes than this ("Actions" in a bestiary), a mention is too vague to follow.
_MOST_NAMESAKES = 12


class Contents:
    """The rules of a ruleset: its books' shared indexes, with what its sheets cite and add.

    `children` replaces the sub-rules of the few rules that gain some, so that making one of these
    costs the same however large the books are.
    """

    def __init__(
        self,
        parts: Sequence[Part],
        indexes: Sequence[Index],
        children: Mapping[int, Sequence[int]] | None = None,
    ) -> None:
        self.parts = tuple(part for part in parts if part.roots)
        self._indexes = indexes
        self._children = children or {}

    def followed_by(self, title: str, nodes: Sequence[Node]) -> "Contents":
        """These rules and then one more part, of top-level nodes."""
        part = Part(title, tuple(node.key for node in nodes))
        return Contents([*self.parts, part], [*self._indexes, Index(nodes)], self._children)

    def get(self, key: int | None) -> Node | None:
        for index in self._indexes:
            if key in index.nodes:
                return index.nodes[key]
        return None

    def __getitem__(self, key: int) -> Node:
        if node := self.get(key):
            return node
        raise KeyError(key)

    def find(self, slug: str) -> Node | None:
        return next((index.slugs[slug] for index in self._indexes if slug in index.slugs), None)

    def child_keys(self, node: Node) -> Sequence[int]:
        if node.key in self._children:
            return self._children[node.key]
        for index in self._indexes:
            if node.key in index.nodes:
                return index.children.get(node.key, ())
        return ()

    def children(self, node: Node) -> list[Node]:
        return [self[key] for key in self.child_keys(node)]

    def ancestors(self, node: Node) -> list[Node]:
        """Outermost first."""
        above: list[Node] = []
        while parent := self.get((above[-1] if above else node).parent):
            above.append(parent)
        return above[::-1]

    def walk(self, keys: Iterable[int] | None = None) -> Iterator[Node]:
        """These rules and all below them in reading order; by default, every rule."""
        stack = [iter(self._roots if keys is None else keys)]
        while stack:
            if (key := next(stack[-1], None)) is None:
                stack.pop()
                continue
            yield (node := self[key])
            stack.append(iter(self.child_keys(node)))

    def previous(self, node: Node) -> Node | None:
        """The rule before this one at its own level, or else the one above."""
        return self._sibling(node, -1) or self.get(node.parent)

    def following(self, node: Node) -> Node | None:
        """The first rule after this one and its sub-rules."""
        outwards = [node, *reversed(self.ancestors(node))]
        return next(filter(None, (self._sibling(each, 1) for each in outwards)), None)

    def follow(self, reference: Reference, start: Node | None = None) -> Node | None:
        """The rule that a mention in `start` means: of several, the one nearest to it."""
        found = [node for index in self._indexes for node in index.named_by(reference)]
        if reference.kind == "page":
            books = {start.book} if start and start.book else {node.book for node in found}
            found = [node for node in found if {node.book} == books]
            opening = (node for node in found if str(node.pages[0]) == reference.value)
            return next(opening, found[0] if found else None)
        if not 1 < len(found) <= _MOST_NAMESAKES:
            return found[0] if len(found) == 1 else None
        others = [node for node in found if node != start]
        home = {node.key for node in (*self.ancestors(start), start)} if start else set()

        def nearness(node: Node) -> tuple[int, int]:
            above = self.ancestors(node)
            return sum(each.key in home for each in above), -len(above)

        return max(others, key=nearness)

    @cached_property
    def _roots(self) -> list[int]:
        return [key for part in self.parts for key in part.roots]

    def _sibling(self, node: Node, step: int) -> Node | None:
        parent = self.get(node.parent)
        siblings = self.child_keys(parent) if parent else self._roots
        if node.key not in siblings:
            return None
        at = siblings.index(node.key) + step
        return self[siblings[at]] if 0 <= at < len(siblings) else None
