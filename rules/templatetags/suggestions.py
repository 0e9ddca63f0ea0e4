"""The ways to suggest something, and the suggestions that wait, on the reader's pages."""

from typing import Any

from django import template
from django.db.models import Case, When

from rules import access
from rules.models import Sheet, Suggestion
from rules.models.suggestions import UNDECIDED
from rules.queries.suggestions import visible_suggestions
from rules.queries.values import SheetInfo
from rules.views.desk import Desk
from rules.views.requests import viewer_of

register = template.Library()

_MOST_SHOWN = 5
_DECIDED_LAST = Case(When(state__in=UNDECIDED, then=0), default=1)


@register.inclusion_tag("suggestions/_entry.html")
def entry_suggestions(desk: Desk, entry: Any) -> dict[str, Any]:
    """Those that wait on an `entry_row`."""
    rows = _latest(desk, entry=entry, state__in=UNDECIDED) if entry.has_suggestions else []
    return {"sheet": entry.sheet, "suggestions": rows}


@register.inclusion_tag("suggestions/_offer.html")
def sheet_suggestions(desk: Desk, sheet: SheetInfo) -> dict[str, Any]:
    """Its editors needn't suggest."""
    row = Sheet.objects.select_related("game").get(pk=sheet.id)
    rows, is_editor = (
        _latest(desk, sheet=row),
        access.may_edit(viewer_of(desk.request), row.group_id),
    )
    return {
        "sheet": row,
        "is_open": row.takes_suggestions and not is_editor,
        "suggestions": [each for each in rows if each.is_undecided],
        "has_list": bool(rows),
    }


def _latest(desk: Desk, **about: object) -> list[Suggestion]:
    """A visitor has none to look up."""
    viewer = viewer_of(desk.request)
    if viewer.user is None:
        return []
    found = visible_suggestions(viewer).filter(**about)
    return list(found.order_by(_DECIDED_LAST, "-updated_at")[:_MOST_SHOWN])
