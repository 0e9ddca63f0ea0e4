"""A matching as its curator works through it: the counts, and the pairs in piles."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy, pgettext_lazy

from rules import access
from rules.access import Viewer
from rules.models import Edition
from rules.queries.lineage import rule_changes
from rules.queries.matching.standing import matched_edition
from rules.text.citing.names import fold_words
from rules.text.contents import Node
from rules.text.matching import DOUBTFUL, Fate

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

WORDS = {
    Fate.SAME: pgettext_lazy("rules", "unchanged"),
    Fate.MOVED: pgettext_lazy("rules", "moved"),
    Fate.REWORDED: pgettext_lazy("rules", "reworded"),
    Fate.SPLIT: pgettext_lazy("rules", "split"),
    Fate.MERGED: pgettext_lazy("rules", "merged"),
    Fate.ADDED: pgettext_lazy("rules", "added"),
    Fate.REMOVED: pgettext_lazy("rules", "removed"),
}


@dataclass(frozen=True, slots=True)
class Pair:
    old: Node | None
    new: Node | None
    change: Fate
    certainty: float
    is_checked: bool

    @property
    def word(self) -> "StrOrPromise":
        return WORDS[self.change]

    @property
    def slugs(self) -> str:
        """How a form names it."""
        return "/".join(node.slug if node else "" for node in (self.old, self.new))


@dataclass(frozen=True, slots=True)
class Pile:
    name: str
    heading: "StrOrPromise"
    pairs: list[Pair]

    @property
    def left(self) -> int:
        return sum(not pair.is_checked for pair in self.pairs)


# In the order in which they are worth a look.
_PILES: dict[str, tuple["StrOrPromise", Callable[[Pair], bool]]] = {
    "doubtful": (gettext_lazy("Doubtful"), lambda pair: pair.certainty < DOUBTFUL),
    "removed": (gettext_lazy("Removed"), lambda pair: pair.change is Fate.REMOVED),
    "added": (gettext_lazy("Added"), lambda pair: pair.change is Fate.ADDED),
    "split": (gettext_lazy("Split parts"), lambda pair: pair.change is Fate.SPLIT),
    "merged": (gettext_lazy("Merged"), lambda pair: pair.change is Fate.MERGED),
    "reworded": (gettext_lazy("Reworded"), lambda pair: pair.change is Fate.REWORDED),
    "moved": (gettext_lazy("Moved"), lambda pair: pair.change is Fate.MOVED),
}


class Review:
    def __init__(self, viewer: Viewer, previous: Edition, edition: Edition) -> None:
        self.previous, self.edition = previous, edition
        rows = edition.matches.values_list("old", "new", "certainty", "is_checked")
        said: dict[tuple[int | None, int | None], tuple[float, bool]] = {
            (old, new): (certainty, is_checked) for old, new, certainty, is_checked in rows
        }
        self.pairs = [
            Pair(each.old, each.new, each.change, *said.get(keys, (1.0, False)))
            for each in rule_changes(viewer, previous, edition)
            for keys in [(each.old.key if each.old else None, each.new.key if each.new else None)]
        ]

    @classmethod
    def of(cls, viewer: Viewer, edition: Edition) -> "Review | None":
        """None unless it is theirs to review, and there is an earlier edition to set it against."""
        previous = access.may_alter_edition(viewer, edition) and matched_edition(viewer, edition)
        return cls(viewer, previous, edition) if previous else None

    def summary(self) -> list[tuple["StrOrPromise", int]]:
        """A split rule counts once, however many its parts."""
        rules = {(pair.change, pair.old or pair.new) for pair in self.pairs}
        counts = Counter(change for change, _rule in rules)
        return [(word, counts[change]) for change, word in WORDS.items() if counts[change]]

    @cached_property
    def piles(self) -> list[Pile]:
        """Those that hold anything. In each, what is unchecked and least certain comes first."""
        pairs = sorted(self.pairs, key=lambda pair: (pair.is_checked, pair.certainty))
        piles = (
            Pile(name, heading, list(filter(belongs, pairs)))
            for name, (heading, belongs) in _PILES.items()
        )
        return [pile for pile in piles if pile.pairs]

    @property
    def doubts_left(self) -> int:
        return sum(pair.certainty < DOUBTFUL and not pair.is_checked for pair in self.pairs)

    def named(self, typed: str) -> list[Pair]:
        return [
            pair for pair in self.pairs if is_named(pair.old, typed) or is_named(pair.new, typed)
        ]


def is_named(node: Node | None, typed: str) -> bool:
    """Whether each word typed is in its number, or its title or opening words."""
    if node is None:
        return False
    label = " ".join(fold_words(node.label))
    return all(word in node.number.casefold() or _is_in(word, label) for word in typed.split())


def _is_in(word: str, label: str) -> bool:
    folded = " ".join(fold_words(word))
    return bool(folded) and folded in label
