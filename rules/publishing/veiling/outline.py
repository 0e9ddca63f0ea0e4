"""A version's snapshot without the headings, names and pictures that are down."""

from collections.abc import Mapping
from dataclasses import replace

from django.utils.translation import gettext as _

from rules.publishing.snapshots import Snapshot
from rules.publishing.veiling.rules import veiled_rule
from rules.publishing.veiling.veil import Veil
from rules.queries.values import BookInfo, RuleInForce, Ruling
from rules.queries.vocabulary import pages, place
from rules.text.citing.slugs import slugify
from rules.text.contents import Contents, Index, Node, Part, Source


class Veiled:
    """`changed` holds the published rules that have changes: `self.changed` is them as now read."""

    def __init__(self, published: Snapshot, changed: Mapping[int, RuleInForce], veil: Veil) -> None:
        self._published, self._veil, self._was = published, veil, changed
        self._contents = Contents(published.parts, [Index(published.outline)])
        self._rules = {key: veiled_rule(rule, veil) for key, rule in changed.items()}
        self._nodes: dict[int, Node] = {}
        # Rules that a sheet added, where what added them is down.
        self._unnamed: set[int] = set()
        parts = tuple(map(self._part, published.parts))
        self.changed = {key: self._rule(key) for key in self._rules if key in self._nodes}
        self.snapshot = self._snapshot(parts)

    def _part(self, part: Part) -> Part:
        nodes = [node for each in self._contents.walk(part.roots) if (node := self._node(each))]
        roots = tuple(node.key for node in nodes if node.parent is None)
        is_a_sheets = all(self._contents[key].source is Source.ADDED for key in part.roots)
        if is_a_sheets and self._unnamed.issuperset(part.roots):
            return Part(_("Taken down"), roots)
        return replace(part, roots=roots)

    def _node(self, node: Node) -> Node | None:
        """A book's headings go with it. A rule that is changed stays, named as it was cited."""
        is_books = node.source is Source.PRINTED and node.book in self._veil.books
        rule = self._rules.get(node.key)
        if is_books and rule is None:
            return None
        if rule and (is_books or (rule.notice and node.source is not Source.PRINTED)):
            node = self._as_cited(node, rule)
        if node.parent not in self._nodes:
            node = replace(node, parent=None)
        self._nodes[node.key] = node
        return node

    def _as_cited(self, node: Node, rule: RuleInForce) -> Node:
        if node.source is Source.ADDED:
            if any(change.instruction.adds_rule for change in rule.changes):
                return node
            self._unnamed.add(node.key)
        cited = (change.citation for change in rule.changes)
        named = next((each for each in cited if each.title or each.number), None)
        title, number = (named.title, named.number) if named else ("", node.number)
        if not (title or number):
            title = pages(node.pages) if rule.changes and node.pages else _("Taken down")
            title = rule.changes[0].entry.title if rule.changes and not node.pages else title
        # A slug is made from a heading, so it lasts only if a standing change says as much.
        says = slugify(title) if title else ""
        keeps_slug = not node.title or (named is not None and bool(says) and says in node.slug)
        return replace(
            node,
            slug=node.slug if keeps_slug else f"rule--{node.key}",
            title=title,
            number=number,
            lead="",
            source=Source.CITED if node.source is Source.PRINTED else node.source,
        )

    def _rule(self, key: int) -> RuleInForce:
        rule = self._rules[key]
        notice, governors = rule.notice, []
        for governor in rule.governors:
            node = self._contents.find(governor.slug)
            if gap := node and node.key in self._rules and self._rules[node.key].notice:
                notice = notice or gap
            else:
                governors.append(governor)
        return replace(rule, node=self._nodes[key], notice=notice, governors=tuple(governors))

    def _snapshot(self, parts: tuple[Part, ...]) -> Snapshot:
        was, veil = self._published, self._veil
        standing = {each.entry.mod for rule in self.changed.values() for each in rule.changes}
        gone = {each.entry.mod for rule in self._was.values() for each in rule.changes} - standing
        slugs = {mod.slug for mod in gone if mod}
        return replace(
            was,
            books=tuple(_cited(book) if book.code in veil.books else book for book in was.books),
            sheets=tuple(sheet for sheet in was.sheets if sheet.id not in veil.sheets),
            mods=tuple(mod for mod in was.mods if mod.slug not in slugs),
            labels={slug: label for slug, label in was.labels.items() if slug not in slugs},
            parts=parts,
            outline=tuple(self._nodes.values()),
            deleted=tuple(key for key in was.deleted if key in self._nodes),
            icons={name: icon for name, icon in was.icons.items() if not veil.hides(icon.url)},
            logo="" if veil.hides(was.logo) else was.logo,
            rulings=tuple(map(self._ruling, was.rulings)),
        )

    def _ruling(self, ruling: Ruling) -> Ruling:
        """One on a rule that has gone with its book still says where to look."""
        node = self._contents.get(ruling.rule)
        if node is None or node.key in self._nodes:
            return ruling
        return replace(ruling, rule=None, about=place(node) or f"{node.book} {node.number}".strip())


def _cited(book: BookInfo) -> BookInfo:
    return BookInfo(
        book.id, book.code, book.title, language=book.language, publisher_url=book.publisher_url
    )
