"""What a job's process does: wait its turn, read or add the book, and record the outcome."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.core.exceptions import PermissionDenied
from django.db import OperationalError, transaction
from django.utils.translation import gettext as _

from rules.access import Viewer
from rules.actions.books.book_jobs import folder_of, remove_files, update_job
from rules.actions.books.book_uploads import store_upload
from rules.actions.books.storing import analyse_book
from rules.errors import InputError
from rules.forms.books.uploads import ConfirmForm
from rules.importing.books.uploads import read_saved
from rules.models import BookJob
from rules.models.locks import trying_lock
from rules.queries.books import uploaded_draft

# Books are added one at a time: SQLite has one writer, and others need their turn between.
_AT_ONCE: dict[str, int] = {BookJob.Task.READ: 2, BookJob.Task.ADD: 1}
_PAUSE_SECONDS = 0.3
_NICENESS = 5


class _Reporter:
    """Records a job's progress, no more often than its page could show it."""

    def __init__(self, job: BookJob) -> None:
        self._job = job
        self._next = 0.0

    def __call__(self, step: str) -> None:
        if time.monotonic() >= self._next:
            # Losing a line of progress to a busy database is no reason to stop.
            with suppress(OperationalError):
                update_job(self._job, progress=step)
            self._next = time.monotonic() + _PAUSE_SECONDS


def run_job(pk: int) -> None:
    """An unforeseen error goes to the log and leaves the job lost, so that it can be retried."""
    starting = BookJob.objects.filter(pk=pk, state=BookJob.State.STARTING)
    if not (job := starting.first()):
        return
    with _holding([job.lock_name]):
        if not starting.update(state=BookJob.State.RUNNING, progress=_("Waiting for its turn")):
            return
        try:
            with _holding([f"{job.task}-{slot}" for slot in range(_AT_ONCE[job.task])]):
                (_read if job.task == BookJob.Task.READ else _add)(job)
        except (InputError, PermissionDenied) as error:
            update_job(job, state=BookJob.State.FAILED, error=str(error))
        remove_files(job)


@contextmanager
def _holding(names: list[str]) -> Iterator[None]:
    """Wait for any one of these locks."""
    while True:
        for name in names:
            with trying_lock(name) as is_taken:
                if is_taken:
                    yield
                    return
        time.sleep(_PAUSE_SECONDS)


def _read(job: BookJob) -> None:
    if not folder_of(job).is_dir():
        raise InputError(_("The files are no longer here. Choose them again."))
    # Readers come first. Adding isn't slowed like this, since writers wait for it.
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    draft = read_saved(folder_of(job), _Reporter(job))
    with transaction.atomic():
        upload = store_upload(Viewer.of(job.uploader), job.game, draft, job.name, job.book)
        update_job(job, state=BookJob.State.DONE, upload=upload, typed={})


def _add(job: BookJob) -> None:
    """Progress can't be seen from inside a transaction, so the slow step comes before it."""
    if not job.upload:
        raise InputError(_("This upload has already been added or discarded."))
    draft = uploaded_draft(job.upload)
    form = ConfirmForm(job.typed, viewer=Viewer.of(job.uploader), upload=job.upload, draft=draft)
    if not form.is_valid():
        raise InputError(_("Something changed while this was waiting. Check the form again."))
    analyses = analyse_book(draft, form.cleaned_data["language"], _Reporter(job))
    if form.listed_book:
        update_job(job, progress=_("Matching its rules to any earlier edition's"))
    matcher = form.match(draft)
    storing = _("Storing %s rules and matching changes to them") % f"{len(draft.rules):,}"
    update_job(job, progress=storing)
    with transaction.atomic():
        edition, notices = form.save(analyses, matcher)
        update_job(job, state=BookJob.State.DONE, edition=edition, notices=notices, typed={})
