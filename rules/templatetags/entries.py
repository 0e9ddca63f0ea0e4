"""What the parts of an entry's page have in common."""

from typing import Any

from django import template

from rules import access
from rules.queries.activity import with_hints
from rules.queries.authoring.originals import IN_PLAY
from rules.queries.playtests.votes import UNDER_TRIAL
from rules.queries.values import EntryInfo
from rules.templatetags.history import offers_copy
from rules.views.desk import Desk
from rules.views.requests import viewer_of

register = template.Library()


@register.simple_tag
def entry_row(entry: EntryInfo) -> Any:
    """Read once, for the tags that follow."""
    return with_hints(entry.id)


@register.inclusion_tag("rules/_entry_ways.html")
def entry_ways(desk: Desk, entry: Any) -> dict[str, Any]:
    """All that a reader can do about an `entry_row`."""
    viewer, sheet, in_play = viewer_of(desk.request), entry.sheet, entry.status in IN_PLAY
    is_editor = access.may_edit(viewer, sheet.group_id)
    return {
        "entry": entry,
        "game": sheet.game.slug,
        "links": desk.links,
        "may_suggest": in_play and sheet.takes_suggestions and not is_editor,
        # Nobody is prompted to playtest the publisher's corrections.
        "may_playtest": entry.status in UNDER_TRIAL and not sheet.is_errata,
        "may_copy": in_play and offers_copy(viewer, sheet.group_id, is_private=sheet.is_private),
    }
