"""Watching a long import, and what follows when it ends."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from rules.access import Viewer
from rules.actions.books.book_jobs import discard_job, retry_job
from rules.errors import InputError
from rules.forms.books.uploads import ConfirmForm, UploadForm
from rules.models import BookJob
from rules.queries.book_jobs import is_lost, own_jobs
from rules.queries.books import uploaded_draft
from rules.views.books.lookups import books_url
from rules.views.books.uploads import preview_page, to_edition, to_preview, upload_page
from rules.views.requests import wants_fragment
from rules.views.rulesets import game_or_404
from rules.views.writing import signed_in


@require_safe
@signed_in
def progress(request: HttpRequest, viewer: Viewer, game: str, number: int) -> HttpResponse:
    job = _own_job(viewer, game, number)
    lost = is_lost(job)
    context = {"game": job.game, "heading": job.name, "job": job, "is_lost": lost}
    if wants_fragment(request):
        if job.is_over or lost:
            return HttpResponseClientRefresh()
        return render(request, "books/_job_step.html", context)
    if job.state == BookJob.State.FAILED:
        return _form_again(request, viewer, job)
    if job.state == BookJob.State.DONE:
        return _to_result(request, job)
    return render(request, "books/job.html", context)


def _to_result(request: HttpRequest, job: BookJob) -> HttpResponse:
    if job.edition:
        return to_edition(request, job.edition, job.notices)
    return to_preview(request, job.upload) if job.upload else redirect(books_url(job.game))


def _form_again(request: HttpRequest, viewer: Viewer, job: BookJob) -> HttpResponse:
    if job.task == BookJob.Task.READ:
        sending = UploadForm(job.typed)
        sending.add_error(None, job.error)
        return upload_page(request, job.game, job.book, sending)
    if not job.upload:
        messages.warning(request, job.error)
        return redirect(books_url(job.game))
    draft = uploaded_draft(job.upload)
    form = ConfirmForm(job.typed, viewer=viewer, upload=job.upload, draft=draft)
    form.add_error(None, job.error)
    return preview_page(request, job.upload, draft, form, QueryDict())


@require_POST
@signed_in
def retry(request: HttpRequest, viewer: Viewer, game: str, number: int) -> HttpResponse:
    job = _own_job(viewer, game, number)
    try:
        retry_job(viewer, job)
    except InputError as error:
        messages.warning(request, str(error))
    return redirect(job)


@require_POST
@signed_in
def discard(request: HttpRequest, viewer: Viewer, game: str, number: int) -> HttpResponse:
    job = _own_job(viewer, game, number)
    try:
        discard_job(viewer, job)
    except InputError as error:
        messages.warning(request, str(error))
        return redirect(job)
    if job.upload:
        return redirect(job.upload)
    messages.success(request, _("The upload has been discarded."))
    return redirect(books_url(job.game))


def _own_job(viewer: Viewer, game: str, number: int) -> BookJob:
    return get_object_or_404(own_jobs(viewer, game_or_404(game)), pk=number)
