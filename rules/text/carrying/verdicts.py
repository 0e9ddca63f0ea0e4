"""What can become of a change when the text under it changes."""

from collections.abc import Iterable
from enum import StrEnum


class Verdict(StrEnum):
    APPLIES = "applies"
    MOVED = "moved"
    NEEDS_REVIEW = "needs-review"
    NOW_OFFICIAL = "now-official"
    RULE_REMOVED = "rule-removed"

    @property
    def is_open(self) -> bool:
        """Whether it waits for its author to decide."""
        return self not in (Verdict.APPLIES, Verdict.MOVED)


class Decision(StrEnum):
    """How an author settled a verdict."""

    KEPT = "kept"
    YIELDED = "yielded"
    ATTACHED = "attached"
    CONFIRMED = "confirmed"
    DISMISSED = "dismissed"


GIVEN_UP = (Decision.YIELDED, Decision.CONFIRMED)


def overall(verdicts: Iterable[Verdict]) -> Verdict:
    """An entry is official, or has lost its rule, only if that is so of all its changes."""
    found = set(verdicts)
    if len(found) == 1:
        return found.pop()
    if found & {Verdict.NEEDS_REVIEW, Verdict.RULE_REMOVED}:
        return Verdict.NEEDS_REVIEW
    return Verdict.MOVED if Verdict.MOVED in found else Verdict.APPLIES
