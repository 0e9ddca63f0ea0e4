"""What changed between two editions of a book."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _

from rules.access import Viewer
from rules.models import Book, Edition
from rules.queries.books import edition_outline, visible_editions
from rules.queries.comparing.folding import Alteration, fold
from rules.queries.comparing.readings import Contrast
from rules.queries.editions import printed_texts
from rules.queries.lineage import rule_changes
from rules.queries.prose import joined, literal
from rules.text.contents import Index, Node
from rules.text.matching import Fate


@dataclass(frozen=True, slots=True)
class ShownAlteration:
    """With its words, and the rule that it stands under on each side."""

    alteration: Alteration
    parts: tuple[Contrast, ...]
    old_parent: Node | None
    new_parent: Node | None

    @property
    def is_relocated(self) -> bool:
        old, new = self.alteration.old, self.alteration.new
        return bool(old and new) and old[0].parent != new[0].parent


def whole_editions(viewer: Viewer, book: Book) -> list[Edition]:
    """Oldest first. What a typed-in edition lacks says nothing about what the book prints."""
    return list(visible_editions(viewer, book.game).filter(book=book, is_partial=False))


def predecessor(edition: Edition, editions: Sequence[Edition]) -> Edition | None:
    """The one among these that it was matched to, or else the last before it."""
    earlier = [each for each in editions if each.pk < edition.pk]
    matched = (each for each in earlier if each.pk == edition.previous_id)
    return next(matched, earlier[-1] if earlier else None)


class EditionChanges:
    """Takes editions that the viewer may read. Texts are loaded only for what is `shown`."""

    def __init__(self, viewer: Viewer, old: Edition, new: Edition) -> None:
        self.old, self.new = old, new
        self.pairs = rule_changes(viewer, old, new)
        self.before, self.after = edition_outline(old), edition_outline(new)

    @cached_property
    def alterations(self) -> list[Alteration]:
        return list(fold(self.pairs, self.before.nodes.values(), self.after.nodes.values()))

    @cached_property
    def counts(self) -> dict[Fate, int]:
        """How many rules met each fate. A split or a merge counts its old rules."""
        rules = {(pair.change, pair.old or pair.new) for pair in self.pairs}
        found = Counter(fate for fate, _rule in rules)
        return {fate: found[fate] for fate in Fate if found[fate]}

    @property
    def has_numbers(self) -> bool:
        return any(node.number for node in self.before.nodes.values())

    def shown(self, alterations: Sequence[Alteration]) -> list[ShownAlteration]:
        worded = [each for each in alterations if each.fate is not Fate.MOVED]
        was = printed_texts([self.old.pk], {node.key for each in worded for node in each.old})
        now = printed_texts([self.new.pk], {node.key for each in worded for node in each.new})
        return [
            ShownAlteration(
                each,
                contrasts(each, was, now),
                _parent(each.old, self.before),
                _parent(each.new, self.after),
            )
            for each in alterations
        ]


def contrasts(
    alteration: Alteration, was: Mapping[int, str], now: Mapping[int, str]
) -> tuple[Contrast, ...]:
    """What differs in its words, given each side's texts by key."""
    if alteration.fate in (Fate.SAME, Fate.MOVED):
        return ()
    old, new = alteration.old, alteration.new
    heading = alteration.node
    is_regrouped = alteration.fate in (Fate.SPLIT, Fate.MERGED)
    parts = [
        Contrast(
            "", _text(old, was, heading), _text(new, now, heading), is_shown_whole=is_regrouped
        )
    ]
    if alteration.fate is Fate.REWORDED:
        parts.insert(0, Contrast(_("Title"), literal(old[0].title), literal(new[0].title)))
    return tuple(part for part in parts if part.old != part.new)


def _text(nodes: Sequence[Node], texts: Mapping[int, str], heading: Node) -> str:
    """Several rules read as one text. Each opens with its name, unless `heading` has said it."""
    pieces = []
    for at, node in enumerate(nodes):
        name = f"{node.number} {node.title}".strip()
        if name and len(nodes) > 1 and (at or node.title != heading.title):
            pieces.append(f"**{literal(name)}**")
        pieces.append(texts[node.key])
    return joined(pieces)


def _parent(nodes: Sequence[Node], outline: Index) -> Node | None:
    return outline.nodes.get(nodes[0].parent or 0) if nodes else None
