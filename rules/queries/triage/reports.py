"""Verdicts in the order that an author takes them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from rules.access import Viewer
from rules.models import Edition, Game, Sheet
from rules.queries.books import visible_editions
from rules.queries.choices import Choices
from rules.queries.verdicts import EntryVerdict, Verdict, verdicts

_OPEN = (Verdict.NEEDS_REVIEW, Verdict.NOW_OFFICIAL, Verdict.RULE_REMOVED)


@dataclass(frozen=True)
class Report:
    entries: Sequence[EntryVerdict]

    @cached_property
    def open(self) -> list[EntryVerdict]:
        """What needs a look, then what is now official, then what has lost its rule."""
        waiting = (each for each in self.entries if each.is_open)
        return sorted(waiting, key=lambda each: _OPEN.index(each.verdict))

    def having(self, verdict: Verdict) -> list[EntryVerdict]:
        return [each for each in self.entries if each.verdict is verdict and not each.is_retired]

    def untouched(self, verdict: Verdict) -> list[EntryVerdict]:
        """Those that have it without anybody's deciding so."""
        return [each for each in self.having(verdict) if not each.decided_changes]

    @property
    def decided(self) -> list[EntryVerdict]:
        return [each for each in self.entries if each.decided_changes]

    @property
    def retired(self) -> list[EntryVerdict]:
        return [each for each in self.entries if each.is_retired]


def sheet_report(viewer: Viewer, sheet: Sheet, edition: Edition | None = None) -> Report:
    return Report(verdicts(viewer, sheet, edition))


def ruleset_report(viewer: Viewer, choices: Choices, edition: Edition | None) -> Report:
    """Of the entries that are on in these choices, which may be reading another edition."""
    on = [entry.info for slug, entry in choices.entries.items() if slug in choices.board.on]
    ids = {entry.id for entry in on}
    rows = choices.game.sheets.in_bulk({entry.sheet.id for entry in on})
    sheets: Iterable[Sheet] = filter(None, (rows.get(each.info.id) for each in choices.sheets))
    judged = (each for sheet in sheets for each in verdicts(viewer, sheet, edition))
    return Report([each for each in judged if each.entry.id in ids])


def named_edition(viewer: Viewer, game: Game, named: str) -> Edition | None:
    """The one that a link calls `RB:2024`, if they may read it."""
    editions = visible_editions(viewer, game)
    return next((each for each in editions if str(each).casefold() == named.casefold()), None)
