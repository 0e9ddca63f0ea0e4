"""What has been deleted, for those who may restore it."""

from django.db.models import F

from rules import access
from rules.access import Viewer
from rules.models import ErrataEntry, Game, GameMod, Section, Sheet
from rules.queries.authoring.sheet_outline import Part


def deleted_things(viewer: Viewer, game: Game) -> list[Sheet | Part]:
    """Newest first. What comes back with its sheet or its mod isn't listed by itself."""
    sheets = game.sheets.filter(access.editable_sheets(viewer))
    kept = sheets.filter(deleted_at=None)
    entries = ErrataEntry.objects.exclude(mod__deleted_at=F("deleted_at"))
    things: list[Sheet | Part] = [*sheets.exclude(deleted_at=None)]
    for parts in (Section.objects, GameMod.objects, entries.select_related("live_revision")):
        things += parts.filter(sheet__in=kept).exclude(deleted_at=None).select_related("sheet")
    return sorted(things, key=lambda thing: thing.deleted_at or 0, reverse=True)
