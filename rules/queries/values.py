"""What a reader is shown. Packet versions store these values, so their shape is a format."""

import datetime
from dataclasses import dataclass

from rules.text.changes import Citation, Instruction
from rules.text.contents import Node
from rules.text.diff import BlockDiff
from rules.text.entries import Example, Kind, Question, Status
from rules.text.resolution import Outcome, Resolution, State


@dataclass(frozen=True, slots=True)
class BookInfo:
    """A book as one ruleset has it: `edition` is empty when no text is on file for the reader."""

    id: int
    code: str
    title: str
    edition_id: int | None = None
    edition: str = ""
    language: str = "en"
    licence: str = ""
    is_private: bool = False
    is_partial: bool = False
    publisher_url: str = ""

    @property
    def is_whole(self) -> bool:
        """Whether all of its text is on file for the reader."""
        return self.edition_id is not None and not self.is_partial


@dataclass(frozen=True, slots=True)
class SheetInfo:
    id: int
    slug: str
    title: str
    is_official: bool
    is_private: bool
    group_id: int | None
    group: str
    date: datetime.date | None
    source: str
    credit: str
    is_entered: bool = False
    group_slug: str = ""


@dataclass(frozen=True, slots=True)
class Bundle:
    """A section or a mod, with what it says about all its entries."""

    slug: str
    title: str
    rationale: str
    examples: tuple[Example, ...] = ()


@dataclass(frozen=True, slots=True)
class EntryInfo:
    id: int
    revision_id: int
    slug: str
    title: str
    kind: Kind
    status: Status
    sheet: SheetInfo
    section: Bundle | None
    mod: Bundle | None
    rationale: str
    questions: tuple[Question, ...]
    examples: tuple[Example, ...]
    credit: str = ""

    @property
    def layer(self) -> str:
        return "mod" if self.mod else "official" if self.sheet.is_official else "house"

    @property
    def why(self) -> str:
        """Its own rationale, or else its mod's or its section's."""
        reasons = (each.rationale for each in (self, self.mod, self.section) if each)
        return next(filter(None, reasons), "")

    @property
    def is_official(self) -> bool:
        return self.layer == "official"

    @property
    def is_hidden(self) -> bool:
        """Whether only its group may read it."""
        return self.sheet.is_private or self.status is Status.DRAFT


@dataclass(frozen=True, slots=True)
class ChangeInForce:
    """An active change and what became of it. Its citation's `book` is a code.

    One that was carried to this edition may name and quote it. `as_written` is then what its
    author said, which is all that may be shown once the edition is taken down.
    """

    entry: EntryInfo
    citation: Citation
    instruction: Instruction
    outcome: Outcome
    as_written: tuple[Citation, Instruction] | None = None

    @property
    def holds(self) -> bool:
        return self.outcome.state in (State.APPLIED, State.CITED)

    @property
    def is_said(self) -> bool:
        """Whether it holds only because the official text now says the same."""
        return self.holds and bool(self.outcome.reason)


@dataclass(frozen=True, slots=True)
class Governor:
    """A new rule that this rule's entries require, and so is shown with them."""

    slug: str
    title: str
    text: str


@dataclass(frozen=True, slots=True)
class Ruling:
    """What an organiser decided on the day. `made_at` keeps the venue's offset from UTC.

    `number` counts a packet's rulings, `text` is Markdown, and `rule` is a key in the outline.
    With no `rule`, `about` may name one that the packet doesn't hold.
    """

    number: int
    made_at: datetime.datetime
    text: str
    rule: int | None = None
    about: str = ""

    @property
    def anchor(self) -> str:
        return f"ruling-{self.number}"


@dataclass(frozen=True, slots=True)
class RuleInForce:
    """One rule under one ruleset.

    `diff` sets official text against the text in force, and `errata_diff` printed against
    official. Each is empty where its sides are the same or unknown. `notice` is never stored: it
    says that a change to the rule has since been taken down.
    """

    node: Node
    resolution: Resolution
    changes: tuple[ChangeInForce, ...] = ()
    diff: tuple[BlockDiff, ...] = ()
    errata_diff: tuple[BlockDiff, ...] = ()
    governors: tuple[Governor, ...] = ()
    notice: str = ""

    @property
    def is_removed(self) -> bool:
        return self.resolution.removed_by is not None

    @property
    def entries(self) -> list[EntryInfo]:
        """The entries whose changes hold here, each once."""
        return list({each.entry.id: each.entry for each in self.changes if each.holds}.values())

    @property
    def weight(self) -> int:
        """Roughly its bytes in memory."""
        text = len(self.resolution.printed or "") + len(self.resolution.text or "")
        return 600 + text * (4 if self.changes else 1) + 500 * len(self.changes)
