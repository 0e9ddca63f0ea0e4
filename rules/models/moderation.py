"""Reports, blocks, suspensions, and the log of what moderators did."""

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from rules.models.base import TITLE_LENGTH, FrozenModel, FrozenQuerySet, one_of
from rules.models.people import Group, User


class Kind(models.TextChoices):
    """What a report or a line of the log is about."""

    COMMENT = "comment", _("Comment")
    THREAD = "thread", _("Thread")
    SUGGESTION = "suggestion", _("Suggestion")
    PLAYTEST = "playtest", _("Playtest report")
    ENTRY = "entry", _("Entry")
    SHEET = "sheet", _("Sheet")
    RULE = "rule", _("Rule")
    BOOK = "book", _("Book")
    PICTURE = "picture", _("Picture")
    PACKET = "packet", _("Packet")
    GROUP = "group", _("Group")
    PERSON = "person", _("Person")


_KIND_OF_MODEL = {
    "playtestreport": Kind.PLAYTEST,
    "errataentry": Kind.ENTRY,
    "edition": Kind.BOOK,
    "user": Kind.PERSON,
}


def kind_of(thing: models.Model) -> Kind:
    """A book is reported as one of its editions, since those hold the text."""
    name = str(thing._meta.model_name)
    return _KIND_OF_MODEL.get(name) or Kind(name)


class About(models.Model):
    """Names a thing by its primary key, and so outlives it.

    None of the thing's words are copied: they are looked up for each reader, as they are then.
    """

    kind = models.CharField(max_length=12, choices=Kind)
    key = models.CharField(max_length=64)

    class Meta:
        abstract = True


class Ground(models.TextChoices):
    SPAM = "spam", _("Spam or advertising")
    ABUSE = "abuse", _("Abuse or harassment")
    PRIVACY = "privacy", _("Somebody's personal details")
    OTHER = "other", _("Something else")
    COPYRIGHT = "copyright", _("Copyright")


class Outcome(models.TextChoices):
    OPEN = "open", _("Open")
    RESOLVED = "resolved", _("Resolved")
    DISMISSED = "dismissed", _("Dismissed")


class Report(About):
    """A complaint. It reaches the administrators, and the editors of `group` if there is one."""

    group = models.ForeignKey(Group, models.SET_NULL, null=True, blank=True, related_name="reports")
    reporter = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    ground = models.CharField(max_length=10, choices=Ground)
    details = models.TextField(blank=True)
    claimant = models.CharField(max_length=TITLE_LENGTH, blank=True)
    holder = models.CharField(max_length=TITLE_LENGTH, blank=True)
    email = models.EmailField(blank=True)
    address = models.TextField(blank=True)
    work = models.TextField(blank=True, help_text="The work that a copyright claim says is copied.")
    outcome = models.CharField(max_length=10, choices=Outcome, default=Outcome.OPEN)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            one_of("ground", Ground.values, "report_ground_known"),
            one_of("outcome", Outcome.values, "report_outcome_known"),
            models.CheckConstraint(
                condition=~Q(ground=Ground.COPYRIGHT) | Q(group=None),
                name="copyright_is_for_administrators",
            ),
        ]
        indexes = [models.Index(fields=["outcome", "group"], name="reports_waiting")]

    def __str__(self) -> str:
        return f"Report {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("report", args=[self.pk])


class GroupBlock(models.Model):
    """A person may still read a group's content, but not write to it."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="blocks")
    person = models.ForeignKey(User, models.CASCADE, related_name="blocks")
    reason = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "person"], name="blocked_once")]

    def __str__(self) -> str:
        return f"{self.person} blocked by {self.group}"


class Suspension(models.Model):
    """Why an account's `is_active` is false."""

    person = models.OneToOneField(User, models.CASCADE, related_name="suspension")
    reason = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.person} suspended"


class Act(models.TextChoices):
    HID = "hid", _("Hidden")
    SHOWED = "showed", _("Shown again")
    LOCKED = "locked", _("Locked")
    UNLOCKED = "unlocked", _("Unlocked")
    BLOCKED = "blocked", _("Blocked")
    UNBLOCKED = "unblocked", _("Unblocked")
    SUSPENDED = "suspended", _("Suspended")
    REINSTATED = "reinstated", _("Reinstated")
    TOOK_DOWN = "took-down", _("Taken down")
    RESTORED = "restored", _("Put back")
    RESOLVED = "resolved", _("Report resolved")
    DISMISSED = "dismissed", _("Report dismissed")
    REOPENED = "reopened", _("Report reopened")


class ModerationLog(About, FrozenModel):
    """One act of a moderator. The administrators read it, and so do the editors of `group`."""

    group = models.ForeignKey(Group, models.SET_NULL, null=True, blank=True, related_name="+")
    actor = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    by_administrator = models.BooleanField(default=False)
    act = models.CharField(max_length=12, choices=Act)
    reason = models.TextField()
    report = models.ForeignKey(Report, models.PROTECT, null=True, blank=True, related_name="log")
    created_at = models.DateTimeField(auto_now_add=True)

    objects = models.Manager.from_queryset(FrozenQuerySet["ModerationLog"])()

    class Meta:
        constraints = [one_of("act", Act.values, "moderation_act_known")]

    def __str__(self) -> str:
        return f"{self.act} {self.kind} {self.key}"
