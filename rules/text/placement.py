"""Where a change lands in one edition. Bindings store these values, so their shape is a format.

Every character has an identity that no other change can shift: who wrote it, and its offset in
what they wrote. Edits are pinned to those identities.
"""

import hashlib
from dataclasses import dataclass
from enum import IntEnum, StrEnum

from rules.text.changes import Instruction

PRINTED = ""


class Size(IntEnum):
    """How large a unit is. A line is a bullet, a row, a cell or a labelled value."""

    WORDS = 0
    SENTENCE = 1
    LINE = 2
    BLOCK = 3


class Case(StrEnum):
    UPPER = "upper"
    LOWER = "lower"


# Several things can share the gap between two characters. Slots order them: what is added after
# the unit that ends there (smallest first), what is added before the unit that starts there
# (largest first), a replacement for that unit, and then the character itself.
REPLACEMENT_SLOT = 8
CHARACTER_SLOT = 9


def slot_after(size: int) -> int:
    return int(size)


def slot_before(size: int) -> int:
    return REPLACEMENT_SLOT - 1 - size


@dataclass(frozen=True, slots=True)
class Point:
    """A slot in the gap before character `offset` of the printed text, or of one edit's text."""

    writer: str
    offset: int
    slot: int


RULE_START = Point(PRINTED, -1, 0)
RULE_END = Point(PRINTED, 2**31, 0)


@dataclass(frozen=True, slots=True)
class Mending:
    """What an edit asks of the text around it.

    `next_case` is for the letter that follows, and `counts_from` for the list that it is in.
    `parted` asks for a blank line on either side.
    """

    next_case: Case | None = None
    counts_from: int | None = None
    parted: bool = False


@dataclass(frozen=True, slots=True)
class Edit:
    """Write `text` at `at`, in place of everything between the two ends of `covers`.

    An insert covers nothing. An edit that `keeps` what it covers only claims it from other changes.
    """

    at: Point
    text: str
    covers: tuple[Point, Point] | None = None
    size: Size = Size.BLOCK
    keeps: bool = False
    mending: Mending = Mending()

    @property
    def is_whole_rule(self) -> bool:
        return self.covers == (RULE_START, RULE_END)

    @property
    def is_at_an_edge(self) -> bool:
        return self.at in (RULE_START, RULE_END)

    @property
    def points(self) -> tuple[Point, ...]:
        return (self.at, *(self.covers or ()))


@dataclass(frozen=True, slots=True)
class Placement:
    """A change as edits to one text.

    `expected` is the printed blocks that it touches, which begin at offset `start`. `over` holds
    the fingerprints of the changes it was written on top of, and `needs` those of them that its
    edits make no sense without. A change that `stands_alone` outlives them: as its `fallback`, or
    as a citation where no printed text is on file.
    """

    fingerprint: str
    edits: tuple[Edit, ...]
    start: int = 0
    expected: str = ""
    over: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()
    stands_alone: bool = False
    fallback: Edit | None = None

    def fits(self, printed: str) -> bool:
        """Whether the expected blocks are still there, whole and in the same place."""
        end = self.start + len(self.expected)
        return not self.expected or (
            printed.startswith(self.expected, self.start)
            and printed[end : end + 2] in ("", "\n\n")
            and (not self.start or printed.endswith("\n\n", 0, self.start))
        )


@dataclass(frozen=True, slots=True)
class Miss:
    """Why a change has no place in a text, and what its author can do about it."""

    reason: str


class MissError(Exception):
    """Carries a reason from deep inside a search up to `bind`, which returns it as a `Miss`."""


@dataclass(frozen=True, slots=True)
class ActiveChange:
    """A change that a ruleset switches on.

    `label` names it in reasons. `unmatched` is the reason of its `Miss`, and `blocked` a reason
    from the switches. With neither of them and no placement, it is cited only. One that the text
    already has is `said`, with a remark, and edits nothing.
    """

    key: int
    label: str
    instruction: Instruction
    official: bool = False
    placement: Placement | None = None
    unmatched: str = ""
    blocked: str = ""
    said: str = ""


def fingerprint_of(edits: tuple[Edit, ...]) -> str:
    """Changes that do the same thing share a fingerprint, whatever their keys and wording."""
    content = [
        (edit.text, [(point.writer, point.offset, point.slot) for point in edit.points])
        for edit in edits
    ]
    return hashlib.blake2b(ascii(content).encode(), digest_size=8).hexdigest()


def writer_of(fingerprint: str, number: int) -> str:
    """The name under which a change's nth edit writes its characters."""
    return f"{fingerprint}/{number}"


def fingerprint_in(writer: str) -> str:
    return writer.partition("/")[0]


def whole_rule_edit(text: str) -> Edit:
    return Edit(Point(PRINTED, 0, REPLACEMENT_SLOT), text, (RULE_START, RULE_END))
