"""The links that lead to reporting and moderating."""

from typing import Any

from django import template
from django.http import HttpRequest

from rules import access
from rules.models import Comment, Group, PlaytestReport, Thread
from rules.models.moderation import kind_of
from rules.queries.moderation.reports import log_for, open_reports
from rules.queries.moderation.subjects import Subject, link_key
from rules.views.requests import viewer_of
from rules.views.writing import typed_texts

register = template.Library()


@register.inclusion_tag("moderation/_report_link.html")
def report_link(kind: str, key: object) -> dict[str, Any]:
    """The same for every reader, so it can go on a cached page."""
    return {"kind": kind, "key": key}


@register.inclusion_tag("moderation/_controls.html")
def moderation_controls(
    request: HttpRequest, thing: Comment | PlaytestReport | Thread, group_id: int | None
) -> dict[str, Any]:
    """Bare links to report, hide or lock something that this group moderates. No queries."""
    viewer = viewer_of(request)
    return {
        "thing": thing,
        "kind": kind_of(thing).value,
        "key": link_key(thing),
        "is_moderator": access.may_moderate(viewer, group_id),
        "is_theirs": viewer.user is not None and viewer.user.pk == thing.author_id,
    }


@register.inclusion_tag("moderation/_tools.html")
def moderation_tools(
    request: HttpRequest, subject: Subject, *, people_only: bool = False
) -> dict[str, Any]:
    """Everything that they can do about it, and about its author."""
    viewer, author = viewer_of(request), subject.author
    is_moderator = access.may_moderate(viewer, subject.group_id)
    author = author if is_moderator and author != viewer.user else None
    group = Group.objects.filter(pk=subject.group_id or 0).first() if author else None
    return {
        "thing": subject.thing,
        "kind": subject.kind.value if is_moderator and not people_only else "",
        "key": subject.key,
        "author": author,
        "group": group,
        "is_blocked": group and group.blocks.filter(person=author).exists(),
        "may_suspend": viewer.is_administrator,
    }


@register.inclusion_tag("moderation/_group_link.html")
def group_moderation_link(request: HttpRequest, group: Group) -> dict[str, Any]:
    """A group that has never needed moderating isn't shown it."""
    viewer = viewer_of(request)
    may_edit = access.may_edit(viewer, group.pk)
    is_used = may_edit and (log_for(viewer, group).exists() or open_reports(viewer, group).exists())
    return {"group": group, "may_edit": may_edit, "is_used": is_used}


@register.simple_tag
def reports_waiting(request: HttpRequest) -> int:
    return open_reports(viewer_of(request)).count()


@register.simple_tag
def refused_texts(request: HttpRequest) -> list[str]:
    """Somebody can be blocked while they type, and their words are still theirs."""
    return typed_texts(request.POST)
