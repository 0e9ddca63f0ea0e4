"""Where each of an older edition's rule numbers leads in a newer one."""

import re
from collections import defaultdict
from dataclasses import dataclass

from rules.queries.comparing.editions import EditionChanges
from rules.text.citing.names import fold_words, number_key
from rules.text.contents import Node
from rules.text.matching import Fate

_STEP = re.compile(r"\d+|[^\W\d_]+")


@dataclass(frozen=True, slots=True)
class Renumbering:
    """`new` is empty for a rule that was removed, and has each part of one that was split."""

    old: Node
    new: tuple[Node, ...]
    fate: Fate

    @property
    def keeps_number(self) -> bool:
        return [node.number for node in self.new] == [self.old.number]


def number_map(changes: EditionChanges) -> list[Renumbering]:
    """Every numbered rule of the older edition, in its order."""
    leading = defaultdict(list)
    for pair in changes.pairs:
        if pair.old:
            leading[pair.old.key].append(pair)
    return [
        Renumbering(node, tuple(pair.new for pair in pairs if pair.new), pairs[0].change)
        for node in changes.before.nodes.values()
        if node.number and (pairs := leading[node.key])
    ]


def search_numbers(rows: list[Renumbering], query: str) -> list[Renumbering]:
    """An old number and those below it: 4.3 finds 4.3a, but not 4.30. Failing that, by title."""
    steps = _steps(query)
    if found := [row for row in rows if steps and _steps(row.old.number)[: len(steps)] == steps]:
        return found
    words = " ".join(fold_words(query))
    return [row for row in rows if words and words in " ".join(fold_words(row.old.title))]


def new_holder(changes: EditionChanges, query: str) -> Node | None:
    """The rule that has taken this number over, and that an old citation now seems to mean."""
    steps = _steps(query)
    for pair in changes.pairs if steps else ():
        if pair.new and _steps(pair.new.number) == steps:
            return None if pair.old and pair.old.number == pair.new.number else pair.new
    return None


def _steps(number: str) -> list[str]:
    return _STEP.findall(number_key(number.strip()))
