"""Finding what a URL names. What is hidden is a 404; what is only not theirs to change, a 403."""

from django.shortcuts import get_object_or_404

from rules import access
from rules.access import Viewer
from rules.models import ErrataEntry, Sheet


def visible_sheet(viewer: Viewer, game: str, slug: str) -> Sheet:
    sheets = Sheet.objects.filter(access.readable_sheets(viewer)).select_related("game", "group")
    return get_object_or_404(sheets, game__slug=game, slug=slug)


def editable_sheet(viewer: Viewer, game: str, slug: str) -> Sheet:
    sheet = visible_sheet(viewer, game, slug)
    access.require_editor(viewer, sheet.group)
    return sheet


def visible_entry(viewer: Viewer, game: str, slug: str) -> ErrataEntry:
    entries = ErrataEntry.objects.filter(access.readable_entries(viewer)).select_related(
        "sheet__game", "sheet__group", "live_revision"
    )
    return get_object_or_404(entries, sheet__game__slug=game, slug=slug)


def editable_entry(viewer: Viewer, game: str, slug: str) -> ErrataEntry:
    entry = visible_entry(viewer, game, slug)
    access.require_editor(viewer, entry.sheet.group)
    return entry
