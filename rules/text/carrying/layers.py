"""Carrying a change that stands on others, and judging one against a later official erratum."""

from collections.abc import Sequence
from dataclasses import replace

from rules.text.carrying.carry import SAID, Carried, as_bound, carry
from rules.text.carrying.trails import applied
from rules.text.carrying.verdicts import Verdict
from rules.text.changes import Action, Instruction
from rules.text.placement import ActiveChange
from rules.text.resolver import merge

_ERRATUM = "An official erratum has since changed the words that this was written for."
_NOTE = "An official erratum has since changed the rule. Check that this note still holds."


def bases_of(change: ActiveChange, others: Sequence[ActiveChange]) -> list[ActiveChange]:
    """Those that it was written on top of, and theirs in turn, in their order."""
    wanted: set[str] = set()
    found = [change]
    while more := {print_ for c in found if c.placement for print_ in c.placement.over} - wanted:
        wanted |= more
        found = [c for c in others if c.placement and c.placement.fingerprint in wanted]
    return found if wanted else []


def text_under(printed: str, beneath: Sequence[ActiveChange]) -> str:
    return (merge(printed, beneath).text or "") if beneath else printed


def wording_over(
    change: ActiveChange, printed: str, beneath: Sequence[ActiveChange]
) -> Instruction | None:
    """The change as it reads in the text that `beneath` make. None if it doesn't apply there."""
    if change.instruction.action is Action.NOTE:
        return change.instruction
    if change.placement is None:
        return None
    return as_bound(change.instruction, change.placement, printed, beneath)


def against_erratum(
    change: ActiveChange,
    printed: str,
    beneath: Sequence[ActiveChange],
    erratum: Sequence[ActiveChange],
) -> Carried:
    """The verdict on a change, once one entry's changes have joined those `beneath` it."""
    prints = {each.placement.fingerprint for each in erratum if each.placement}
    if change.placement and change.placement.fingerprint in prints:
        return Carried(Verdict.NOW_OFFICIAL, reason=SAID)
    old, new = text_under(printed, beneath), text_under(printed, [*beneath, *erratum])
    instruction = wording_over(change, printed, beneath)
    if instruction is None:
        fits = applied(change.instruction, new) is not None
        return Carried(Verdict.NEEDS_REVIEW, change.instruction if fits else None, _ERRATUM)
    carried = carry(instruction, old, new)
    if carried.verdict is Verdict.NOW_OFFICIAL:
        return carried
    if carried.verdict.is_open or clashes(change, printed, [*beneath, *erratum]):
        is_note = instruction.action is Action.NOTE
        return replace(carried, verdict=Verdict.NEEDS_REVIEW, reason=_NOTE if is_note else _ERRATUM)
    return Carried(Verdict.APPLIES)


def clashes(change: ActiveChange, printed: str | None, others: Sequence[ActiveChange]) -> bool:
    lost = merge(printed, [*others, change]).verdict.overridden
    return any(change in claim.changes for pair in lost for claim in pair)
