from django.db import models
from django.urls import reverse

from rules.models.base import TITLE_LENGTH
from rules.models.books import Book, Game
from rules.models.people import User


class BookUpload(models.Model):
    """A book that has been read but not yet confirmed. Only its uploader sees it.

    `draft` is a `DraftBook` without its pictures, read through `models.values`. `edits` are the
    latest corrections to it, which can still be undone. `version` counts every one and every undo.
    """

    game = models.ForeignKey(Game, models.CASCADE, related_name="book_uploads")
    uploader = models.ForeignKey(User, models.CASCADE, related_name="book_uploads")
    book = models.ForeignKey(Book, models.SET_NULL, null=True, blank=True, related_name="+")
    name = models.CharField(max_length=TITLE_LENGTH)
    draft = models.JSONField()
    edits = models.JSONField(default=list)
    version = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("book-preview", args=[self.game.slug, self.pk])


class BookUploadPicture(models.Model):
    """A `DraftPicture` that waits with its upload, and goes when that does."""

    upload = models.ForeignKey(BookUpload, models.CASCADE, related_name="pictures")
    digest = models.CharField(max_length=64)
    content_type = models.CharField(max_length=30)
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    data = models.BinaryField()

    def __str__(self) -> str:
        return self.digest
