"""Deciding which of a rule's changes hold, before any of them is applied."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from graphlib import CycleError, TopologicalSorter

from rules.text.changes import Instruction
from rules.text.cited_clashes import cited_clash
from rules.text.combining.order import Layer, Order, Path, footprints, overlap
from rules.text.placement import (
    ActiveChange,
    Mending,
    Placement,
)


@dataclass(frozen=True, slots=True)
class Claim:
    """One change, or several identical ones, in the contest. Without a placement it is cited.

    It is applied at the rank of the first of them, and clashes at the rank of the last.
    """

    changes: tuple[ActiveChange, ...]
    first: int
    last: int
    placement: Placement | None

    @property
    def instruction(self) -> Instruction:
        return self.changes[0].instruction


@dataclass(frozen=True, slots=True)
class Verdict:
    """Claims that hold, in the order to apply them; and those that lost, or lack what they need."""

    holding: list[Claim]
    overridden: list[tuple[Claim, Claim]]
    blocked: list[tuple[Claim, str]]


def gather_claims(placed: Iterable[tuple[ActiveChange, Placement | None]]) -> list[Claim]:
    claims: dict[object, Claim] = {}
    for rank, (change, placement) in enumerate(placed):
        identity = placement.fingerprint if placement else change.instruction
        twin = claims.get(identity)
        if twin and twin.placement and placement:
            placement = replace(twin.placement, over=twin.placement.over + placement.over)
        changes, first = ((*twin.changes, change), twin.first) if twin else ((change,), rank)
        claims[identity] = Claim(changes, first, rank, placement)
    return list(claims.values())


def settle(claims: Sequence[Claim], *, named: bool) -> Verdict:
    """Later layers win. When a claim loses what it needs, the rest are tried again."""
    blocked: list[tuple[Claim, str]] = []
    claims = list(claims) if named else [_beside_the_others(claim) for claim in claims]
    overridden: list[tuple[Claim, Claim]] = []
    holding = claims
    while True:
        stranded = _first_stranded(holding)
        if not stranded:
            claims = _bases_first(claims)
            holding, overridden = _contest(claims) if named else (claims, [])
            stranded = _first_stranded(holding)
        if not stranded:
            return Verdict(holding, overridden, blocked)
        claim, missing = stranded
        claims = [other for other in claims if other is not claim]
        if claim.placement and claim.placement.stands_alone:
            claims.append(replace(claim, placement=_fallen_back(claim.placement)))
        else:
            blocked.append((claim, missing))
        holding = claims


def layers_of(claims: Iterable[Claim]) -> list[Layer]:
    return [
        Layer(claim.placement.fingerprint, claim.first, claim.placement.edits)
        for claim in claims
        if claim.placement
    ]


def _beside_the_others(claim: Claim) -> Claim:
    """A page may hold many rules, so new wording for one of them leaves the others standing."""
    placement = claim.placement
    if not placement or placement.over or not placement.edits[0].is_whole_rule:
        return claim
    edit = replace(placement.edits[0], covers=None, mending=Mending(parted=True))
    return replace(claim, placement=replace(placement, edits=(edit,)))


def _first_stranded(claims: list[Claim]) -> tuple[Claim, str] | None:
    present = {claim.placement.fingerprint for claim in claims if claim.placement}
    for claim in claims:
        for needed in claim.placement.needs if claim.placement else ():
            if needed not in present:
                return claim, needed
    return _first_in_a_circle(claims)


def _first_in_a_circle(claims: list[Claim]) -> tuple[Claim, str] | None:
    """A wording can come back, so two changes can each have been written on top of the other's."""
    placed = [(c, c.placement) for c in claims if c.placement and c.placement.needs]
    if len(placed) < 2:
        return None
    try:
        TopologicalSorter({each.fingerprint: each.needs for _claim, each in placed}).prepare()
    except CycleError as error:
        needed, needing, *_others = error.args[1]
        return next(c for c, each in placed if each.fingerprint == needing), needed
    return None


def _fallen_back(placement: Placement) -> Placement | None:
    fallback = placement.fallback
    return replace(placement, edits=(fallback,), needs=()) if fallback else None


def _bases_first(claims: list[Claim]) -> list[Claim]:
    """Layer order, except that nothing comes before a change that it was written on top of."""
    waiting = sorted(claims, key=lambda claim: claim.first)
    unplaced = {claim.placement.fingerprint for claim in claims if claim.placement}
    ordered = []
    while waiting:
        ready = (c for c in waiting if not c.placement or unplaced.isdisjoint(c.placement.over))
        # Twins can each be on top of the other's rival; a circle of needs has been stranded.
        possible = (c for c in waiting if c.placement and unplaced.isdisjoint(c.placement.needs))
        claim = next(ready, None) or next(possible)
        waiting = [other for other in waiting if other is not claim]
        unplaced.discard(claim.placement.fingerprint if claim.placement else "")
        ordered.append(claim)
    return ordered


def _contest(claims: list[Claim]) -> tuple[list[Claim], list[tuple[Claim, Claim]]]:
    if len(claims) < 2:
        return claims, []
    order = Order(layers_of(claims))
    prints = {
        claim.last: footprints(order, claim.placement.edits, claim.first)
        for claim in claims
        if claim.placement
    }
    winners: dict[int, Claim] = {}
    overridden = []
    for claim in sorted(claims, key=lambda claim: -claim.last):
        rival = next((later for later in winners.values() if _clash(claim, later, prints)), None)
        if rival:
            overridden.append((claim, rival))
        else:
            winners[claim.last] = claim
    return [claim for claim in claims if claim.last in winners], overridden


def _clash(earlier: Claim, later: Claim, prints: dict[int, list[tuple[Path, Path]]]) -> bool:
    ours, theirs = earlier.placement, later.placement
    if not ours or not theirs:
        return cited_clash(earlier.instruction, later.instruction)
    if ours.fingerprint in theirs.over or theirs.fingerprint in ours.over:
        return False
    if ours.edits[0].is_whole_rule and theirs.edits[0].is_at_an_edge:
        return False
    return overlap(prints[earlier.last], prints[later.last])
