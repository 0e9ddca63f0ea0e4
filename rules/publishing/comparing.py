"""What is different between two ways to play a game, each a ruleset or a packet's version."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from rules.publishing.frozen import FrozenReading
from rules.publishing.news import alike_in, rule_digests, ruling_contrasts, scoring_text
from rules.queries.comparing.folding import Alteration, fold
from rules.queries.comparing.readings import Contrast, RuleDifference, compare
from rules.queries.in_force import LiveReading
from rules.queries.lineage import RuleChange
from rules.queries.reading import Reading
from rules.text.icons import IconInfo
from rules.text.matching import Fate


@dataclass(frozen=True, slots=True)
class Differences:
    """`renumbered` folds the rules that differ in nothing else. Only two packets have `scoring`."""

    readings: tuple[Reading, Reading]
    rules: Sequence[RuleDifference]
    renumbered: Sequence[Alteration]
    rulings: Sequence[Contrast]
    scoring: Sequence[Contrast]

    @property
    def scoring_differs(self) -> bool:
        return any(each.old != each.new for each in self.scoring)

    @property
    def is_empty(self) -> bool:
        return not (self.rules or self.renumbered or self.rulings or self.scoring_differs)

    def icon(self, name: str) -> IconInfo | None:
        """A packet holds only the icons that its own words name."""
        return next(filter(None, (reading.icon(name) for reading in self.readings)), None)


def differences_between(a: Reading, b: Reading) -> Differences:
    found = compare(a, b, _alike(a, b), with_reasons=False)
    pairs = [
        RuleChange(each.old.node, each.node, Fate.MOVED if each.is_renumbered else Fate.REWORDED)
        for each in found
        if each.old and each.new
    ]
    folded = fold(pairs, a.contents.walk(), b.contents.walk())
    return Differences(
        readings=(a, b),
        rules=[each for each in found if not each.is_renumbered],
        renumbered=[each for each in folded if each.is_renumbering],
        rulings=list(ruling_contrasts(a, b, b.rulings)),
        scoring=_scoring(a, b),
    )


def _alike(a: Reading, b: Reading) -> Collection[int]:
    """The rules that needn't be loaded. A live edition may be corrected after it is frozen."""
    if isinstance(a, FrozenReading) and isinstance(b, FrozenReading):
        return alike_in(a.version, rule_digests(b.version))
    if not (isinstance(a, LiveReading) and isinstance(b, LiveReading)):
        return ()
    shared = {book.code for book in a.books if book.edition_id and book in b.books}
    return {
        node.key
        for node in b.contents.walk()
        if node.book in shared
        and not any(node.key in side.changed or side.is_removed(node) for side in (a, b))
    }


def _scoring(a: Reading, b: Reading) -> list[Contrast]:
    if not (isinstance(a, FrozenReading) and isinstance(b, FrozenReading)):
        return []
    old, new = scoring_text(a.snapshot), scoring_text(b.snapshot)
    return [Contrast("", old, new)] if old or new else []
