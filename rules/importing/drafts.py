"""What the readers return: a book or a sheet, understood but not yet stored.

Every text is canonical Markdown (see `rules.text.structure.blocks`). Pictures are referred to as
`/pictures/<digest>` and carried beside the text.
"""

import datetime
from dataclasses import dataclass, field

from rules.text.changes import Citation, Instruction, Position
from rules.text.entries import Example, Kind, Question, Status

# Inclusive ranges of the input's line numbers, counted from 1.
Lines = tuple[tuple[int, int], ...]


@dataclass(frozen=True, slots=True)
class Doubt:
    message: str
    lines: Lines = ()


@dataclass(frozen=True, slots=True)
class DraftPicture:
    """A re-encoded picture; `digest` is the SHA-256 of `data`, in hex."""

    digest: str
    content_type: str
    width: int
    height: int
    data: bytes = field(repr=False)


@dataclass(frozen=True, slots=True)
class DraftRule:
    """A heading or numbered paragraph with its own text. A numbered paragraph may have no title.

    `depth` starts at 0 and is at most one more than the previous rule's. A link to another rule
    of the book points to `#rule-N`, N being that rule's index in the book.
    """

    title: str
    text: str
    depth: int = 0
    number: str = ""
    pages: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class DraftBook:
    """Rules in reading order, and what the file says of itself (empty where it is silent)."""

    rules: tuple[DraftRule, ...]
    title: str = ""
    edition: str = ""
    language: str = ""
    licence: str = ""
    aliases: tuple[str, ...] = ()
    pictures: tuple[DraftPicture, ...] = ()
    doubts: tuple[Doubt, ...] = ()


@dataclass(frozen=True, slots=True)
class Place:
    """Where a new rule goes: `before` or `after` a rule, or at the `start` or `end` inside it."""

    position: Position
    rule: Citation


@dataclass(frozen=True, slots=True)
class DraftChange:
    """One instruction and the rule it cites; for a new rule, `citation` is its name.

    `tentative` marks a new rule that is only a name and some text, with no verb, page or number.
    If the game turns out to have a rule of that name, it is stored as a note on that rule.
    It also marks a swap of unquoted words, which may be a label whose value is meant.
    """

    citation: Citation
    instruction: Instruction
    place: Place | None = None
    tentative: bool = False


@dataclass(frozen=True, slots=True)
class DraftEntry:
    """An entry, with at least one change. `section` and `mod` are indexes into the sheet's.

    `slug` and `status` are set only where the document states them. `requires`, `excludes` and
    `absorbed_by` name entries or mods by slug or title; `absorbed_by` may instead be an edition,
    as `RB:2024`. `credit` says whose sheet a copy was made from.
    """

    title: str
    kind: Kind
    changes: tuple[DraftChange, ...]
    slug: str = ""
    status: Status | None = None
    absorbed_by: str = ""
    section: int | None = None
    mod: int | None = None
    rationale: str = ""
    questions: tuple[Question, ...] = ()
    examples: tuple[Example, ...] = ()
    requires: tuple[str, ...] = ()
    excludes: tuple[str, ...] = ()
    version_mark: str = ""
    credit: str = ""
    lines: Lines = ()


@dataclass(frozen=True, slots=True)
class DraftSection:
    title: str
    slug: str = ""
    rationale: str = ""
    examples: tuple[Example, ...] = ()


@dataclass(frozen=True, slots=True)
class DraftMod:
    title: str
    slug: str = ""
    section: int | None = None
    rationale: str = ""
    requires: tuple[str, ...] = ()
    excludes: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class DraftNote:
    """Lines that belong to no entry.

    `role` is intro, heading, commentary or caption. A correction may also give noise or left-out.
    """

    role: str
    lines: Lines


@dataclass(frozen=True, slots=True)
class DraftSheet:
    """A sheet in document order. `books` pairs each code that it defines with that book's title.

    `credit` says in plain text whose work the sheet is or restates. `official`, `entered` and
    `private` are set only where the document states them.
    """

    entries: tuple[DraftEntry, ...]
    title: str = ""
    slug: str = ""
    date: datetime.date | None = None
    source: str = ""
    credit: str = ""
    official: bool | None = None
    entered: bool | None = None
    private: bool | None = None
    intro: str = ""
    closing: str = ""
    books: tuple[tuple[str, str], ...] = ()
    sections: tuple[DraftSection, ...] = ()
    mods: tuple[DraftMod, ...] = ()
    notes: tuple[DraftNote, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    pictures: tuple[DraftPicture, ...] = ()
