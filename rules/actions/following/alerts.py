"""Telling a sheet's editors that the official text under their entries has changed."""

from collections.abc import Collection
from copy import copy

from django.db.models import Q, QuerySet

from rules.access import Viewer
from rules.actions.notifying import Kind, editors_of, tell
from rules.models import Binding, Change, Edition, Game, Sheet, SheetAlert
from rules.models.books import microseconds_now
from rules.queries.verdicts import EntryVerdict, verdicts


def alert_to_edition(actor: Viewer, edition: Edition) -> None:
    """A book's first edition is news only to those whose entries don't all fit it."""
    game = edition.book.game
    landed = Binding.objects.filter(edition=edition).exclude(rule=None, change__book=None)
    sheets = _sheets_with(game, Change.objects.filter(pk__in=landed.values("change")))
    if edition.private_to_id:
        sheets = sheets.filter(group=edition.private_to_id)
    for sheet in sheets:
        if edition.previous_id or any(each.is_open for each in _verdicts(sheet, game, edition)):
            alert, _is_new = SheetAlert.objects.get_or_create(sheet=sheet, edition=edition)
            tell(actor, Kind.EDITION_UNDER_SHEET, alert, editors_of(sheet.group_id))


def alert_to_errata(actor: Viewer, official: Sheet, entry_ids: Collection[int]) -> None:
    """However many of these entries touch a sheet, its editors get one notice."""
    errata = Change.objects.filter(revision__live_in__sheet=official)
    landed = Binding.objects.filter(change__in=errata).values("rule")
    near = Change.objects.filter(
        Q(rule__in=errata.values("rule"))
        | Q(bindings__rule__in=landed)
        # With no text to land in, sharing a page is enough.
        | ~Q(bindings__edition__book__default_edition__is_partial=False)
    )
    for sheet in _sheets_with(official.game, near).filter(is_official=False, is_entered=False):
        causes = [
            change.erratum.revision_id
            for entry in _verdicts(sheet, official.game)
            for change in entry.open_changes
            if change.erratum and change.erratum.id in entry_ids
        ]
        if causes:
            alert, _is_new = SheetAlert.objects.get_or_create(sheet=sheet, erratum_id=max(causes))
            tell(actor, Kind.ERRATA_UNDER_SHEET, alert, editors_of(sheet.group_id))


def _sheets_with(game: Game, changes: QuerySet[Change]) -> QuerySet[Sheet]:
    """Only those that have somebody to tell."""
    live = changes.filter(revision__live_in__sheet__game=game, revision__entry__deleted_at=None)
    sheets = game.sheets.filter(pk__in=live.values("revision__entry__sheet"), deleted_at=None)
    staffed = Q(group=None) | Q(group__memberships__isnull=False)
    return sheets.filter(staffed).distinct().order_by("pk")


def _verdicts(sheet: Sheet, game: Game, edition: Edition | None = None) -> list[EntryVerdict]:
    # The caller may not have finished writing, so this is read under a counter of its own that
    # no other reader will ever ask the caches for.
    sheet.game = copy(game)
    sheet.game.content_counter = -microseconds_now()
    return verdicts(Viewer.member_of(sheet.group_id), sheet, edition)
