"""Keeping an uploaded book until its uploader has looked it over."""

import datetime
from dataclasses import asdict, fields, replace
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules import access
from rules.access import Viewer
from rules.actions.books.editions import Terms, check_licence
from rules.actions.books.naming import BookNames, name_book
from rules.actions.books.storing import ImportedBook, free_label, import_book
from rules.actions.matching.matcher import Matcher
from rules.actions.search import Analyses
from rules.errors import InputError
from rules.importing.books.reshaping import Edit, Move, reshape
from rules.importing.books.uploads import QUICK_BYTES
from rules.importing.drafts import DraftBook, DraftPicture
from rules.models import Book, BookUpload, BookUploadPicture, Edition, Game, PrintedRule
from rules.models.base import TITLE_LENGTH
from rules.models.values import DRAFT_BOOK, EDITS
from rules.queries.book_jobs import is_at_work, job_adding
from rules.queries.books import undoable_edits, uploaded_draft

KEPT_FOR = datetime.timedelta(days=30)
MOST_PENDING = 10
MOST_UNDOABLE = 30

_QUICK_RULES = 300
_QUICK_PICTURES = 10

# A level of `django.contrib.messages`, and the text to show at it.
Notice = tuple[int, str]


@transaction.atomic
def store_upload(
    actor: Viewer, game: Game, draft: DraftBook, name: str, book: Book | None = None
) -> BookUpload:
    """`name` stands in for a title, if the book gives none."""
    user = access.require_account(actor)
    check_room(actor)
    stored = DRAFT_BOOK.dump(replace(draft, pictures=()))
    name = (draft.title or name)[:TITLE_LENGTH]
    upload = game.book_uploads.create(uploader=user, book=book, name=name, draft=stored)
    pictures = (BookUploadPicture(upload=upload, **asdict(each)) for each in draft.pictures)
    BookUploadPicture.objects.bulk_create(pictures, batch_size=20)
    return upload


def check_room(actor: Viewer) -> None:
    BookUpload.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).defer("draft").delete()
    if access.require_account(actor).book_uploads.count() >= MOST_PENDING:
        message = _("You have %d uploads waiting. Add or discard one, on its game's books page.")
        raise InputError(message % MOST_PENDING)


def edit_outline(
    actor: Viewer, upload: BookUpload, version: int, edit: Edit
) -> tuple[BookUpload, int]:
    """The upload as it now is, and the index of the rule to show."""
    stored = _as_seen(actor, upload, version)
    draft, edits = DRAFT_BOOK.load(stored.draft), (*undoable_edits(stored), edit)
    count = len(reshape(draft, edits).rules)
    changed = {"edits": EDITS.dump(edits[-MOST_UNDOABLE:])}
    if settled := edits[:-MOST_UNDOABLE]:
        changed["draft"] = DRAFT_BOOK.dump(reshape(draft, settled))
    shown = edit.rule + {Move.MERGE: -1, Move.SPLIT: 1}.get(edit.move, 0)
    return _advanced(stored, changed), min(shown, count - 1)


def undo_edit(actor: Viewer, upload: BookUpload, version: int) -> tuple[BookUpload, int]:
    stored = _as_seen(actor, upload, version)
    if not (edits := undoable_edits(stored)):
        raise InputError(_("There is nothing left to undo."))
    return _advanced(stored, {"edits": EDITS.dump(edits[:-1])}), edits[-1].rule


def _as_seen(actor: Viewer, upload: BookUpload, version: int) -> BookUpload:
    own = BookUpload.objects.filter(access.own_book_uploads(actor))
    if not (stored := own.filter(pk=upload.pk, version=version).first()):
        raise _stale()
    if (job := job_adding(stored)) and is_at_work(job):
        raise InputError(_("This book is being added, so its outline can't be changed."))
    return stored


def _advanced(upload: BookUpload, changed: dict[str, Any]) -> BookUpload:
    """One conditional write, so that no transaction is open while a long outline is reshaped."""
    unchanged = BookUpload.objects.filter(pk=upload.pk, version=upload.version)
    if not unchanged.update(version=upload.version + 1, **changed):
        raise _stale()
    return BookUpload.objects.defer("draft").get(pk=upload.pk)


def _stale() -> InputError:
    return InputError(_("The outline has changed since this page was opened. Look at it again."))


def is_quick_to_add(upload: BookUpload, draft: DraftBook, book: Book | None) -> bool:
    """However short it is, it may have to be matched to a long edition of its book."""
    return (
        len(draft.rules) <= _QUICK_RULES
        and not PrintedRule.objects.filter(edition__book=book, position=_QUICK_RULES).exists()
        and sum(len(rule.text) for rule in draft.rules) <= QUICK_BYTES
        and upload.pictures.count() <= _QUICK_PICTURES
    )


@transaction.atomic
def confirm_upload(
    actor: Viewer,
    upload: BookUpload,
    book: Book | BookNames,
    terms: Terms,
    analyses: Analyses | None = None,
    matcher: Matcher | None = None,
) -> tuple[Edition, list[Notice]]:
    """Make it an edition of a book that is here, or of a new one with these names."""
    game = upload.game
    game.raise_counter()
    draft = replace(uploaded_draft(upload), pictures=_pictures(upload), licence=terms.licence)
    discard_upload(actor, upload)
    check_licence(terms.licence, is_public=terms.private_to is None)
    group = terms.private_to or game.curator
    if isinstance(book, BookNames):
        book = name_book(actor, game, group, book)
    result = import_book(
        actor,
        game,
        draft,
        code=book.code,
        title=book.title,
        edition=terms.label or free_label(book, terms.private_to, draft),
        language=terms.language,
        group=group,
        private=terms.private_to is not None,
        analyses=analyses,
        matcher=matcher,
        for_review=True,
    )
    return result.edition, _notices(result, draft)


def _notices(result: ImportedBook, draft: DraftBook) -> list[Notice]:
    if result.edition.is_waiting:
        return [(messages.SUCCESS, _("Edition %s is ready to review.") % result.edition.label)]
    added = _("“%s” has been added.") if result.is_new else _("“%s” was already here, unchanged.")
    notices = [(messages.SUCCESS, added % result.edition.book)]
    if unmatched := len(result.doubts) - len(draft.doubts):
        message = ngettext(
            "%d change doesn't fit this text. Its entry says why.",
            "%d changes don't fit this text. Their entries say why.",
            unmatched,
        )
        notices.append((messages.WARNING, message % unmatched))
    return notices


def discard_upload(actor: Viewer, upload: BookUpload) -> None:
    own = BookUpload.objects.filter(access.own_book_uploads(actor), pk=upload.pk)
    if not own.defer("draft").delete()[0]:
        raise InputError(_("This upload has already been added or discarded."))


def _pictures(upload: BookUpload) -> tuple[DraftPicture, ...]:
    rows = upload.pictures.values(*(field.name for field in fields(DraftPicture)))
    return tuple(DraftPicture(**{**row, "data": bytes(row["data"])}) for row in rows)
