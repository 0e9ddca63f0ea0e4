"""Starting the processes that read and add long books, and recording how they get on."""

import datetime
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from rules import access
from rules.access import Viewer
from rules.actions.books.book_uploads import check_room
from rules.errors import InputError
from rules.importing.books.uploads import SentFile, save_upload
from rules.models import Book, BookJob, BookUpload, Game
from rules.models.base import TITLE_LENGTH
from rules.models.locks import forget_lock
from rules.queries.book_jobs import is_at_work, is_lost

MOST_AT_WORK = 8
MOST_AT_WORK_EACH = 2
JOBS_KEPT_FOR = datetime.timedelta(days=2)

_RUNNER = "rules.management.book_job"


def start_reading(
    actor: Viewer,
    game: Game,
    files: Sequence[SentFile],
    name: str,
    typed: dict[str, str],
    book: Book | None,
) -> BookJob:
    check_room(actor)
    _imports().mkdir(exist_ok=True)
    folder = Path(tempfile.mkdtemp(dir=_imports()))
    try:
        # Before the transaction: nobody else should wait to write while 100 MB is copied.
        save_upload(files, folder)
        told = {"name": name[:TITLE_LENGTH], "typed": typed, "book": book, "folder": folder.name}
        return _start(actor, game, BookJob.Task.READ, **told)
    except BaseException:
        shutil.rmtree(folder)
        raise


@transaction.atomic
def start_adding(actor: Viewer, upload: BookUpload, typed: dict[str, str]) -> BookJob:
    """A second tap gets the job that the first one started."""
    own = BookUpload.objects.filter(access.own_book_uploads(actor), pk=upload.pk)
    if not own.select_for_update().values("pk"):
        raise InputError(_("This upload has already been added or discarded."))
    earlier = upload.jobs.filter(task=BookJob.Task.ADD)
    if running := next(filter(is_at_work, earlier), None):
        return running
    _delete(earlier)
    told = {"name": upload.name, "typed": typed, "upload": upload}
    return _start(actor, upload.game, BookJob.Task.ADD, **told)


@transaction.atomic
def retry_job(actor: Viewer, job: BookJob) -> None:
    """Only a job whose process has gone, so that a second tap starts nothing."""
    for lost in filter(is_lost, _own(actor).select_for_update().filter(pk=job.pk)):
        _check_queue(actor)
        update_job(lost, state=BookJob.State.STARTING, progress="", started_at=timezone.now())
        transaction.on_commit(partial(_launch, lost))


@transaction.atomic
def discard_job(actor: Viewer, job: BookJob) -> None:
    own = _own(actor).select_for_update().filter(pk=job.pk)
    if any(map(is_at_work, own)):
        raise InputError(_("This is still running. Wait until it has finished."))
    _delete(own)


def update_job(job: BookJob, **values: Any) -> None:
    BookJob.objects.filter(pk=job.pk).update(**values)


def folder_of(job: BookJob) -> Path:
    return _imports() / job.folder


def remove_files(job: BookJob) -> None:
    if job.folder:
        shutil.rmtree(folder_of(job), ignore_errors=True)


@transaction.atomic
def _start(actor: Viewer, game: Game, task: str, **told: Any) -> BookJob:
    user = access.require_account(actor)
    _sweep()
    # The form that this comes from is the failed one's, corrected.
    _delete(_own(actor).filter(game=game, task=task, state=BookJob.State.FAILED))
    _check_queue(actor)
    job = game.book_jobs.create(uploader=user, task=task, started_at=timezone.now(), **told)
    transaction.on_commit(partial(_launch, job))
    return job


def _check_queue(actor: Viewer) -> None:
    unfinished = BookJob.objects.filter(state__in=[BookJob.State.STARTING, BookJob.State.RUNNING])
    at_work = [job for job in unfinished.defer("typed") if is_at_work(job)]
    user = access.require_account(actor)
    if sum(job.uploader_id == user.pk for job in at_work) >= MOST_AT_WORK_EACH:
        message = _("You have %d books being imported. Send this again when one has finished.")
        raise InputError(message % MOST_AT_WORK_EACH)
    if len(at_work) >= MOST_AT_WORK:
        raise InputError(_("The site is busy with other books. Send this again in a few minutes."))


def _launch(job: BookJob) -> None:
    """A fresh interpreter: a thread would hold up this worker's readers, and forking isn't safe."""
    environment = os.environ | {
        "DJANGO_SETTINGS_MODULE": "errata_site.settings",
        "ERRATA_DATA": str(settings.DATA_DIR),
        "PYTHONPATH": os.pathsep.join(entry or os.curdir for entry in sys.path),
    }
    database = str(connection.settings_dict["NAME"])
    command = [sys.executable, "-P", "-m", _RUNNER, database, str(job.pk)]
    try:
        child = subprocess.Popen(command, stdin=subprocess.DEVNULL, env=environment)
    except OSError:
        _give_up_waiting(job)
    else:
        threading.Thread(target=_watch, args=(job, child), daemon=True).start()


def _watch(job: BookJob, child: "subprocess.Popen[bytes]") -> None:
    if child.wait():
        with closing(connection):
            _give_up_waiting(job)


def _give_up_waiting(job: BookJob) -> None:
    """Running, with nobody holding its lock, is lost: its page then offers to try again."""
    BookJob.objects.filter(pk=job.pk, state=BookJob.State.STARTING).update(
        state=BookJob.State.RUNNING
    )


def _sweep() -> None:
    """Folders go by their own age, since a deleted account takes its jobs' rows with it."""
    oldest = timezone.now() - JOBS_KEPT_FOR
    _delete(BookJob.objects.filter(started_at__lt=oldest))
    kept = set(BookJob.objects.values_list("folder", flat=True))
    for folder in _imports().glob("*"):
        if folder.name not in kept and _is_older(folder, oldest):
            shutil.rmtree(folder, ignore_errors=True)


def _is_older(folder: Path, moment: datetime.datetime) -> bool:
    try:
        return folder.stat().st_mtime < moment.timestamp()
    except FileNotFoundError:
        return False


def _delete(jobs: QuerySet[BookJob]) -> None:
    for job in jobs.defer("typed"):
        transaction.on_commit(partial(remove_files, job))
        forget_lock(job.lock_name)
        job.delete()


def _own(actor: Viewer) -> QuerySet[BookJob]:
    return BookJob.objects.filter(access.own_book_uploads(actor))


def _imports() -> Path:
    return Path(settings.DATA_DIR) / "imports"
