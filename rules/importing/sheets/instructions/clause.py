"""One instruction as it was read, before its wording and its citation are settled."""

from dataclasses import dataclass

from rules.importing.drafts import Place
from rules.importing.sheets.citations.targets import Target
from rules.text.changes import Action, Position, Step, Unit


@dataclass(frozen=True, slots=True)
class Clause:
    """`text` is None while the wording is still to come, after the clause or on the lines below.

    `anchor` is the first of two sets of words that an insert goes between. `within` is the
    part that the sentence opens by naming, which also holds for what "and" joins to it.
    `also` is a second part with the same verb.
    """

    action: Action
    target: Target
    text: str | None = None
    position: Position | None = None
    adds: Unit | None = None
    anchor: str | None = None
    place: Place | None = None
    tentative: bool = False
    rationale: str = ""
    within: tuple[Step, ...] = ()
    also: tuple[Step, ...] = ()
