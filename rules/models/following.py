from django.db import models
from django.db.models import Q
from django.utils import timezone

from rules.models.base import choices_of, new_token, one_of
from rules.models.books import Game
from rules.models.entries import EntryRevision, ErrataEntry
from rules.models.packets import Packet
from rules.models.people import User
from rules.models.sheets import Sheet
from rules.text.entries import Status

Watchable = Game | Sheet | Packet


class Watch(models.Model):
    """Somebody wants the news of one game, sheet or packet."""

    user = models.ForeignKey(User, models.CASCADE, related_name="watches")
    game = models.ForeignKey(Game, models.CASCADE, null=True, blank=True, related_name="+")
    sheet = models.ForeignKey(Sheet, models.CASCADE, null=True, blank=True, related_name="+")
    packet = models.ForeignKey(Packet, models.CASCADE, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name_plural = "watches"
        constraints = [
            models.UniqueConstraint(fields=["user", "game"], name="game_watched_once"),
            models.UniqueConstraint(fields=["user", "sheet"], name="sheet_watched_once"),
            models.UniqueConstraint(fields=["user", "packet"], name="packet_watched_once"),
            models.CheckConstraint(
                condition=Q(game__isnull=False, sheet=None, packet=None)
                | Q(game=None, sheet__isnull=False, packet=None)
                | Q(game=None, sheet=None, packet__isnull=False),
                name="watch_is_on_one_thing",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.user} watches {self.game or self.sheet or self.packet}"

    @staticmethod
    def on(thing: Watchable) -> dict[str, Watchable]:
        """The lookup for watches on this thing."""
        return {str(thing._meta.model_name): thing}


class Notice(models.Model):
    """Somebody was told of something. It holds no words: those are read when it is shown.

    `subject_type` is a key of `queries.following.subjects.SUBJECTS`. A notice whose subject is
    gone is never shown, just like one whose subject is hidden.
    """

    recipient = models.ForeignKey(User, models.CASCADE, related_name="notices")
    actor = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    kind = models.CharField(max_length=40)
    subject_type = models.CharField(max_length=40)
    subject_id = models.BigIntegerField()
    occasion = models.CharField(max_length=100, help_text="Tells two things about one subject.")
    created_at = models.DateTimeField(default=timezone.now)
    read_at = models.DateTimeField(null=True, blank=True)
    mail_at = models.DateTimeField(null=True, blank=True, help_text="Set while it awaits mailing.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["subject_type", "subject_id", "occasion", "recipient"], name="told_once"
            )
        ]
        indexes = [
            models.Index(fields=["recipient"], condition=Q(read_at=None), name="unread_notices"),
            models.Index(
                fields=["mail_at"], condition=Q(mail_at__isnull=False), name="notices_to_mail"
            ),
            models.Index(fields=["recipient", "created_at", "id"], name="inbox_order"),
        ]

    def __str__(self) -> str:
        return f"{self.kind} for {self.recipient}"


class Subscription(models.Model):
    """Somebody wants their notices by e-mail too. `token` ends that, with no sign-in."""

    user = models.OneToOneField(User, models.CASCADE, related_name="subscription")
    token = models.CharField(max_length=40, unique=True, default=new_token)
    is_on = models.BooleanField(default=True)

    def __str__(self) -> str:
        return f"E-mail for {self.user}"


class Happening(models.TextChoices):
    ADDED = "entry-added"
    REWORDED = "entry-reworded"
    MOVED = "entry-moved"


class Bulletin(models.Model):
    """An entry's readers got this wording and status. Those of one write share `created_at`."""

    entry = models.ForeignKey(ErrataEntry, models.CASCADE, related_name="bulletins")
    revision = models.ForeignKey(EntryRevision, models.CASCADE, related_name="+")
    status = models.CharField(max_length=15, choices=choices_of(Status))
    happening = models.CharField(max_length=20, choices=Happening)
    is_public = models.BooleanField(help_text="Its sheet was public at the time.")
    created_at = models.DateTimeField()

    class Meta:
        constraints = [one_of("happening", Happening.values, "bulletin_happening_known")]

    def __str__(self) -> str:
        return f"{self.entry}: {self.happening}"
