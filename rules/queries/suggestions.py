"""Suggestions, and how one stands against its entry."""

from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from rules import access
from rules.access import Viewer
from rules.models import Alphabetical, ErrataEntry, Game, Sheet, Suggestion, SuggestionStep
from rules.queries.approvals import newest_pending
from rules.queries.authoring.bench import Bench
from rules.queries.choices import Choices
from rules.queries.history import Difference, differences
from rules.queries.wordings import draft_wording
from rules.text.rulesets import Ruleset


@dataclass(frozen=True, slots=True)
class Comparison:
    """What a suggestion changes, and what the entry has had since it was written.

    `pending` is an edit that readers don't have yet, which accepting would supersede. `newest` is
    the id of the last revision that all this takes in.
    """

    suggested: list[Difference]
    since: list[Difference]
    pending: list[Difference]
    newest: int | None = None

    @property
    def is_outdated(self) -> bool:
        return bool(self.since or self.pending)


def visible_suggestions(viewer: Viewer) -> QuerySet[Suggestion]:
    suggestions = Suggestion.objects.filter(access.readable_suggestions(viewer))
    return suggestions.select_related("sheet__game", "sheet__group", "author")


def compare(viewer: Viewer, suggestion: Suggestion) -> Comparison:
    entry, base = suggestion.entry, suggestion.base
    began = draft_wording(base) if base else None
    suggested = differences(began, suggestion.draft)
    if not (began and entry and entry.live_revision and suggestion.is_undecided):
        return Comparison(suggested, [], [])
    live = draft_wording(entry.live_revision)
    edit = newest_pending(viewer).filter(entry=entry).first()
    pending = differences(live, draft_wording(edit)) if edit else []
    newest = edit or entry.live_revision
    return Comparison(suggested, differences(began, live), pending, newest.pk)


def open_sheets(choices: Choices) -> list[Sheet]:
    """Those being read that take suggestions, and that the reader can't edit themselves."""
    read = (each.info for each in choices.sheets)
    others = [info.id for info in read if not access.may_edit(choices.viewer, info.group_id)]
    sheets = Sheet.objects.filter(pk__in=others, takes_suggestions=True)
    return list(sheets.order_by(Alphabetical("title"), "pk"))


def suggester_for(viewer: Viewer, sheet: Sheet) -> Viewer:
    return access.as_suggester(
        viewer.user, sheet.group_id if sheet.group_id in viewer.roles else None
    )


def suggesters_bench(suggester: Viewer, sheet: Sheet, entry: ErrataEntry | None) -> Bench:
    """The default editions and this sheet, whatever else the suggester was reading."""
    # Its own copy: a rehearsal moves the counter of the game that it writes to.
    game = Game.objects.get(pk=sheet.game_id)
    return Bench(Choices(suggester, game, Ruleset()).with_sheet(sheet.slug), entry)


def suggestions_by(viewer: Viewer) -> dict[str, Any]:
    """For their own copy of their data. One can quote others, so a hidden one is only counted."""
    user = access.require_account(viewer)
    shown = visible_suggestions(viewer).filter(author=user).order_by("pk")
    steps = SuggestionStep.objects.filter(actor=user).exclude(reason="").order_by("pk")
    return {
        "made": list(shown.values("sheet__slug", "state", "wording", "created_at")),
        "withheld": Suggestion.objects.filter(author=user).count() - shown.count(),
        "answers": list(steps.values("state", "reason", "created_at")),
    }
