"""The ways to suggest something, and the suggestions that wait, on the reader's pages."""

from typing import Any

from django import template
from django.db.models import Case, When

from rules import access
from rules.models import ErrataEntry, Sheet
from rules.models.suggestions import UNDECIDED
from rules.queries.originals import IN_PLAY
from rules.queries.suggestions import visible_suggestions
from rules.queries.values import SheetInfo
from rules.views.desk import Desk
from rules.views.requests import viewer_of

register = template.Library()

_MOST_SHOWN = 5
_DECIDED_LAST = Case(When(state__in=UNDECIDED, then=0), default=1)


@register.inclusion_tag("suggestions/_offer.html")
def entry_suggestions(desk: Desk, entry: ErrataEntry) -> dict[str, Any]:
    context = _offer(desk, entry.sheet, entry=entry)
    return context | {"entry": entry, "is_open": context["is_open"] and entry.status in IN_PLAY}


@register.inclusion_tag("suggestions/_offer.html")
def sheet_suggestions(desk: Desk, sheet: SheetInfo) -> dict[str, Any]:
    return _offer(desk, Sheet.objects.select_related("game").get(pk=sheet.id))


def _offer(desk: Desk, sheet: Sheet, **about: ErrataEntry) -> dict[str, Any]:
    """Its editors needn't suggest, and a visitor has no suggestions to look up."""
    viewer = viewer_of(desk.request)
    found = visible_suggestions(viewer).filter(sheet=sheet, **about) if viewer.user else None
    rows = (
        list(found.order_by(_DECIDED_LAST, "-updated_at")[:_MOST_SHOWN])
        if found is not None
        else []
    )
    return {
        "sheet": sheet,
        "is_open": sheet.takes_suggestions and not access.may_edit(viewer, sheet.group_id),
        "suggestions": [each for each in rows if each.is_undecided],
        "has_list": bool(rows) and (not about or rows[0].is_undecided),
    }
