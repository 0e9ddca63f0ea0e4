"""What administrators have taken down. Nothing else is altered: lifting one deletes its row."""

import secrets

from django.db import models
from django.urls import reverse

from rules.models.base import exactly_one
from rules.models.books import Book, Edition
from rules.models.entries import ErrataEntry
from rules.models.packets import Packet
from rules.models.sheets import Sheet

SUBJECTS = ("book", "edition", "sheet", "packet", "picture")


def new_mark() -> int:
    return 1 + secrets.randbits(40)


class Takedown(models.Model):
    """One subject is down, and with it `sheets` and `entries`: itself if a sheet, and its copies.

    A `book` stands for all its editions, also those that live on only in packets. A `picture` is
    a digest, so that it stays barred after its bytes are cleared away. The sum of every `mark`
    tells one set of takedowns from another, whatever order they were committed in.
    """

    book = models.OneToOneField(Book, models.CASCADE, null=True, blank=True, related_name="+")
    edition = models.OneToOneField(Edition, models.CASCADE, null=True, blank=True, related_name="+")
    sheet = models.OneToOneField(Sheet, models.CASCADE, null=True, blank=True, related_name="+")
    packet = models.OneToOneField(Packet, models.CASCADE, null=True, blank=True, related_name="+")
    picture = models.CharField(max_length=64, null=True, blank=True, unique=True)
    sheets = models.ManyToManyField(Sheet, blank=True, related_name="takedowns")
    entries = models.ManyToManyField(ErrataEntry, blank=True, related_name="takedowns")
    reason = models.TextField(help_text="Shown to whoever could see the subject.")
    mark = models.BigIntegerField(default=new_mark, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [exactly_one(SUBJECTS, "one_thing_taken_down")]

    def __str__(self) -> str:
        return f"Takedown {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("takedown", args=[self.pk])

    @property
    def kind(self) -> str:
        return next(name for name in SUBJECTS if self.serializable_value(name))
