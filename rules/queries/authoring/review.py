"""What confirming a draft import would do, as values that are cached on the draft."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum

from rules.importing.corrections.anchors import holds
from rules.importing.corrections.applying import stance_of
from rules.importing.corrections.values import Answer, Stance, fingerprint
from rules.importing.drafts import DraftChange, DraftEntry, DraftSheet, Lines
from rules.models.values import Codec
from rules.queries.history import Difference
from rules.text.diff import BlockDiff


class News(StrEnum):
    """How an entry stands to the sheet's last version."""

    NEW = "new"
    CHANGED = "changed"
    SAME = "same"
    EDITED = "edited"


@dataclass(frozen=True, slots=True)
class OpenDoubt:
    """`book` is the name of the unknown book that it asks about."""

    message: str
    lines: Lines = ()
    book: str = ""
    wants_picture: bool = False

    @property
    def key(self) -> str:
        return fingerprint((self.message, self.lines))


@dataclass(frozen=True, slots=True)
class ReviewedChange:
    """`diff` has the blocks that it changes, where its book is on file."""

    change: DraftChange
    diff: tuple[BlockDiff, ...] = ()


@dataclass(frozen=True, slots=True)
class ReviewedEntry:
    """`said` is the entry as read and corrected, and `wording` what would be stored of it.

    It is named by its first `line`, and its `rank` among the entries that share that.
    """

    line: int
    rank: int
    said: DraftEntry
    wording: DraftEntry
    changes: tuple[ReviewedChange, ...]
    within: str = ""
    news: News | None = None
    differences: tuple[Difference, ...] = ()

    @property
    def key(self) -> str:
        return f"{self.line}-{self.rank}" if self.rank else str(self.line)

    @property
    def stance(self) -> Stance | None:
        return next(filter(None, map(stance_of, self.wording.changes)), None)

    @property
    def has_no_verb(self) -> bool:
        return any(change.tentative and stance_of(change) for change in self.said.changes)


@dataclass(frozen=True, slots=True)
class Missing:
    """An entry of the sheet that an earlier version of the post had, and this one hasn't."""

    entry: DraftEntry
    answer: Answer | None = None


@dataclass(frozen=True, slots=True)
class Review:
    """`sheet` is all but its entries. `refusal` says why it can't be stored as it stands.

    `stamp` tells whether the corrections or the game have changed since it was made.
    """

    stamp: str
    sheet: DraftSheet
    entries: tuple[ReviewedEntry, ...]
    doubts: tuple[OpenDoubt, ...] = ()
    missing: tuple[Missing, ...] = ()
    refusal: str = ""

    def entry(self, key: str) -> ReviewedEntry | None:
        return next((entry for entry in self.entries if entry.key == key), None)

    def doubt(self, key: str) -> OpenDoubt | None:
        return next((doubt for doubt in self.doubts if doubt.key == key), None)

    def holding(self, line: int) -> list[ReviewedEntry]:
        return [entry for entry in self.entries if holds(entry.said.lines, line)]

    @property
    def news(self) -> dict[News | None, int]:
        return dict(Counter(entry.news for entry in self.entries))

    @property
    def unanswered(self) -> list[Missing]:
        return [each for each in self.missing if each.answer is None]


REVIEW = Codec(Review)
