"""The links that lead to takedowns."""

from typing import Any

from django import template
from django.http import HttpRequest

from rules.models import Group, Report
from rules.queries.takedowns.finding import takedown_of, takedowns_for
from rules.queries.takedowns.targets import find_target, reported_thing
from rules.views.requests import viewer_of

register = template.Library()


@register.inclusion_tag("takedowns/_link.html")
def takedown_link(request: HttpRequest, kind: str, key: object) -> dict[str, Any]:
    """For administrators, whose pages are never kept or saved."""
    return {"is_offered": viewer_of(request).is_administrator, "kind": kind, "key": key}


@register.inclusion_tag("takedowns/_report.html")
def report_takedown(request: HttpRequest, report: Report) -> dict[str, Any]:
    viewer = viewer_of(request)
    named = reported_thing(report) if viewer.is_administrator else None
    if not named or not (target := find_target(viewer, *named)):
        return {}
    return {"target": target, "key": named[1], "takedown": takedown_of(target.thing)}


@register.inclusion_tag("takedowns/_group.html")
def group_takedowns(request: HttpRequest, group: Group) -> dict[str, Any]:
    return {"count": takedowns_for(viewer_of(request), group).count()}
