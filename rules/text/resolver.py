"""The one function that turns printed text and active changes into the text in force."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from rules.text.changes import Action
from rules.text.combining.clashes import Verdict, gather_claims, layers_of, settle
from rules.text.combining.order import Order, Run
from rules.text.combining.seams import mend
from rules.text.combining.weave import weave
from rules.text.placement import ActiveChange, Placement, fingerprint_in
from rules.text.resolution import Outcome, Resolution, Span, State
from rules.text.whole_rules import is_whole_rule, whole_rule_placement

_MOVED = (
    "The rule no longer has the words that this was written for. Check it against this edition."
)


@dataclass(frozen=True, slots=True)
class Merge:
    """What some changes make of a text. `runs` is `None` when there is no text to show."""

    verdict: Verdict
    order: Order
    runs: list[Run] | None
    replaced: dict[str, str] = field(default_factory=dict)

    @property
    def removed_by(self) -> int | None:
        deletions = (claim for claim in self.verdict.holding if claim.instruction.deletes_rule)
        deletion = next(deletions, None)
        has_text = any(run.text for run in self.runs or ())
        return deletion.changes[0].key if deletion and not has_text else None

    @property
    def text(self) -> str | None:
        if self.runs is None:
            return None if self.removed_by is None else ""
        return "".join(run.text for run in self.runs)


def resolve(
    printed: str | None,
    changes: Sequence[ActiveChange],
    *,
    named: bool = True,
    removed_by: ActiveChange | None = None,
) -> Resolution:
    """Apply one rule's changes, given in layer order.

    A rule cited by page alone isn't `named`, and its changes never clash. `removed_by` is the
    deletion of a rule above this one.
    """
    if not changes and not removed_by:
        return Resolution(printed, printed, printed, (Span(printed),) if printed else ())
    errata = [change for change in changes if change.official]
    if removed_by:
        official = "" if removed_by.official else merge(printed, errata, named=named).text
        reason = f"{removed_by.label} removes this rule. Switch that off to use this."
        outcomes = tuple(
            _ruled_out(change, printed) or Outcome(change.key, State.BLOCKED, reason)
            for change in changes
        )
        return Resolution(
            printed, official, "", (Span("", removed_by.key),), outcomes, removed_by.key
        )
    merged = merge(printed, changes, named=named)
    if len(errata) == len(changes):
        official = merged.text
    else:
        official = merge(printed, errata, named=named).text if errata else printed
    outcomes = _outcomes(printed, changes, merged)
    return Resolution(printed, official, merged.text, _spans(merged), outcomes, merged.removed_by)


def merge(printed: str | None, changes: Sequence[ActiveChange], *, named: bool = True) -> Merge:
    """The core of `resolve`, for code that tries changes out and shows no outcomes."""
    claims = gather_claims(
        (change, _placement(change, printed))
        for change in changes
        if change.instruction.action is not Action.NOTE and not _ruled_out(change, printed)
    )
    verdict = settle(claims, named=named or printed is not None)
    layers = layers_of(verdict.holding)
    order = Order(layers)
    if printed is None and not any(
        is_whole_rule(claim.instruction) and not claim.instruction.deletes_rule
        for claim in verdict.holding
    ):
        return Merge(verdict, order, None)
    runs, replaced = weave(printed or "", layers, order)
    return Merge(verdict, order, mend(runs, order.edits) if layers else runs, replaced)


def _ruled_out(change: ActiveChange, printed: str | None) -> Outcome | None:
    if change.blocked:
        return Outcome(change.key, State.BLOCKED, change.blocked)
    if change.said:
        return Outcome(change.key, State.APPLIED, change.said)
    if change.unmatched:
        return Outcome(change.key, State.UNMATCHED, change.unmatched)
    if change.placement and printed is not None and not change.placement.fits(printed):
        return Outcome(change.key, State.UNMATCHED, _MOVED)
    return None


def _placement(change: ActiveChange, printed: str | None) -> Placement | None:
    placement = change.placement
    if placement and (printed is not None or not placement.expected):
        return placement
    return whole_rule_placement(change.instruction) if is_whole_rule(change.instruction) else None


def _spans(merged: Merge) -> tuple[Span, ...]:
    if merged.runs is None:
        return () if merged.removed_by is None else (Span("", merged.removed_by),)
    keys = {
        claim.placement.fingerprint: claim.changes[0].key
        for claim in merged.verdict.holding
        if claim.placement
    }
    groups = groupby(merged.runs, lambda run: (keys.get(fingerprint_in(run.writer)), not run.text))
    return tuple(Span("".join(run.text for run in runs), key) for (key, _), runs in groups)


def _outcomes(
    printed: str | None, changes: Sequence[ActiveChange], merged: Merge
) -> tuple[Outcome, ...]:
    standing = State.CITED if merged.runs is None else State.APPLIED
    decided = {}
    for claim in merged.verdict.holding:
        state = standing if claim.placement else State.CITED
        replaced = merged.replaced.get(claim.placement.fingerprint) if claim.placement else None
        for change in claim.changes:
            decided[change.key] = Outcome(change.key, state, replaced=replaced)
    for claim, winner in merged.verdict.overridden:
        rival = winner.changes[-1]
        reason = f"{rival.label} changes the same text and comes later. Switch it off to use this."
        for change in claim.changes:
            decided[change.key] = Outcome(change.key, State.OVERRIDDEN, reason, rival.key)
    for claim, missing in merged.verdict.blocked:
        for change in claim.changes:
            decided[change.key] = Outcome(change.key, State.BLOCKED, _needs(missing, changes))

    return tuple(
        decided.get(change.key) or _ruled_out(change, printed) or Outcome(change.key, standing)
        for change in changes
    )


def _needs(fingerprint: str, changes: Sequence[ActiveChange]) -> str:
    for change in changes:
        placement = change.placement or _placement(change, None)
        if placement and placement.fingerprint == fingerprint:
            return (
                f"This was written on top of {change.label}, which doesn't apply here. "
                "It will apply when that does."
            )
    return (
        "This was written on top of another change, which is switched off or has been reworded. "
        "Switch that on to use this."
    )
