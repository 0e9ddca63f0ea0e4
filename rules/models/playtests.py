"""What players make of an entry: votes, reports of play, and feedback on an event."""

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from rules.models.base import one_of
from rules.models.entries import EntryRevision, ErrataEntry
from rules.models.packets import Packet, PacketVersion
from rules.models.people import User

MOST_GAMES = 999
LONGEST_NOTES = 4000
LONGEST_REMARK = 500


class Vote(models.Model):
    """Totals are counted from these rows, so they can't drift. Nobody is shown who cast one."""

    entry = models.ForeignKey(ErrataEntry, models.CASCADE, related_name="votes")
    voter = models.ForeignKey(User, models.CASCADE, related_name="+")
    is_for = models.BooleanField()
    cast_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entry", "voter"], name="one_vote_each")]

    def __str__(self) -> str:
        return f"A vote on {self.entry}"


class Verdict(models.TextChoices):
    TOO_WEAK = "too-weak", _("Too weak")
    ABOUT_RIGHT = "about-right", _("About right")
    TOO_STRONG = "too-strong", _("Too strong")
    UNCLEAR = "unclear", _("Unclear")


class PlaytestReport(models.Model):
    """How one wording played. It is as private as `revision`, and its `notes` are plain text.

    `version` is the packet that it was played in, which is named only to those who may list it.
    With `hidden_at` set, the report counts for nothing and only its author and moderators see it.
    """

    revision = models.ForeignKey(EntryRevision, models.CASCADE, related_name="playtests")
    version = models.ForeignKey(
        PacketVersion, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    author = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    games = models.PositiveSmallIntegerField()
    verdict = models.CharField(max_length=15, choices=Verdict)
    notes = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    edited_at = models.DateTimeField(null=True, blank=True)
    hidden_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            one_of("verdict", Verdict.values, "playtest_verdict_known"),
            models.CheckConstraint(condition=Q(games__gte=1), name="playtest_has_a_game"),
        ]

    def __str__(self) -> str:
        return f"Playtest of {self.revision}"

    def get_absolute_url(self) -> str:
        return reverse("playtest", args=[self.pk])


class VersionEntry(models.Model):
    """A packet's version holds this wording of an entry: an index of what its frozen rules say."""

    version = models.ForeignKey(PacketVersion, models.CASCADE, related_name="entries")
    entry = models.ForeignKey(ErrataEntry, models.CASCADE, related_name="uses", db_index=False)
    revision = models.ForeignKey(EntryRevision, models.CASCADE, related_name="+")

    class Meta:
        verbose_name_plural = "version entries"
        constraints = [
            models.UniqueConstraint(fields=["entry", "version"], name="entry_once_per_version")
        ]

    def __str__(self) -> str:
        return f"{self.revision} in {self.version}"


class PacketFeedback(models.Model):
    """One browser's reply about an event, which only the packet's group may read.

    `sender` is a digest that differs for each packet, and leads to no account or address.
    """

    packet = models.ForeignKey(Packet, models.CASCADE, related_name="feedback")
    sender = models.CharField(max_length=64)
    remark = models.CharField(max_length=LONGEST_REMARK, blank=True)
    sent_at = models.DateTimeField(auto_now=True)

    class Meta:
        verbose_name_plural = "packet feedback"
        constraints = [
            models.UniqueConstraint(fields=["packet", "sender"], name="one_feedback_per_sender")
        ]

    def __str__(self) -> str:
        return f"Feedback on {self.packet}"


class Wish(models.TextChoices):
    KEEP = "keep", _("Keep")
    CHANGE = "change", _("Change")
    DROP = "drop", _("Drop")


class FeedbackAnswer(models.Model):
    feedback = models.ForeignKey(PacketFeedback, models.CASCADE, related_name="answers")
    entry = models.ForeignKey(ErrataEntry, models.CASCADE, related_name="+")
    wish = models.CharField(max_length=10, choices=Wish)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["feedback", "entry"], name="one_answer_per_entry"),
            one_of("wish", Wish.values, "feedback_wish_known"),
        ]

    def __str__(self) -> str:
        return f"{self.wish}: {self.entry}"
