"""The rules as an author has them open: how to cite each, and what text they write on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.models import EntryRevision, ErrataEntry
from rules.queries.choices import Choices
from rules.queries.editions import edition_index, printed_texts
from rules.queries.games import as_if_on
from rules.queries.in_force import LiveReading
from rules.queries.landing import Landed, land
from rules.queries.values import EntryInfo
from rules.text.authoring.grounds import Ground
from rules.text.changes import Citation
from rules.text.citing.names import exact_key
from rules.text.citing.references import Reference
from rules.text.contents import Node, Source

ABOVE = " › "


@dataclass(frozen=True)
class OpenRule:
    """A rule that an author has pointed at. `hidden` are the unpublished entries in its ground."""

    node: Node
    citation: Citation
    edition_id: int | None
    ground: Ground
    hidden: tuple[EntryInfo, ...] = ()


class Bench:
    """A reading for writing one entry: a new one, or `entry`."""

    def __init__(self, choices: Choices, entry: ErrataEntry | None = None) -> None:
        self.entry = entry
        self.choices = (
            as_if_on(choices.with_sheet(entry.sheet.slug), entry.slug) if entry else choices
        )
        self.reading = LiveReading(self.choices)
        self.contents = self.reading.contents
        self._own = self.choices.entries.get(entry.slug) if entry else None
        self._opened: dict[int, OpenRule] = {}

    @property
    def has_text(self) -> bool:
        """Whether a whole book is on file, so that a rule can be found before it is changed."""
        return any(book.edition_id and not book.is_partial for book in self.reading.books)

    def open(self, node: Node) -> OpenRule:
        if node.key not in self._opened:
            self._opened[node.key] = self._open(node)
        return self._opened[node.key]

    def landings(self, revision: EntryRevision) -> list[Landed]:
        """Where each change of one of the entry's revisions lands."""
        assert self._own
        editions = {None, *(book.edition_id for book in self.reading.books)}
        return [
            land(change, bindings, self._own.info, self.reading.books)
            for change in revision.changes.order_by("position")
            .select_related("rule")
            .prefetch_related("bindings")
            for bindings in [[b for b in change.bindings.all() if b.edition_id in editions]]
        ]

    def full_name(self, node: Node) -> str:
        return ABOVE.join(each.name for each in (*self.contents.ancestors(node), node))

    def named(self, name: str) -> list[Node]:
        """The rules that a title or number may mean. Headings above it come first, with `›`."""
        *above, own = map(exact_key, name.replace(">", ABOVE.strip()).split(ABOVE.strip()))
        found = [
            node
            for node in self.contents.walk()
            if own and own in map(exact_key, {node.title, node.number, node.label})
        ]
        paths = {n: [exact_key(each.name) for each in self.contents.ancestors(n)] for n in found}
        exact = [node for node in found if above and paths[node] == above]
        return exact or [node for node in found if set(above) <= set(paths[node])]

    def _open(self, node: Node) -> OpenRule:
        book = self.reading.book(node.book) if node.source is Source.PRINTED else None
        edition = book.edition_id if book else None
        beneath = list(self._beneath(node))
        hidden = tuple(each.entry for each in beneath if each.entry.is_hidden)
        is_private = bool(book and book.is_private)
        ground = Ground(
            printed_texts([edition], [node.key]).get(node.key) if edition else None,
            tuple(each.change for each in beneath),
            quoting=not (is_private or hidden),
        )
        return OpenRule(node, self.cite(node), edition, ground, hidden)

    def cite(self, node: Node) -> Citation:
        book = self.reading.book(node.book)
        if node.source is not Source.PRINTED or book is None:
            return self._own_citation(node)
        index = edition_index(self.reading.game, book)
        named = Reference("number", node.number) if node.number else Reference("title", node.title)
        rivals = [rule for rule in index.named_by(named) if rule != node]
        if book.is_private and node.pages:
            rivals = [rule for rule in rivals if set(rule.pages) & set(node.pages)]
        return Citation(node.title, node.number, node.book, node.pages, self._path(node, rivals))

    def _own_citation(self, node: Node) -> Citation:
        """How the change that adds a rule, or the first that cites it, names it."""
        landed = self.reading.landed_on(node.key)
        return max(landed, key=lambda each: each.change.instruction.adds_rule).citation

    def _path(self, node: Node, rivals: Sequence[Node]) -> tuple[str, ...]:
        """The nearest headings above a rule, as few as tell it from its namesakes."""
        others = [{each.title for each in self.contents.ancestors(rival)} for rival in rivals]
        path: list[str] = []
        for above in reversed(self.contents.ancestors(node)):
            if others and above.title:
                path.insert(0, above.title)
                others = [titles for titles in others if above.title in titles]
        return tuple(path)

    def _beneath(self, node: Node) -> Iterator[Landed]:
        """Official changes, the one that adds the rule, and those that the entry builds on."""
        own = self._own
        placements = [each.change.placement for each in own.changes] if own else []
        built_on = {mark for placement in placements if placement for mark in placement.over}
        required = {
            member.slug
            for slug in (own.switch.requires if own else ())
            for member in self.choices.board.members.get(slug, ())
        }
        for each in self.reading.landed_on(node.key):
            change = each.change
            if own and each.entry.slug == own.info.slug and not change.instruction.adds_rule:
                if own.info.is_official:
                    return
            elif (
                change.official
                or change.instruction.adds_rule
                or each.entry.slug in required
                or (change.placement and change.placement.fingerprint in built_on)
            ):
                yield each
