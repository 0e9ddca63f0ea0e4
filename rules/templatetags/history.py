"""What the reader's pages say of history and copies. Visitors pay no query for it."""

from collections.abc import Sequence
from typing import Any

from django import template
from django.db.models import Q
from django.utils.safestring import SafeString, mark_safe

from rules import access
from rules.models import ErrataEntry, Game, Sheet
from rules.models.approvals import IN_FORCE
from rules.queries.authoring.originals import IN_PLAY, News, entries_not_copied, originals_of
from rules.queries.history import pending_revisions
from rules.queries.icons import icons_by_name
from rules.queries.values import EntryInfo, SheetInfo
from rules.text.diff import BlockDiff
from rules.text.icons import IconLinker
from rules.text.markup import render_diff
from rules.views.desk import Desk
from rules.views.requests import viewer_of

register = template.Library()


@register.filter
def compared(blocks: Sequence[BlockDiff], game: Game) -> SafeString:
    return mark_safe("".join(render_diff(blocks, IconLinker(icons_by_name(game).get))))


@register.inclusion_tag("history/_entry_news.html")
def entry_news(desk: Desk, entry: EntryInfo) -> dict[str, Any]:
    viewer = viewer_of(desk.request)
    if not access.may_edit(viewer, entry.sheet.group_id):
        return {}
    # An edit that waits for approvals has its own notice.
    reviewed = Q(entry__sheet__group__approvals_needed__gt=0, entry__status__in=IN_FORCE)
    pending = pending_revisions(viewer).filter(entry=entry.id).exclude(reviewed)
    originals = originals_of(viewer, ErrataEntry.objects.filter(pk=entry.id))
    return {
        "game": _game(desk),
        "entry": entry,
        "is_pending": pending.exists(),
        "originals": [each for each in originals if each.news is not News.NONE],
    }


@register.inclusion_tag("history/_sheet_news.html")
def sheet_news(desk: Desk, sheet: SheetInfo) -> dict[str, Any]:
    viewer = viewer_of(desk.request)
    if not access.may_edit(viewer, sheet.group_id):
        return {}
    row = Sheet.objects.select_related("copied_from").get(pk=sheet.id)
    originals = originals_of(viewer, row.entries.filter(status__in=IN_PLAY))
    pending = pending_revisions(viewer).filter(entry__sheet=row)
    waiting = row.entries.filter(pk__in=pending.values("entry"))
    return {
        "game": _game(desk),
        "pending": waiting.select_related("live_revision").order_by("position"),
        "originals": [each for each in originals if each.news is not News.NONE],
        "gained": entries_not_copied(viewer, row),
    }


@register.inclusion_tag("history/_links.html")
def history_links(desk: Desk, sheet: SheetInfo) -> dict[str, Any]:
    may_copy = offers_copy(viewer_of(desk.request), sheet.group_id, is_private=sheet.is_private)
    return {"sheet": sheet, "may_copy": may_copy, "game": _game(desk)}


def offers_copy(viewer: access.Viewer, group_id: int | None, *, is_private: bool) -> bool:
    """Nobody is asked to copy their own rules, unless they write for a second group."""
    groups = access.edited_groups(viewer)
    return access.may_copy(viewer, group_id, is_private=is_private) and groups != [group_id]


def _game(desk: Desk) -> str:
    assert desk.choices
    return desk.choices.game.slug
