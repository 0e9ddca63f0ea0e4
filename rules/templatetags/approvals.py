"""What an entry's page says of its standing and timeline, and a group's of its queue."""

from collections.abc import Iterable
from typing import Any

from django import template
from django.http import HttpRequest

from rules import access
from rules.forms.approvals import StatusForm
from rules.models import ErrataEntry, Group, Membership
from rules.models.approvals import IN_FORCE
from rules.queries.approvals import ON_TRIAL, tally_of, wording_under_review
from rules.queries.queue import waiting_counts
from rules.queries.timeline import timeline_of
from rules.text.entries import Status
from rules.views.desk import Desk
from rules.views.requests import viewer_of

register = template.Library()

_LATEST = 6


@register.inclusion_tag("approvals/_standing.html", takes_context=True)
def entry_standing(context: template.Context, desk: Desk, entry: ErrataEntry) -> dict[str, Any]:
    viewer, group = viewer_of(desk.request), entry.sheet.group
    if not access.may_edit(viewer, entry.sheet.group_id):
        return {}
    is_asked = access.needs_approvals(viewer, group) and entry.status in (
        Status.DRAFT,
        *ON_TRIAL,
        *IN_FORCE,
    )
    revision = wording_under_review(viewer, entry) if is_asked else None
    return {
        "entry": entry,
        "form": StatusForm(None, entry),
        "csrf_token": context.get("csrf_token"),
        "tally": revision and tally_of(revision.pk),
        "is_edit": revision != entry.live_revision,
    }


@register.inclusion_tag("approvals/_latest.html")
def entry_timeline(desk: Desk, entry: Any) -> dict[str, Any]:
    """Of an `entry_row`. One that was only ever written has no story to tell."""
    lines = timeline_of(viewer_of(desk.request), entry) if entry.may_have_story else []
    if all(line.kind == "start" for line in lines):
        return {}
    return {"entry": entry, "lines": lines[:_LATEST], "has_more": len(lines) > _LATEST}


@register.inclusion_tag("approvals/_waiting.html")
def waiting_for(request: HttpRequest, group: Group) -> dict[str, Any]:
    return _waiting(request, [group])


@register.inclusion_tag("approvals/_waiting.html")
def waiting_for_theirs(request: HttpRequest, memberships: Iterable[Membership]) -> dict[str, Any]:
    return _waiting(request, [each.group for each in memberships])


def _waiting(request: HttpRequest, groups: list[Group]) -> dict[str, Any]:
    counts = waiting_counts(viewer_of(request), [group.pk for group in groups])
    return {"queues": [(group, counts[group.pk]) for group in groups if counts[group.pk]]}
