"""Keeping an uploaded book until its uploader has looked it over."""

import datetime
from dataclasses import asdict, fields, replace

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from rules import access
from rules.access import Viewer
from rules.actions.books import ImportedBook, free_label, import_book
from rules.actions.editions import Terms, check_licence
from rules.actions.naming import BookNames, name_book
from rules.errors import InputError
from rules.importing.drafts import DraftBook, DraftPicture
from rules.models import Book, BookUpload, BookUploadPicture, Game
from rules.models.base import TITLE_LENGTH
from rules.models.values import DRAFT_BOOK
from rules.queries.books import uploaded_draft

KEPT_FOR = datetime.timedelta(days=30)
MOST_PENDING = 10


@transaction.atomic
def store_upload(
    actor: Viewer, game: Game, draft: DraftBook, name: str, book: Book | None = None
) -> BookUpload:
    user = access.require_account(actor)
    BookUpload.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).defer("draft").delete()
    if user.book_uploads.count() >= MOST_PENDING:
        message = _("You have %d uploads waiting. Add or discard one, on its game's books page.")
        raise InputError(message % MOST_PENDING)
    stored = DRAFT_BOOK.dump(replace(draft, pictures=()))
    upload = game.book_uploads.create(
        uploader=user, book=book, name=name[:TITLE_LENGTH], draft=stored
    )
    pictures = (BookUploadPicture(upload=upload, **asdict(each)) for each in draft.pictures)
    BookUploadPicture.objects.bulk_create(pictures, batch_size=20)
    return upload


@transaction.atomic
def confirm_upload(
    actor: Viewer, upload: BookUpload, book: Book | BookNames, terms: Terms
) -> ImportedBook:
    """Make it an edition of a book that is here, or of a new one with these names."""
    game = upload.game
    game.raise_counter()
    draft = replace(uploaded_draft(upload), pictures=_pictures(upload), licence=terms.licence)
    discard_upload(actor, upload)
    check_licence(terms.licence, is_public=terms.private_to is None)
    group = terms.private_to or game.curator
    if isinstance(book, BookNames):
        book = name_book(actor, game, group, book)
    return import_book(
        actor,
        game,
        draft,
        code=book.code,
        title=book.title,
        edition=terms.label or free_label(book, terms.private_to, draft),
        language=terms.language,
        group=group,
        private=terms.private_to is not None,
    )


def discard_upload(actor: Viewer, upload: BookUpload) -> None:
    own = BookUpload.objects.filter(access.own_book_uploads(actor), pk=upload.pk)
    if not own.defer("draft").delete()[0]:
        raise InputError(_("This upload has already been added or discarded."))


def _pictures(upload: BookUpload) -> tuple[DraftPicture, ...]:
    rows = upload.pictures.values(*(field.name for field in fields(DraftPicture)))
    return tuple(DraftPicture(**{**row, "data": bytes(row["data"])}) for row in rows)
