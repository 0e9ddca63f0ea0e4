from django.db import models
from django.urls import reverse

from rules.models.base import TITLE_LENGTH
from rules.models.books import Book, Edition, Game
from rules.models.people import User
from rules.models.uploads import BookUpload


class BookJob(models.Model):
    """Reading a long book, or adding it, in a process of its own. Only its uploader sees it.

    `typed` is the form that asked for it. Reading ends with an `upload`; adding starts with one,
    and ends with an `edition` and the `notices` to show, each as its level and its text.
    """

    class Task(models.TextChoices):
        READ = "read"
        ADD = "add"

    class State(models.TextChoices):
        STARTING = "starting"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    game = models.ForeignKey(Game, models.CASCADE, related_name="book_jobs")
    uploader = models.ForeignKey(User, models.CASCADE, related_name="book_jobs")
    book = models.ForeignKey(Book, models.SET_NULL, null=True, blank=True, related_name="+")
    upload = models.ForeignKey(
        BookUpload, models.SET_NULL, null=True, blank=True, related_name="jobs"
    )
    edition = models.ForeignKey(Edition, models.SET_NULL, null=True, blank=True, related_name="+")
    name = models.CharField(max_length=TITLE_LENGTH)
    task = models.CharField(max_length=10, choices=Task)
    state = models.CharField(max_length=10, choices=State, default=State.STARTING)
    folder = models.CharField(max_length=60, blank=True)
    typed = models.JSONField(default=dict)
    progress = models.TextField(blank=True)
    error = models.TextField(blank=True)
    notices = models.JSONField(default=list)
    started_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("book-job", args=[self.game.slug, self.pk])

    @property
    def is_over(self) -> bool:
        return self.state in (self.State.DONE, self.State.FAILED)

    @property
    def lock_name(self) -> str:
        return f"job-{self.pk}"
