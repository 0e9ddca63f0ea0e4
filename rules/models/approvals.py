from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from rules.models.base import choices_of, one_of
from rules.models.entries import EntryRevision, ErrataEntry
from rules.models.people import Group, User
from rules.text.entries import Status

REASON_LENGTH = 2000
# Readers get these without asking for them, so these are what approvals guard.
IN_FORCE = (Status.ACCEPTED, Status.NOW_OFFICIAL)


class EventKind(models.TextChoices):
    STATUS = "status", "It was started, or moved to another status."
    MADE_LIVE = "made-live", "A pending wording became the live one."
    SET_ASIDE = "set-aside", "A pending wording was turned down."
    SUGGESTION = "suggestion", "A suggestion was taken."
    NOTE = "note", "Anything else, which the reason tells in full."


class EntryEvent(models.Model):
    """One line of an entry's timeline. `actions.entries.timeline` writes them.

    One that happened while the entry was hidden `is_private`, and stays `group`'s alone to read.
    Unless it is a move, one about a `revision` is read only by those who may read that.
    """

    entry = models.ForeignKey(ErrataEntry, models.CASCADE, related_name="events")
    kind = models.CharField(max_length=15, choices=EventKind)
    actor = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    is_command = models.BooleanField(default=False)
    former_status = models.CharField(max_length=15, choices=choices_of(Status), blank=True)
    status = models.CharField(max_length=15, choices=choices_of(Status))
    reason = models.TextField(blank=True)
    revision = models.ForeignKey(
        EntryRevision, models.CASCADE, null=True, blank=True, related_name="+"
    )
    group = models.ForeignKey(Group, models.CASCADE, null=True, blank=True, related_name="+")
    is_private = models.BooleanField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [one_of("kind", EventKind.values, "entry_event_kind_known")]

    def __str__(self) -> str:
        return f"{self.entry}: {self.kind}"


class Verdict(models.TextChoices):
    APPROVE = "approve", _("Approve")
    CHANGES = "changes", _("Ask for changes")


class Review(models.Model):
    """What one of `group`'s editors made of one wording. Only that group reads the `note`."""

    revision = models.ForeignKey(EntryRevision, models.CASCADE, related_name="reviews")
    reviewer = models.ForeignKey(
        User, models.SET_NULL, null=True, blank=True, related_name="reviews"
    )
    group = models.ForeignKey(Group, models.CASCADE, related_name="+")
    verdict = models.CharField(max_length=10, choices=Verdict)
    note = models.TextField(blank=True)
    is_latest = models.BooleanField(default=True, help_text="They haven't changed their mind.")
    is_private = models.BooleanField(help_text="It was made while the entry was hidden.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["revision", "reviewer"],
                condition=Q(is_latest=True),
                name="one_latest_review_per_reviewer",
            ),
            one_of("verdict", Verdict.values, "review_verdict_known"),
        ]

    def __str__(self) -> str:
        return f"{self.revision}: {self.verdict}"
