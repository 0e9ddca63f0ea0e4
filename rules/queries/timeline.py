"""All that has happened to an entry, as far as the viewer may know it."""

import datetime
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext as _

from rules import access
from rules.access import Viewer
from rules.models import EntryEvent, EntryRevision, ErrataEntry, Review
from rules.models.approvals import EventKind, Verdict
from rules.queries.history import Moment, Standing, history_of
from rules.queries.vocabulary import word

_ENACTING = (EventKind.STATUS, EventKind.MADE_LIVE)


@dataclass(frozen=True, slots=True)
class Line:
    """`who` is empty once their account has gone. An `is_inside` line is the group's alone."""

    at: datetime.datetime
    kind: str
    what: str
    who: str
    reason: str = ""
    flag: str = ""
    is_inside: bool = False


def may_have_story() -> Q:
    """Of entries: more has happened than its start. For most, that spares reading a timeline."""
    entry = OuterRef("pk")
    later = EntryEvent.objects.filter(entry=entry).exclude(kind=EventKind.STATUS, former_status="")
    reviews = Review.objects.filter(revision__entry=entry)
    second = EntryRevision.objects.filter(entry=entry, number=2)
    return Q(Exists(later)) | Q(Exists(reviews)) | Q(Exists(second))


def timeline_of(viewer: Viewer, entry: ErrataEntry) -> list[Line]:
    """Newest first."""
    events = list(
        entry.events.filter(access.readable_events(viewer))
        .select_related("actor", "revision__author")
        .order_by("pk")
    )
    moments = history_of(viewer, entry)
    # The line that starts an entry, or that takes a suggestion, tells of that wording too.
    told = {event.revision_id for event in events if event.kind == EventKind.SUGGESTION}
    untold = [
        moment
        for moment in moments
        if moment.before and (moment.revision.pk not in told or moment.standing is Standing.PENDING)
    ]
    # An approval that put a wording in force has done its work, and doesn't lapse.
    standing = {entry.live_revision_id}
    standing |= {event.revision_id for event in events if event.kind in _ENACTING}
    standing |= {each.revision.pk for each in moments[:1] if each.standing is Standing.PENDING}
    lines = [*map(_event, events), *map(_wording, untold), *_reviews(viewer, entry, standing)]
    return sorted(lines, key=lambda line: line.at)[::-1]


def _event(event: EntryEvent) -> Line:
    who = _("by a command") if event.is_command else _by(event.actor)
    kind = event.status if event.kind == EventKind.STATUS else event.kind
    is_start = event.kind == EventKind.STATUS and not event.former_status
    is_inside = event.is_private or event.kind == EventKind.SET_ASIDE
    kind = "start" if is_start else kind
    return Line(event.created_at, kind, _told(event), who, event.reason, is_inside=is_inside)


def _told(event: EntryEvent) -> str:
    match event.kind:
        case EventKind.STATUS if event.former_status:
            statuses = {"former": word(event.former_status), "status": word(event.status).lower()}
            return _("%(former)s → %(status)s") % statuses
        case EventKind.STATUS:
            return _("Started as %s") % word(event.status).lower()
        case EventKind.MADE_LIVE:
            return _("New wording made live")
        case EventKind.SET_ASIDE:
            return _("New wording set aside")
        case EventKind.SUGGESTION if event.revision and event.revision.author:
            return _("Suggestion from %s taken") % event.revision.author
        case EventKind.SUGGESTION:
            return _("Suggestion taken")
    return _("Note")


def _wording(moment: Moment) -> Line:
    revision = moment.revision
    return Line(
        revision.created_at,
        "wording",
        _("Reworded"),
        _("from a document") if revision.is_imported else _by(revision.author),
        flag=_("Pending") if moment.standing is Standing.PENDING else "",
        is_inside=not moment.was_public,
    )


def _reviews(viewer: Viewer, entry: ErrataEntry, standing: set[int | None]) -> Iterator[Line]:
    reviews = Review.objects.filter(access.readable_reviews(viewer), revision__entry=entry)
    for review in reviews.select_related("reviewer").order_by("pk"):
        is_approval = review.verdict == Verdict.APPROVE
        yield Line(
            review.created_at,
            review.verdict,
            _("Wording approved") if is_approval else _("Changes asked for"),
            _by(review.reviewer),
            review.note if viewer.belongs_to(review.group_id) else "",
            flag="" if review.is_latest and review.revision_id in standing else _("Lapsed"),
            is_inside=review.is_private or not is_approval,
        )


def _by(person: object) -> str:
    return _("by %s") % person if person else ""


def reasons_by(viewer: Viewer) -> list[dict[str, Any]]:
    """For their own copy of their data."""
    events = EntryEvent.objects.filter(actor=access.require_account(viewer)).exclude(reason="")
    rows = events.order_by("pk").values("kind", "status", "reason", "created_at")
    return [dict(row) for row in rows]
