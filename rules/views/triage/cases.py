"""A report laid out for a page: each open entry with its diffs, links and choices."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from rules import access
from rules.access import Viewer
from rules.models import Edition, Game
from rules.queries.choices import Choices
from rules.queries.editions import ruleset_in_edition
from rules.queries.icons import icons_by_name
from rules.queries.landing import Landed
from rules.queries.triage.reports import Report
from rules.queries.values import EntryInfo
from rules.queries.verdicts import ChangeVerdict, EntryVerdict, Verdict
from rules.text.diff import BlockDiff, diff_texts
from rules.text.icons import IconLinker
from rules.text.markup import render, render_diff, render_sides
from rules.text.rulesets import query_string
from rules.text.wording import describe, new_wording

_PER_PAGE = 20
_MOST_FOLDED = 300


@dataclass(frozen=True, slots=True)
class Wording:
    """A change as its author put it."""

    instruction: str
    html: SafeString


@dataclass(frozen=True, slots=True)
class Point:
    """One open change. `before` and `after` are the official blocks that differ."""

    change: ChangeVerdict
    before: SafeString
    after: SafeString
    ours: Wording
    kept: SafeString
    errata: Sequence[Wording]


@dataclass(frozen=True, slots=True)
class Case:
    judged: EntryVerdict
    points: Sequence[Point]
    may_decide: bool


class Layout:
    def __init__(
        self, request: HttpRequest, viewer: Viewer, game: Game, edition: Edition | None
    ) -> None:
        self._request, self._viewer, self._game, self._edition = request, viewer, game, edition

    def context(self, report: Report) -> dict[str, Any]:
        page = Paginator(report.open, _PER_PAGE).get_page(self._page_number(report))
        named = {"edition": str(self._edition)} if self._edition else {}
        official = [each for each in report.having(Verdict.NOW_OFFICIAL) if self._is_theirs(each)]
        folds = (
            (_("Moved"), report.untouched(Verdict.MOVED)),
            (_("Still applies"), report.untouched(Verdict.APPLIES)),
            (_("Retired as now official"), report.retired),
        )
        kinds = (
            (_("Needs review"), report.having(Verdict.NEEDS_REVIEW)),
            (_("Now official"), report.having(Verdict.NOW_OFFICIAL)),
            (_("Rule removed"), report.having(Verdict.RULE_REMOVED)),
        )
        return {
            "game": self._game,
            "edition": self._edition,
            "report": report,
            "page": page,
            "reading": query_string(named),
            "returning": query_string(named | {"next": self._request.get_full_path()}),
            "parts": [
                (verdict, len(report.having(verdict)), [self.case(each) for each in entries])
                for verdict, entries in groupby(page, lambda each: each.verdict)
            ],
            "tally": [(name, len(found)) for name, found in (*kinds, *folds) if found],
            "to_confirm": [each.entry for each in official],
            "decided": [(each, self._is_theirs(each)) for each in report.decided[:_MOST_FOLDED]],
            "folds": [(name, len(found), found[:_MOST_FOLDED]) for name, found in folds if found],
        }

    def case(self, judged: EntryVerdict) -> Case:
        return Case(judged, list(map(self.point, judged.open_changes)), self._is_theirs(judged))

    def point(self, change: ChangeVerdict) -> Point:
        old, new = (side.text if side else "" for side in (change.old, change.new))
        # Where only one side is on file, or the two agree, there is the whole of it to read.
        sides = render_sides(_differences(old, new), self._icons) if old and new else ()
        before, after = (
            ("".join(each) for each in zip(*sides, strict=True))
            if sides
            else (render(old, self._icons), render(new, self._icons))
        )
        kept = _differences(new, change.kept_text) if new and change.kept_text is not None else []
        return Point(
            change,
            mark_safe(before),
            mark_safe(after),
            self._wording(change),
            self.diff(kept),
            self._errata(change.erratum) if change.erratum and not sides else (),
        )

    def diff(self, blocks: Sequence[BlockDiff]) -> SafeString:
        return mark_safe("".join(render_diff(blocks, self._icons)))

    def _page_number(self, report: Report) -> int | str:
        """A link from an entry opens the page that has it."""
        asked = self._request.GET
        slugs = [each.entry.slug for each in report.open]
        if (slug := asked.get("entry", "")) in slugs and "page" not in asked:
            return slugs.index(slug) // _PER_PAGE + 1
        return asked.get("page", 1)

    def _errata(self, erratum: EntryInfo) -> list[Wording]:
        found = self._official.entries.get(erratum.slug)
        return [self._wording(each) for each in found.changes] if found else []

    def _wording(self, change: ChangeVerdict | Landed) -> Wording:
        instruction = (
            change.change.instruction if isinstance(change, Landed) else change.instruction
        )
        html = render(new_wording(instruction), self._icons)
        return Wording(describe(instruction), mark_safe(html))

    def _is_theirs(self, judged: EntryVerdict) -> bool:
        return access.may_edit(self._viewer, judged.entry.sheet.group_id)

    @cached_property
    def _official(self) -> Choices:
        return Choices(self._viewer, self._game, ruleset_in_edition(self._edition))

    @cached_property
    def _icons(self) -> IconLinker:
        return IconLinker(icons_by_name(self._game).get)


def report_url(game: str, sheet: str, edition: Edition | None) -> str:
    query = {"edition": str(edition)} if edition else None
    return reverse("sheet-triage", args=[game, sheet], query=query)


def _differences(old: str, new: str) -> list[BlockDiff]:
    return [block for block in diff_texts(old, new) if block.changed]
