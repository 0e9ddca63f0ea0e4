"""Uploading a book, looking over its outline, and confirming it."""

from contextlib import suppress

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from rules.access import Viewer
from rules.actions.book_uploads import KEPT_FOR, confirm_upload, discard_upload, store_upload
from rules.actions.books import ImportedBook
from rules.errors import InputError
from rules.forms.base import reporting_to
from rules.forms.books.uploads import ConfirmForm, UploadForm
from rules.importing.books.uploads import (
    MAX_FILES,
    MAX_UPLOAD_BYTES,
    PASTED_NAME,
    SentFile,
    read_upload,
)
from rules.importing.decoding import MAX_TEXT_BYTES
from rules.importing.drafts import DraftBook
from rules.models import BookUpload
from rules.queries.books import pending_uploads, uploaded_draft, visible_books
from rules.views.books.lookups import books_url, frame, links_in, sent
from rules.views.rulesets import game_or_404
from rules.views.writing import signed_in

_RULES_ON_A_PAGE = 300
_LIMITS = {"files": MAX_FILES, "bytes": MAX_UPLOAD_BYTES, "text": MAX_TEXT_BYTES}


@signed_in
def upload(request: HttpRequest, viewer: Viewer, game: str) -> HttpResponse:
    found = game_or_404(game)
    book = next(
        (b for b in visible_books(viewer, found) if b.code == request.GET.get("book")), None
    )
    form = UploadForm(sent(request), request.FILES or None)
    if form.is_valid():
        with reporting_to(form):
            files = form.sent_files()
            draft = read_upload(files)
            stored = store_upload(viewer, found, draft, _name(draft, files), book)
            messages.success(request, _("The book has been read. Check it, then add it."))
            return redirect(stored)
    heading = _("Add the text of “%s”") % book if book else _("Upload a book")
    context = frame(found, heading, _("Preview it"), form=form, limits=_LIMITS)
    return render(request, "books/upload.html", context)


def _name(draft: DraftBook, files: list[SentFile]) -> str:
    first = next(file.name for file in files if not file.is_picture)
    return draft.title or (_("Pasted text") if first == PASTED_NAME else first)


@signed_in
def preview(request: HttpRequest, viewer: Viewer, game: str, number: int) -> HttpResponse:
    stored = _own_upload(viewer, game, number)
    draft = uploaded_draft(stored)
    form = ConfirmForm(sent(request), viewer=viewer, upload=stored, draft=draft)
    if form.is_valid():
        with reporting_to(form), transaction.atomic():
            actor, terms = form.acting_terms()
            result = confirm_upload(actor, stored, form.chosen_book(), terms)
            _report(request, result, draft)
            return redirect(links_in(actor, result.edition).contents)
    context = frame(
        stored.game,
        stored.name,
        _("Add the book"),
        form=form,
        upload=stored,
        doubts=draft.doubts,
        outline=Paginator(draft.rules, _RULES_ON_A_PAGE).get_page(request.GET.get("page")),
        days=KEPT_FOR.days,
    )
    return render(request, "books/preview.html", context)


def _report(request: HttpRequest, result: ImportedBook, draft: DraftBook) -> None:
    added = _("“%s” has been added.") if result.is_new else _("“%s” was already here, unchanged.")
    messages.success(request, added % result.edition.book)
    if unmatched := len(result.doubts) - len(draft.doubts):
        message = ngettext(
            "%d change doesn't fit this text. Its entry says why.",
            "%d changes don't fit this text. Their entries say why.",
            unmatched,
        )
        messages.warning(request, message % unmatched)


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
