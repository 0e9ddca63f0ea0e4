"""How far a wording is from having its group's approval."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, F, Func, IntegerField, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce, Least

from rules import access
from rules.access import Viewer
from rules.models import EntryRevision, ErrataEntry, Group, Membership, Review
from rules.models.approvals import IN_FORCE, Verdict
from rules.text.entries import Status

ON_TRIAL = (Status.PROPOSED, Status.PLAYTESTING)


@dataclass(frozen=True, slots=True)
class Tally:
    """`needed` is what the group `asks` for, or everyone who could approve if they are fewer."""

    approvals: int
    needed: int
    asks: int

    @property
    def is_met(self) -> bool:
        return self.approvals >= self.needed


def tallied(revisions: QuerySet[EntryRevision]) -> QuerySet[Any]:
    """With the three numbers of a `Tally` on each."""
    reviewers = Membership.objects.filter(
        access.REVIEWERS, group=OuterRef("entry__sheet__group")
    ).exclude(user=Coalesce(OuterRef("author"), 0))
    approving = reviewers.filter(
        user__reviews__revision=OuterRef("pk"),
        user__reviews__is_latest=True,
        user__reviews__verdict=Verdict.APPROVE,
    )
    asks = Coalesce("entry__sheet__group__approvals_needed", 0, output_field=IntegerField())
    return revisions.annotate(
        approvals=_count(approving), needed=Least(asks, _count(reviewers)), asks=asks
    )


def _count(rows: QuerySet[Membership]) -> Subquery:
    count = Func("pk", function="COUNT", output_field=IntegerField())
    return Subquery(rows.annotate(count=count).values("count"))


def tally_of(revision_id: int) -> Tally:
    revisions = tallied(EntryRevision.objects.filter(pk=revision_id))
    return Tally(*revisions.values_list("approvals", "needed", "asks").get())


def reviewer_count(group: Group) -> int:
    return group.memberships.filter(access.REVIEWERS).count()


def newest_pending(viewer: Viewer) -> QuerySet[EntryRevision]:
    later = EntryRevision.objects.filter(entry=OuterRef("entry"), number__gt=OuterRef("number"))
    pending = Q(number__gt=F("entry__live_revision__number")) & ~Exists(later)
    return EntryRevision.objects.filter(pending, access.readable_revisions(viewer))


def under_review(viewer: Viewer) -> QuerySet[EntryRevision]:
    """At most one for each entry: its wording if it isn't in force, or else its newest edit."""
    edits = newest_pending(viewer).filter(entry__status__in=IN_FORCE)
    unaccepted = Q(live_in__isnull=False) & ~Q(entry__status__in=IN_FORCE)
    revisions = EntryRevision.objects.filter(access.readable_revisions(viewer))
    return revisions.filter(unaccepted | access.refers_to("pk", edits))


def wording_under_review(viewer: Viewer, entry: ErrataEntry) -> EntryRevision | None:
    return under_review(viewer).filter(entry=entry).select_related("author").first()


def reviews_of(viewer: Viewer, revision: EntryRevision) -> QuerySet[Any]:
    """Each reviewer's last word, and whether it still `counts`."""
    editing = Membership.objects.filter(
        access.REVIEWERS, user=OuterRef("reviewer"), group=OuterRef("group")
    )
    reviews = revision.reviews.filter(access.readable_reviews(viewer), is_latest=True)
    return reviews.annotate(counts=Exists(editing)).select_related("reviewer").order_by("pk")


def reviews_by(viewer: Viewer) -> list[dict[str, Any]]:
    """For their own copy of their data."""
    reviews = Review.objects.filter(reviewer=access.require_account(viewer)).order_by("pk")
    return [dict(row) for row in reviews.values("verdict", "note", "created_at")]
