"""A ruleset checked against a game: its books, sheets and switches, and what made no sense."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from rules.access import Viewer
from rules.models import ErrataEntry, Game, GameMod
from rules.queries.catalogue import catalogue
from rules.queries.sheets import SheetContent, SheetEntry, sheet_contents
from rules.queries.takedowns import notices
from rules.queries.values import BookInfo, SheetInfo
from rules.text.rulesets import Ruleset
from rules.text.switches import Block, Switchboard

_MOST_NAMED = 5


class Choices:
    """What a viewer gets for the ruleset that they ask for. Hidden names count as unknown."""

    def __init__(self, viewer: Viewer, game: Game, asked: Ruleset) -> None:
        self.viewer, self.game, self.asked = viewer, game, asked
        self.catalogue = catalogue(viewer, game)
        self._editions = {code.casefold(): name for code, name in asked.editions}
        self.books = [
            shelved.editions.get(name, shelved.cited) if name else shelved.default
            for shelved in self.catalogue.books
            for name in [self._editions.get(shelved.cited.code.casefold())]
        ]
        known = self.catalogue.sheets
        official = self.catalogue.official
        house = [known[slug] for slug in asked.sheets if slug in known]
        house = [sheet for sheet in house if not sheet.is_official]
        self.sheets = self.contents_of(*official, *house)
        self.entries: dict[str, SheetEntry] = {
            entry.info.slug: entry for sheet in self.sheets for entry in sheet.layered
        }
        self.board = Switchboard(
            [entry.switch for entry in self.entries.values()],
            replace(asked, sheets=tuple(sheet.slug for sheet in house)),
            {sheet.slug for sheet in official},
        )

    def contents_of(self, *sheets: SheetInfo) -> list[SheetContent]:
        return sheet_contents(self.viewer, self.game, sheets, self.books)

    @cached_property
    def ruleset(self) -> Ruleset:
        """The canonical form. An unknown edition stays in it, and keeps its book cited only."""
        editions = tuple(
            (book.code, name)
            for book, shelved in zip(self.books, self.catalogue.books, strict=True)
            if (name := self._editions.get(book.code.casefold())) and book != shelved.default
        )
        return replace(self.board.canonical(), editions=editions)

    def with_ruleset(self, ruleset: Ruleset) -> "Choices":
        return Choices(self.viewer, self.game, ruleset)

    def with_sheet(self, slug: str) -> "Choices":
        if any(sheet.info.slug == slug for sheet in self.sheets):
            return self
        return self.with_ruleset(replace(self.ruleset, sheets=(*self.ruleset.sheets, slug)))

    def title_of(self, slug: str) -> str | None:
        return next((sheet.titles[slug] for sheet in self.sheets if slug in sheet.titles), None)

    def explain(self, block: Block) -> str:
        title = self.title_of(block.other)
        if not block.needs:
            return _("“%s” is on, and can't be used with this.") % title
        if title is None:
            return self._needs_absent(block.other)
        if self.board.shows_on(block.other):
            return _("This needs “%s”, which is blocked too.") % title
        return _("This needs “%s”, which is switched off.") % title

    def _needs_absent(self, slug: str) -> str:
        """What is hidden reads exactly as what is deleted."""
        entries, mods = (
            parts.filter(sheet__game=self.game, slug=slug).values_list("sheet__slug", flat=True)
            for parts in (ErrataEntry.objects, GameMod.objects)
        )
        homes = filter(None, map(self.catalogue.sheets.get, entries.union(mods)))
        for sheet in self.contents_of(*homes):
            if slug in sheet.titles:
                message = _("This needs “%(title)s”, from %(sheet)s, which isn't switched on.")
                return message % {"title": sheet.titles[slug], "sheet": sheet.info.title}
        return _("This needs something that has been deleted, or isn't public.")

    def notices(self) -> list[str]:
        """What the link asked for and didn't get."""
        return [*self._unknown_editions(), *self._unknown_names(), *self._retired()]

    def takedown_notices(self) -> list[str]:
        """What these rules would hold, had it not been taken down."""
        told = [
            notices.book_notice(book.title, shelved.taken_down)
            for book, shelved in zip(self.books, self.catalogue.books, strict=True)
            if shelved.taken_down and not book.is_whole
        ]
        for gap in self.catalogue.taken_down:
            if gap.is_official or gap.slug in self.asked.sheets:
                stands = gap.slug in self.catalogue.sheets
                told.append(
                    (notices.entries_notice if stands else notices.sheet_notice)(gap.reason)
                )
        return list(dict.fromkeys(told))

    def _unknown_editions(self) -> Iterator[str]:
        books: dict[str, BookInfo] = {book.code.casefold(): book for book in self.books}
        for code, name in self.asked.editions[:_MOST_NAMED]:
            book = books.get(code.casefold())
            if book is None or not name:
                message = _(
                    "“%s” isn't an edition of this game. Write a book and edition as RB:2024."
                )
                yield message % _short(f"{code}:{name}" if name else code)
            elif not book.edition_id:
                yield _("%(book)s has no edition “%(name)s” here, so only changes are shown.") % {
                    "book": book.title,
                    "name": _short(name),
                }

    def _unknown_names(self) -> Iterator[str]:
        known = {*self.catalogue.sheets, *(gap.slug for gap in self.catalogue.taken_down)}
        if unknown := [slug for slug in self.asked.sheets if slug not in known]:
            yield _("This link names a sheet that isn't here: %s. It is left out.") % _listed(
                unknown
            )
        switches = sorted(self.asked.on | self.asked.off)
        if unknown := [slug for slug in switches if self.title_of(slug) is None]:
            message = _("This link names a switch that none of its sheets has: %s. It is left out.")
            yield message % _listed(unknown)

    def _retired(self) -> Iterator[str]:
        for slug in sorted(self.asked.on | self.asked.off):
            members = self.board.members.get(slug)
            if members and all(entry.is_retired for entry in members):
                yield _("“%s” has been withdrawn or rejected, so it is off.") % self.title_of(slug)
            elif slug in self.asked.on and slug in self.board.absorbed:
                yield _("“%s” is now official, so it needs no switch.") % self.title_of(slug)


def _short(name: str) -> str:
    return Truncator("".join(filter(str.isprintable, name))).chars(40)


def _listed(names: list[str]) -> str:
    shown = ", ".join(f"“{_short(name)}”" for name in names[:_MOST_NAMED])
    return f"{shown}, …" if len(names) > _MOST_NAMED else shown
