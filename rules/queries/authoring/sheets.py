"""The sheets that someone may write on."""

from django.db.models import F, Max

from rules import access
from rules.access import Viewer
from rules.models import Game, Sheet


def writable_sheets(viewer: Viewer, game: Game) -> list[Sheet]:
    """House sheets first, and of those the one that was written on last."""
    sheets = (
        game.sheets.filter(access.readable_sheets(viewer))
        .select_related("group")
        .annotate(written=Max("entries__revisions__created_at", default=F("created_at")))
        .order_by("is_official", "-written")
    )
    return [sheet for sheet in sheets if access.may_edit(viewer, sheet.group_id)]
