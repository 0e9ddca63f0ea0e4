"""Entries that change the same text, and the organiser's leave for both to stay on."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from rules.models.values import INSTRUCTION
from rules.publishing.plans import Plan
from rules.queries.values import ChangeInForce, EntryInfo, RuleInForce
from rules.text.contents import Node
from rules.text.resolution import State


@dataclass(frozen=True, slots=True)
class Side:
    entry: EntryInfo
    changes: tuple[ChangeInForce, ...]

    @property
    def pinned(self) -> str:
        """The entry's slug, then `@` and a digest of its clashing words."""
        wording = json.dumps([INSTRUCTION.dump(each.instruction) for each in self.changes])
        return f"{self.entry.slug}@{hashlib.sha256(wording.encode()).hexdigest()[:12]}"


@dataclass(frozen=True, slots=True)
class Clash:
    """`winner` holds and `loser` is overridden, in each of `rules`."""

    winner: Side
    loser: Side
    rules: tuple[Node, ...]

    @property
    def confirmation(self) -> tuple[str, str]:
        return self.winner.pinned, self.loser.pinned

    @property
    def place(self) -> str:
        return ", ".join(node.name for node in self.rules)

    def is_named_by(self, pair: Sequence[str]) -> bool:
        """Whatever wordings the pair was pinned to."""
        slugs = {name.partition("@")[0].lower() for name in pair}
        return slugs == {self.winner.entry.slug, self.loser.entry.slug}

    def is_confirmed_by(self, plan: Plan) -> bool:
        """A packet file may give bare slugs. Publishing pins them to the wordings of that day."""
        bare = (pair for pair in plan.confirmed if "@" not in "".join(pair))
        is_named = self.confirmation in plan.confirmed or any(map(self.is_named_by, bare))
        return plan.confirm_clashes or is_named

    def __str__(self) -> str:
        message = _("%(rule)s: “%(winner)s” (%(winner_slug)s) overrides “%(loser)s” (%(slug)s).")
        return message % {
            "rule": self.place,
            "winner": self.winner.entry.title,
            "winner_slug": self.winner.entry.slug,
            "loser": self.loser.entry.title,
            "slug": self.loser.entry.slug,
        }


def find_clashes(rules: Iterable[RuleInForce]) -> list[Clash]:
    """One for each pair of entries. The winner may be on a rule above, which it deletes."""
    placed = [(rule.node, change) for rule in rules for change in rule.changes]
    changes = {change.outcome.key: change for _node, change in placed}
    pairs: dict[tuple[int, int], list[tuple[ChangeInForce, ChangeInForce, Node]]] = {}
    for node, loser in placed:
        winner = changes.get(loser.outcome.rival or 0)
        if winner and loser.outcome.state is State.OVERRIDDEN:
            pairs.setdefault((winner.entry.id, loser.entry.id), []).append((winner, loser, node))
    return [
        Clash(_side(winners), _side(losers), tuple(dict.fromkeys(nodes)))
        for winners, losers, nodes in (zip(*found, strict=True) for found in pairs.values())
    ]


def _side(changes: Sequence[ChangeInForce]) -> Side:
    return Side(changes[0].entry, tuple({each.outcome.key: each for each in changes}.values()))
