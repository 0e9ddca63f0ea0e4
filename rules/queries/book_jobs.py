"""Long imports, and whether their processes are still there. Nothing here writes.

On SQLite a page that wrote would wait for the very transaction that it reports on.
"""

import datetime

from django.db.models import QuerySet
from django.utils import timezone

from rules import access
from rules.access import Viewer
from rules.models import BookJob, BookUpload, Game
from rules.models.locks import is_held

TIME_TO_START = datetime.timedelta(seconds=60)


def own_jobs(viewer: Viewer, game: Game) -> QuerySet[BookJob]:
    return game.book_jobs.filter(access.own_book_uploads(viewer)).defer("typed").order_by("pk")


def unread_uploads(viewer: Viewer, game: Game) -> QuerySet[BookJob]:
    """The jobs that are reading a book, or that stopped short."""
    return own_jobs(viewer, game).filter(task=BookJob.Task.READ).exclude(state=BookJob.State.DONE)


def job_adding(upload: BookUpload) -> BookJob | None:
    return upload.jobs.filter(task=BookJob.Task.ADD).defer("typed").last()


def is_at_work(job: BookJob) -> bool:
    if job.is_over:
        return False
    is_new = timezone.now() - job.started_at < TIME_TO_START
    return (job.state == BookJob.State.STARTING and is_new) or is_held(job.lock_name)


def is_lost(job: BookJob) -> bool:
    """Whether its process went without finishing."""
    if job.is_over or is_at_work(job):
        return False
    # It may have finished, and let go of its lock, since it was fetched.
    return BookJob.objects.filter(pk=job.pk, state=job.state).exists()
