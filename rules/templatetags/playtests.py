"""Votes and playtests on an entry's page."""

from typing import Any

from django import template

from rules.publishing.uses import public_uses
from rules.queries.playtests.reports import findings_on
from rules.queries.playtests.votes import poll_of
from rules.views.desk import Desk
from rules.views.requests import viewer_of

register = template.Library()

_REVISIONS_SHOWN = 4
_PACKETS_SHOWN = 5


@register.inclusion_tag("playtests/_entry.html", takes_context=True)
def entry_playtests(context: template.Context, desk: Desk, row: Any) -> dict[str, Any]:
    """Of an `entry_row`."""
    viewer = viewer_of(desk.request)
    findings = findings_on(viewer, row) if row.is_played else []
    uses = list(public_uses(row)[: _PACKETS_SHOWN + 1]) if row.is_used else []
    return {
        "user": desk.request.user,
        "csrf_token": context.get("csrf_token"),
        "query": desk.links.query,
        "entry": row,
        "poll": poll_of(viewer, row),
        "findings": findings[:_REVISIONS_SHOWN],
        "report_count": sum(each.reports for each in findings),
        "uses": uses[:_PACKETS_SHOWN],
        "has_more_uses": len(uses) > _PACKETS_SHOWN,
    }
