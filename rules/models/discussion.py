"""What people say about rules, entries, sheets and packets."""

from itertools import combinations

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone

from rules.models.base import new_token
from rules.models.books import Edition, Game, Rule
from rules.models.entries import EntryRevision, ErrataEntry
from rules.models.packets import Packet, PacketVersion
from rules.models.people import Group, User
from rules.models.sheets import Sheet

SUBJECTS = ("rule", "entry", "sheet", "packet")
IS_OPEN = models.ExpressionWrapper(Q(resolved_at=None), models.BooleanField())


class Thread(models.Model):
    """A conversation, opened by its first comment. Read it through `visible_threads`.

    It has one of `SUBJECTS`, or none if it asks about a rule that has no page. `edition`,
    `ruleset`, `revisions` and `version` are the wording that its author had before them, and
    `anchor` is a `text.comments.anchors.Anchor` in that wording. None of those ever changes.
    """

    # Links use this, never the id: counting upwards would find the codes of unlisted packets.
    token = models.CharField(max_length=40, unique=True, default=new_token)
    game = models.ForeignKey(Game, models.CASCADE, related_name="threads")
    rule = models.ForeignKey(Rule, models.CASCADE, null=True, blank=True, related_name="threads")
    entry = models.ForeignKey(
        ErrataEntry, models.CASCADE, null=True, blank=True, related_name="threads"
    )
    sheet = models.ForeignKey(Sheet, models.CASCADE, null=True, blank=True, related_name="threads")
    packet = models.ForeignKey(
        Packet, models.CASCADE, null=True, blank=True, related_name="threads"
    )
    title = models.TextField(help_text="What its subject was called when it began.")
    is_question = models.BooleanField(default=False)
    author = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    group = models.ForeignKey(
        Group,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="threads",
        help_text="Who moderates it. With no group, the site's administrators do.",
    )
    private_to = models.ForeignKey(
        Group,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="+",
        help_text="It began on this group's private or draft words, and stays within the group.",
    )

    edition = models.ForeignKey(Edition, models.SET_NULL, null=True, blank=True, related_name="+")
    ruleset = models.TextField(blank=True)
    revisions = models.ManyToManyField(EntryRevision, blank=True, related_name="+")
    version = models.ForeignKey(
        PacketVersion, models.CASCADE, null=True, blank=True, related_name="+"
    )
    anchor = models.JSONField(null=True, blank=True)

    # Several, since a club may answer long before the publisher does.
    answers = models.ManyToManyField(ErrataEntry, blank=True, related_name="answered_threads")
    created_at = models.DateTimeField(auto_now_add=True)
    active_at = models.DateTimeField(default=timezone.now)
    resolved_at = models.DateTimeField(null=True, blank=True)
    resolved_by = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    locked_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(
                    *(
                        Q((f"{one}__isnull", True)) | Q((f"{other}__isnull", True))
                        for one, other in combinations(SUBJECTS, 2)
                    )
                ),
                name="thread_has_one_subject_at_most",
            )
        ]
        indexes = [models.Index(F("game"), IS_OPEN, F("active_at"), F("id"), name="forum_order")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("thread", args=[self.token])


class Comment(models.Model):
    """Markdown. A deleted one has no words; a hidden one's go by `access.legible_comments`."""

    thread = models.ForeignKey(Thread, models.CASCADE, related_name="comments")
    author = models.ForeignKey(
        User, models.SET_NULL, null=True, blank=True, related_name="comments"
    )
    text = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    edited_at = models.DateTimeField(null=True, blank=True)
    deleted_at = models.DateTimeField(null=True, blank=True)
    hidden_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Comment {self.pk} on {self.thread}"

    def get_absolute_url(self) -> str:
        """Leads to whichever page of its thread it is on."""
        return reverse("comment", args=[self.thread.token, self.pk])


class EarlierComment(models.Model):
    """What a comment said before an edit."""

    comment = models.ForeignKey(Comment, models.CASCADE, related_name="earlier")
    text = models.TextField()
    written_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.comment} at {self.written_at}"
