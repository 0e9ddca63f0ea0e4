from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from rules.models.base import TITLE_LENGTH, FrozenModel, FrozenQuerySet, one_of
from rules.models.books import Game
from rules.models.people import Group


class Visibility(models.TextChoices):
    PUBLIC = "public", _("Public")
    UNLISTED = "unlisted", _("Anyone with the code")
    MEMBERS = "members", _("Members only")


class Audience(models.TextChoices):
    PUBLIC = "public"
    MEMBERS = "members"


class Packet(models.Model):
    """A group's event. `plan` is its packet file: the ruleset and details to publish next."""

    game = models.ForeignKey(Game, models.PROTECT, related_name="packets")
    group = models.ForeignKey(Group, models.PROTECT, related_name="packets")
    code = models.CharField(max_length=20, unique=True)
    visibility = models.CharField(max_length=10, choices=Visibility, default=Visibility.UNLISTED)
    plan = models.JSONField()
    takes_feedback = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [one_of("visibility", Visibility.values, "packet_visibility_known")]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("packet", args=[self.code])


class PacketVersion(FrozenModel):
    """A packet as published. `snapshot` is in the format that `snapshot_format` numbers.

    `plan` is the packet file that it was made from, which only the group's editors may read.
    """

    packet = models.ForeignKey(Packet, models.PROTECT, related_name="versions")
    number = models.PositiveIntegerField()
    audience = models.CharField(max_length=10, choices=Audience)
    title = models.CharField(max_length=TITLE_LENGTH)
    date = models.DateField(null=True, blank=True)
    plan = models.JSONField(default=dict)
    snapshot_format = models.PositiveSmallIntegerField()
    published_at = models.DateTimeField(auto_now_add=True)
    # Keep it last, in the migration too: SQLite reads through it to reach any later column.
    snapshot = models.JSONField()

    objects = models.Manager.from_queryset(FrozenQuerySet["PacketVersion"])()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["packet", "number"], name="one_version_per_number"),
            models.CheckConstraint(condition=Q(number__gte=1), name="versions_count_from_one"),
            one_of("audience", Audience.values, "version_audience_known"),
        ]

    def __str__(self) -> str:
        return f"{self.packet} v{self.number}"

    def get_absolute_url(self) -> str:
        return reverse("packet", args=[self.packet.code, self.number])

    @property
    def is_past(self) -> bool:
        return self.date is not None and self.date < timezone.localdate()

    @property
    def readers(self) -> Audience:
        """Who may read it today: a packet that is now for members hides its public versions."""
        is_closed = self.packet.visibility == Visibility.MEMBERS
        return Audience.MEMBERS if is_closed else Audience(self.audience)


class FrozenRule(FrozenModel):
    """One resolved rule, shared by every version in which it reads the same."""

    digest = models.CharField(max_length=64, unique=True)
    content = models.JSONField()

    objects = models.Manager.from_queryset(FrozenQuerySet["FrozenRule"])()

    def __str__(self) -> str:
        return self.digest


class VersionRule(FrozenModel):
    """A version holds a frozen rule. `key` is that rule's in the snapshot's outline."""

    version = models.ForeignKey(PacketVersion, models.PROTECT, related_name="rules")
    key = models.BigIntegerField()
    frozen = models.ForeignKey(FrozenRule, models.PROTECT, related_name="uses")

    objects = models.Manager.from_queryset(FrozenQuerySet["VersionRule"])()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["version", "key"], name="frozen_once_per_version")
        ]

    def __str__(self) -> str:
        return f"Rule {self.key} of {self.version}"


class VersionFile(models.Model):
    """A file made from a version, such as its PDF. Deleted, it is made again when asked for."""

    version = models.ForeignKey(PacketVersion, models.CASCADE, related_name="files")
    name = models.CharField(max_length=200)
    data = models.BinaryField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["version", "name"], name="one_file_per_name")
        ]

    def __str__(self) -> str:
        return f"{self.name} of {self.version}"
