"""A review laid out for the page: each entry or stretch of other lines, beside its source."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules.actions.imports.drafts import correction_key
from rules.forms.imports.corrections import (
    STANCES,
    BookForm,
    CorrectionForm,
    PictureForm,
    Reviewing,
)
from rules.importing.corrections.values import line_of
from rules.queries.authoring.imports import corrections_of
from rules.queries.authoring.review import News, OpenDoubt, ReviewedEntry

_ROLES = {
    "heading": gettext_lazy("Heading"),
    "intro": gettext_lazy("Introduction"),
    "commentary": gettext_lazy("Commentary"),
    "caption": gettext_lazy("Caption"),
    "noise": gettext_lazy("Noise"),
    "left-out": gettext_lazy("Left out"),
}
_DONE = {
    "merge": gettext_lazy("Merged with the entry before"),
    "leave-out": gettext_lazy("Left out"),
    "describe": gettext_lazy("Changed the title or kind"),
    "retarget": gettext_lazy("Changed the rule or what it does"),
    "stance": gettext_lazy("Said what it does to the book"),
    "mark": gettext_lazy("Marked lines"),
    "split": gettext_lazy("Started an entry"),
    "accept": gettext_lazy("Accepted a doubt"),
    "picture": gettext_lazy("Added a picture"),
    "book": gettext_lazy("Named a book"),
    "settle": gettext_lazy("Answered for what is gone"),
}
_PARTS = ("doubts", "news", "rest")
_MOST_SHOWN = 300


@dataclass
class Row:
    """Lines with no `entry` have a `role`, and are corrected from the page of the entry `near`."""

    at: Reviewing
    numbers: Sequence[int]
    entry: ReviewedEntry | None = None
    role: str = ""
    near: ReviewedEntry | None = None
    doubts: list[OpenDoubt] = field(default_factory=list)

    @property
    def key(self) -> str:
        return self.entry.key if self.entry else str(next(iter(self.numbers), 0))

    @property
    def lines(self) -> list[tuple[int, str]]:
        return [(number, self.at.source.line(number)) for number in self.numbers[:_MOST_SHOWN]]

    @property
    def unshown(self) -> int:
        return len(self.numbers[_MOST_SHOWN:])

    @property
    def label(self) -> str:
        return str(_ROLES.get(self.role) or _("Not in an entry"))

    @property
    def part(self) -> str:
        """Which part of the page it is in."""
        is_news = self.entry is not None and self.entry.news in (News.NEW, News.CHANGED)
        return "doubts" if self.doubts else "news" if is_news else "rest"

    @property
    def asks_stance(self) -> bool:
        """Of an item that is only a name and some text, or whose doubt may be about just that."""
        entry = self.entry
        is_in_doubt = any(not doubt.book and not doubt.wants_picture for doubt in self.doubts)
        return bool(entry and entry.stance and (entry.has_no_verb or is_in_doubt))

    @property
    def stances(self) -> object:
        return STANCES

    def asked(self) -> Iterator[tuple[OpenDoubt, str, CorrectionForm | None]]:
        """Each doubt, the line that it means, and the form that answers it if it has its own."""
        for doubt in self.doubts:
            form = BookForm if doubt.book else PictureForm if doubt.wants_picture else None
            yield doubt, self._meant(doubt), form(None, None, self.at, doubt.key) if form else None

    def _meant(self, doubt: OpenDoubt) -> str:
        """Nothing for a doubt about a whole entry, whose title stands above it."""
        first = next(iter(self.at.source.written(doubt.lines)), 0)
        is_plain = not first or (self.entry and first == self.entry.line)
        return "" if is_plain else self.at.source.line(first).strip()


@dataclass(frozen=True)
class Made:
    """A correction, as it is listed to be undone."""

    key: str
    label: str
    line: int
    is_carried: bool


def roles_of(at: Reviewing) -> dict[int, str]:
    notes = at.review.sheet.notes
    return {number: note.role for note in notes for number in at.source.written(note.lines)}


def rows_of(at: Reviewing) -> list[Row]:
    """Doubts first, then what is new or changed in this version, then the rest, each in order."""
    rows = [Row(at, at.source.written(e.said.lines), e) for e in at.review.entries]
    rows += _other_rows(at, {number for row in rows for number in row.numbers})
    rows.sort(key=lambda row: row.numbers[0] if row.numbers else 0)
    near = next(iter(at.review.entries), None)
    for row in rows:
        near = row.near = row.entry or near
    whole_file, holders = Row(at, ()), {n: row for row in reversed(rows) for n in row.numbers}
    for doubt in at.review.doubts:
        first = next(iter(at.source.written(doubt.lines)), 0)
        holders.get(first, whole_file).doubts.append(doubt)
    rows = [whole_file, *rows] if whole_file.doubts else rows
    return sorted(rows, key=lambda row: _PARTS.index(row.part))


def row_at(rows: Sequence[Row], line: int, key: str = "") -> Row | None:
    holding = [row for row in rows if line in row.numbers]
    return next((row for row in holding if row.key == key), next(iter(holding), None))


def made_so_far(at: Reviewing) -> list[Made]:
    """Newest first."""
    return [
        Made(
            correction_key(index, each),
            str(_DONE[each.type]),
            at.source.number(line_of(each)),
            index < at.draft.carried,
        )
        for index, each in enumerate(corrections_of(at.draft))
    ][::-1]


def _other_rows(at: Reviewing, used: set[int]) -> Iterator[Row]:
    """Every written line is in some row, even one that the reader didn't account for."""
    roles = roles_of(at)
    for role, run in groupby(at.source.keys, lambda n: None if n in used else roles.get(n, "")):
        if role is not None:
            yield Row(at, list(run), role=role)
