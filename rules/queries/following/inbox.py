"""Somebody's notices, as far as they may see their subjects today."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.utils import timezone

from rules import access
from rules.access import Viewer
from rules.models import Notice
from rules.queries.following.cards import Card
from rules.queries.following.kinds import Kind
from rules.queries.following.subjects import SUBJECTS

MOST_COUNTED = 1000


@dataclass(frozen=True, slots=True)
class Told:
    notice: Notice
    card: Card

    @property
    def sentence(self) -> str:
        actor = self.notice.actor
        return Kind(self.notice.kind).sentence(self.card.title, actor.username if actor else "")

    @property
    def is_fresh(self) -> bool:
        return (timezone.now() - self.notice.created_at).total_seconds() < 60


def visible_notices(viewer: Viewer, *, unread: bool = False) -> QuerySet[Notice]:
    notices = Notice.objects.filter(recipient=access.require_account(viewer))
    if unread:
        notices = notices.filter(read_at=None)
    # Every page counts the unread, and most often there are none to build a condition for.
    seen = Q(pk__in=[])
    for name in notices.values_list("subject_type", flat=True).distinct():
        seen |= Q(subject_type=name) & access.among(SUBJECTS[name].visible, viewer, "subject_id")
    return notices.filter(seen).select_related("actor").order_by("-created_at", "-pk")


def unread_count(viewer: Viewer) -> int:
    """It stops just past `MOST_COUNTED`: every page asks, and each needs an access check."""
    return visible_notices(viewer, unread=True).order_by()[: MOST_COUNTED + 1].count()


def in_words(viewer: Viewer, notices: Iterable[Notice]) -> list[Told]:
    """Leaves out any whose subject the viewer may not see. One query for each type of subject."""
    notices = list(notices)
    wanted = defaultdict(list)
    for notice in notices:
        wanted[notice.subject_type].append(notice.subject_id)
    cards = {
        (name, subject.pk): SUBJECTS[name].card(subject)
        for name, ids in wanted.items()
        for subject in SUBJECTS[name].visible(viewer).filter(pk__in=ids)
    }
    return [
        Told(notice, card)
        for notice in notices
        if (card := cards.get((notice.subject_type, notice.subject_id)))
    ]
