"""What the resolver returns. Packet versions store these values, so their shape is a format."""

from dataclasses import dataclass
from enum import StrEnum


class State(StrEnum):
    APPLIED = "applied"
    CITED = "cited"
    OVERRIDDEN = "overridden"
    UNMATCHED = "unmatched"
    BLOCKED = "blocked"


@dataclass(frozen=True, slots=True)
class Span:
    """A run of Markdown and the key of the change that wrote it; `None` is the printed book.

    An empty span marks the place where its change deleted something.
    """

    text: str
    origin: int | None = None


@dataclass(frozen=True, slots=True)
class Outcome:
    """What became of one change.

    `rival` is the change that overrode it. `replaced` is the wording that it took out, where that
    is known.
    """

    key: int
    state: State
    reason: str | None = None
    rival: int | None = None
    replaced: str | None = None


@dataclass(frozen=True, slots=True)
class Resolution:
    """One rule's own text at each layer; `None` where it is unknown or the rule isn't there yet.

    `spans` joined are `text`. `outcomes` has one item for each change, in the order given.
    `removed_by` is the change that deletes the rule or one above it; `text` is then empty.
    """

    printed: str | None
    official: str | None
    text: str | None
    spans: tuple[Span, ...] = ()
    outcomes: tuple[Outcome, ...] = ()
    removed_by: int | None = None
