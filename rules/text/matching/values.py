"""What became of each rule between two editions."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

# A pairing less certain than this is worth a curator's look.
DOUBTFUL = 0.8


class Fate(StrEnum):
    """`MOVED` is the same words under another number or parent. `REWORDED` may have moved too."""

    SAME = "same"
    MOVED = "moved"
    REWORDED = "reworded"
    SPLIT = "split"
    MERGED = "merged"
    ADDED = "added"
    REMOVED = "removed"


@dataclass(frozen=True, slots=True)
class Pairing:
    """The keys of an old rule and a new one. `old` is None if added, and `new` if removed.

    A split has a pairing for each new part, and a merge one for each old part. One of them
    `keeps_identity`, as does every same, moved or reworded pairing; no rule keeps two identities.
    `certainty` runs from 0 to 1. It orders pairings for review, and is not a probability.
    """

    old: int | None
    new: int | None
    change: Fate
    certainty: float = 1.0
    keeps_identity: bool = False

    @property
    def is_doubtful(self) -> bool:
        return self.certainty < DOUBTFUL


def identities(pairings: Iterable[Pairing]) -> dict[int, int]:
    """Map each new key to the old key whose identity it keeps."""
    return {
        pairing.new: pairing.old
        for pairing in pairings
        if pairing.keeps_identity and pairing.old is not None and pairing.new is not None
    }
