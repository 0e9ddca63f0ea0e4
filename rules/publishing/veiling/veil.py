"""Which of the site's takedowns bear on one version."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from django.utils.translation import gettext as _

from rules.models import PictureUse, VersionRule
from rules.publishing.snapshots import Snapshot
from rules.queries.takedowns import notices
from rules.queries.takedowns.current import Down
from rules.queries.values import BookInfo, EntryInfo

_PICTURE = re.compile(r"!\[(?>\\.|[^\[\]\\])*+\]\(/pictures/([0-9a-f]{64})\)")


class Veil:
    """`marks` is empty if none do. `books` are codes, and `pictures` digests."""

    def __init__(self, version_id: int, snapshot: Snapshot, downs: Sequence[Down]) -> None:
        self._printed = [book for book in snapshot.books if book.edition_id]
        self._sheets = {sheet.id for sheet in snapshot.sheets}
        self._entries = _entries_of(version_id, snapshot) if self._has_homes(downs) else set()
        self._shown = _pictures_of(version_id) if any(down.picture for down in downs) else set()
        told = {down: list(self._notices(down)) for down in downs}
        self._downs = [down for down in downs if told[down]]
        self.marks = tuple(down.mark for down in self._downs)
        self.notices = tuple(dict.fromkeys(line for lines in told.values() for line in lines))
        self.books = {book.code for down in self._downs for book in self._books(down)}
        self.sheets = {sheet for down in self._downs for sheet in down.sheets}
        self.pictures = {down.picture for down in self._downs if down.picture}
        self.hides_entries = bool(self.sheets) or any(down.entries for down in self._downs)

    def reason_against(self, entry: EntryInfo) -> str:
        """Empty if the entry stands."""
        against = (d for d in self._downs if entry.sheet.id in d.sheets or entry.id in d.entries)
        return next((down.reason for down in against), "")

    def without_pictures(self, stored: Any) -> Any:
        """The same JSON, with a few words in the place of each picture that is down."""
        if not self.pictures:
            return stored
        if isinstance(stored, dict):
            return {name: self.without_pictures(value) for name, value in stored.items()}
        if isinstance(stored, list):
            return [self.without_pictures(value) for value in stored]
        return _PICTURE.sub(self._instead, stored) if isinstance(stored, str) else stored

    def hides(self, url: str) -> bool:
        return url.rpartition("/")[2] in self.pictures

    def _instead(self, picture: re.Match[str]) -> str:
        return _("(Picture taken down)") if picture[1] in self.pictures else picture[0]

    def _has_homes(self, downs: Sequence[Down]) -> bool:
        return any(down.homes & self._sheets for down in downs)

    def _books(self, down: Down) -> list[BookInfo]:
        return [b for b in self._printed if down.book == b.id or down.edition == b.edition_id]

    def _notices(self, down: Down) -> Iterator[str]:
        yield from (notices.book_notice(book.title, down.reason) for book in self._books(down))
        if down.sheets & self._sheets:
            yield notices.sheet_notice(down.reason)
        elif down.entries & self._entries:
            yield notices.entries_notice(down.reason)
        if down.picture in self._shown:
            yield notices.picture_notice(down.reason)


def _entries_of(version_id: int, snapshot: Snapshot) -> set[int]:
    rows = VersionRule.objects.filter(version=version_id, key__in=snapshot.changed)
    contents = rows.values_list("frozen__content", flat=True)
    return {change["entry"]["id"] for rule in contents for change in rule.get("changes", ())}


def _pictures_of(version_id: int) -> set[str]:
    return set(PictureUse.objects.filter(version=version_id).values_list("picture", flat=True))
