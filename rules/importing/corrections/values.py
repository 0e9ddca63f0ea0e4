"""Corrections. They are stored with their sheet, so their shape is a format.

A `line` is an anchor (see `anchors`). `type` tells the stored ones apart.
"""

import hashlib
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from rules.importing.drafts import DraftChange
from rules.text.entries import Kind


class LineRole(StrEnum):
    TEXT = "text"
    RATIONALE = "rationale"
    NOISE = "noise"


class Stance(StrEnum):
    """What an item with no verb does to the rule that it names."""

    REPLACES = "replaces"
    ON_TOP = "on-top"
    NEW = "new"


class Answer(StrEnum):
    """What becomes of an entry that the post no longer has."""

    WITHDRAWN = "withdrawn"
    OFFICIAL = "official"
    KEEP = "keep"


@dataclass(frozen=True, slots=True, kw_only=True)
class OnEntry:
    """About the entry that holds `line`. Where several share that line, `rank` says which."""

    line: str
    rank: int = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Merge(OnEntry):
    type: Literal["merge"] = "merge"


@dataclass(frozen=True, slots=True, kw_only=True)
class LeaveOut(OnEntry):
    type: Literal["leave-out"] = "leave-out"


@dataclass(frozen=True, slots=True, kw_only=True)
class Describe(OnEntry):
    """What is left empty stays as it was read."""

    title: str = ""
    kind: Kind | None = None
    type: Literal["describe"] = "describe"


@dataclass(frozen=True, slots=True, kw_only=True)
class Retarget(OnEntry):
    """The entry's change at `index` was read as `before`, and should be `after`."""

    index: int
    before: DraftChange
    after: DraftChange
    type: Literal["retarget"] = "retarget"


@dataclass(frozen=True, slots=True, kw_only=True)
class TakeStance(OnEntry):
    stance: Stance
    type: Literal["stance"] = "stance"


@dataclass(frozen=True, slots=True, kw_only=True)
class Mark(OnEntry):
    """`lines`, wherever they were put, are this entry's rule text or rationale, or are noise."""

    lines: tuple[str, ...]
    role: LineRole
    type: Literal["mark"] = "mark"


@dataclass(frozen=True, slots=True, kw_only=True)
class Split:
    """An entry starts at this line."""

    line: str
    type: Literal["split"] = "split"


@dataclass(frozen=True, slots=True, kw_only=True)
class Accept:
    """`doubt` is the `fingerprint` of its message. A doubt about the whole file has no `line`."""

    line: str
    doubt: str
    type: Literal["accept"] = "accept"


@dataclass(frozen=True, slots=True, kw_only=True)
class AddPicture:
    """Answers a doubt, named as in `Accept`, with a stored picture."""

    line: str
    doubt: str
    digest: str
    description: str = ""
    type: Literal["picture"] = "picture"


@dataclass(frozen=True, slots=True, kw_only=True)
class NameBook:
    name: str
    title: str
    type: Literal["book"] = "book"


@dataclass(frozen=True, slots=True, kw_only=True)
class Settle:
    """Answers for missing entries. `absorbed_by` is as in `DraftEntry`."""

    slugs: tuple[str, ...]
    answer: Answer
    absorbed_by: str = ""
    type: Literal["settle"] = "settle"


Correction = (
    Merge
    | LeaveOut
    | Describe
    | Retarget
    | TakeStance
    | Mark
    | Split
    | Accept
    | AddPicture
    | NameBook
    | Settle
)


@dataclass(frozen=True, slots=True)
class Corrections:
    """In the order that they were made."""

    made: tuple[Correction, ...] = ()
    version: Literal[1] = 1


def fingerprint(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:16]


def line_of(correction: Correction) -> str:
    return "" if isinstance(correction, NameBook | Settle) else correction.line
