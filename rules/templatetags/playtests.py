"""Votes and playtests on an entry's page. With neither, they cost it one query."""

from typing import Any

from django import template
from django.db.models import Exists, OuterRef

from rules.models import ErrataEntry, PlaytestReport, VersionEntry
from rules.models.packets import Visibility
from rules.publishing.uses import public_uses
from rules.queries.playtests.reports import findings_on
from rules.queries.playtests.votes import UNDER_TRIAL, poll_of
from rules.queries.values import EntryInfo
from rules.views.desk import Desk
from rules.views.requests import viewer_of

register = template.Library()

_REVISIONS_SHOWN = 4
_PACKETS_SHOWN = 5


@register.inclusion_tag("playtests/_entry.html", takes_context=True)
def entry_playtests(context: template.Context, desk: Desk, entry: EntryInfo) -> dict[str, Any]:
    viewer = viewer_of(desk.request)
    # Only a hint, and much quicker to build than the query that decides.
    in_public = VersionEntry.objects.filter(version__packet__visibility=Visibility.PUBLIC)
    rows = ErrataEntry.objects.select_related("sheet__game").annotate(
        is_played=Exists(PlaytestReport.objects.filter(revision__entry=OuterRef("pk"))),
        is_used=Exists(in_public.filter(entry=OuterRef("pk"))),
    )
    row = rows.get(pk=entry.id)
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
        # Nobody is prompted to playtest the publisher's corrections.
        "takes_reports": row.status in UNDER_TRIAL and bool(findings or not row.sheet.is_errata),
        "uses": uses[:_PACKETS_SHOWN],
        "has_more_uses": len(uses) > _PACKETS_SHOWN,
    }
