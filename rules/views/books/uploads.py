"""Uploading a book, correcting its outline, and confirming it."""

from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.forms import Form
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from rules.access import Viewer
from rules.actions.books.book_jobs import start_adding, start_reading
from rules.actions.books.book_uploads import (
    KEPT_FOR,
    Notice,
    discard_upload,
    edit_outline,
    is_quick_to_add,
    store_upload,
    undo_edit,
)
from rules.errors import InputError
from rules.forms.base import reporting_to
from rules.forms.books.outline import EditForm, UndoForm
from rules.forms.books.uploads import ConfirmForm, UploadForm
from rules.importing.books.uploads import MAX_FILES, MAX_UPLOAD_BYTES, is_quick_to_read, read_upload
from rules.importing.decoding import MAX_TEXT_BYTES
from rules.importing.drafts import DraftBook
from rules.models import Book, BookUpload, Edition, Game
from rules.queries.book_jobs import job_adding
from rules.queries.books import pending_uploads, uploaded_draft, visible_books
from rules.views.books.lookups import books_url, frame, links_in
from rules.views.books.outline import outline_context, row_url
from rules.views.limits import STARTING
from rules.views.rulesets import game_or_404
from rules.views.throttling import limited
from rules.views.writing import posted, signed_in

_LIMITS = {"files": MAX_FILES, "bytes": MAX_UPLOAD_BYTES, "text": MAX_TEXT_BYTES}


@signed_in
@limited(STARTING)
def upload(request: HttpRequest, viewer: Viewer, game: str) -> HttpResponse:
    found = game_or_404(game)
    book = next(
        (b for b in visible_books(viewer, found) if b.code == request.GET.get("book")), None
    )
    form = UploadForm(posted(request), request.FILES or None)
    if form.is_valid():
        with reporting_to(form):
            files, name = form.sent_files(), form.name()
            if is_quick_to_read(files):
                return to_preview(
                    request, store_upload(viewer, found, read_upload(files), name, book)
                )
            job = start_reading(viewer, found, files, name, _typed(form), book)
            messages.success(request, _("Your book has arrived."))
            return redirect(job)
    return upload_page(request, found, book, form)


def upload_page(
    request: HttpRequest, game: Game, book: Book | None, form: UploadForm
) -> HttpResponse:
    heading = _("Add the text of “%s”") % book if book else _("Upload a book")
    context = frame(game, heading, _("Preview it"), form=form, book=book, limits=_LIMITS)
    return render(request, "books/upload.html", context)


def to_preview(request: HttpRequest, stored: BookUpload) -> HttpResponse:
    messages.success(request, _("The book has been read. Check it, then add it."))
    return redirect(stored)


@signed_in
def preview(request: HttpRequest, viewer: Viewer, game: str, number: int) -> HttpResponse:
    stored = _own_upload(viewer, game, number)
    if (job := job_adding(stored)) and not job.is_over:
        return redirect(job)
    draft = uploaded_draft(stored)
    form = ConfirmForm(posted(request), viewer=viewer, upload=stored, draft=draft)
    if form.is_valid():
        with reporting_to(form):
            if is_quick_to_add(stored, draft, form.listed_book):
                return to_edition(request, *form.save(matcher=form.match(draft)))
            job = start_adding(viewer, stored, _typed(form))
            messages.success(request, _("Your book is being added."))
            return redirect(job)
    return preview_page(request, stored, draft, form, request.GET)


def preview_page(
    request: HttpRequest,
    stored: BookUpload,
    draft: DraftBook,
    form: ConfirmForm,
    asked: QueryDict,
    **more: Any,
) -> HttpResponse:
    context = frame(stored.game, stored.name, _("Add the book"), form=form, upload=stored, **more)
    context |= outline_context(stored, draft, asked)
    context |= {"doubts": draft.doubts, "days": KEPT_FOR.days}
    return render(request, "books/preview.html", context)


def to_edition(request: HttpRequest, edition: Edition, notices: list[Notice]) -> HttpResponse:
    for level, text in notices:
        messages.add_message(request, level, text)
    if edition.is_waiting:
        return redirect(edition.get_matching_url())
    # Afresh, since adding the book may have made them a group.
    return redirect(links_in(Viewer.of(request.user), edition).contents)


@signed_in
def outline(request: HttpRequest, viewer: Viewer, game: str, number: int) -> HttpResponse:
    stored = _own_upload(viewer, game, number)
    if request.method != "POST":
        return redirect(stored)
    form = (UndoForm if "undo" in request.POST else EditForm)(request.POST)
    if form.is_valid():
        with reporting_to(form):
            version = form.cleaned_data["version"]
            if isinstance(form, EditForm):
                stored, index = edit_outline(viewer, stored, version, form.edit())
            else:
                stored, index = undo_edit(viewer, stored, version)
            return redirect(row_url(stored, index))
    draft = uploaded_draft(stored)
    confirm = ConfirmForm(viewer=viewer, upload=stored, draft=draft)
    return preview_page(request, stored, draft, confirm, request.POST, refused=form)


@require_POST
@signed_in
def discard(request: HttpRequest, viewer: Viewer, game: str, number: int) -> HttpResponse:
    stored = _own_upload(viewer, game, number)
    # A second tap may have got there first.
    with suppress(InputError):
        discard_upload(viewer, stored)
    messages.success(request, _("The upload has been discarded."))
    return redirect(books_url(stored.game))


def _own_upload(viewer: Viewer, game: str, number: int) -> BookUpload:
    return get_object_or_404(pending_uploads(viewer, game_or_404(game)), pk=number)


def _typed(form: Form) -> dict[str, str]:
    """Only what the form accepted, since a database can't hold every character."""
    names = (field.name for field in form if not field.field.widget.needs_multipart_form)
    return {name: form.data[name] for name in names if name in form.data}
