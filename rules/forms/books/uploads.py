"""Sending a book, and confirming it."""

from io import BytesIO
from typing import Any

from django import forms
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from rules.actions.books.book_uploads import Notice, confirm_upload
from rules.actions.books.naming import BookNames
from rules.actions.books.storing import match_ahead
from rules.actions.matching.matcher import Matcher
from rules.actions.search import Analyses
from rules.forms.books.names import code_field
from rules.forms.books.owners import TermsForm
from rules.importing.books.uploads import SentFile
from rules.importing.decoding import PASTED_NAME
from rules.importing.drafts import DraftBook
from rules.models import Book, BookUpload, Edition
from rules.models.base import TITLE_LENGTH
from rules.queries.books import books_without_text, visible_books


class _ManyFilesInput(forms.FileInput):
    allow_multiple_selected = True


class UploadForm(forms.Form):
    chosen = forms.Field(
        label=_("Choose its files"),
        help_text=_("PDF, Word (.docx), web page, text or Markdown. One file, or one a chapter."),
        required=False,
        widget=_ManyFilesInput,
    )
    pasted = forms.CharField(
        label=_("Or paste its text"),
        help_text=_("Start each heading with #, as in “# Movement”. Numbered rules need nothing."),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 8}),
    )

    def sent_files(self) -> list[SentFile]:
        chosen = self.cleaned_data["chosen"] or []
        files = [SentFile(file.name, file.size, file) for file in chosen]
        pasted = self.cleaned_data["pasted"].replace("\r\n", "\n").encode()
        if pasted.strip():
            files.append(SentFile(PASTED_NAME, len(pasted), BytesIO(pasted)))
        return files

    def name(self) -> str:
        """What to call the book until it gives a title."""
        names = [file.name for file in self.sent_files() if not file.is_picture]
        if len(names) != 1:
            return _("A book in %d files") % len(names)
        return str(_("Pasted text")) if names[0] == PASTED_NAME else names[0]


class ConfirmForm(TermsForm):
    tucked_away = ("code", "label", "language")

    title = forms.CharField(
        label=_("The book's title"),
        help_text=_("Everyone can see the title, even when the text is private."),
        max_length=TITLE_LENGTH,
    )
    code = code_field()
    label = forms.CharField(
        label=_("Edition"),
        help_text=_("Tells this printing from others, as in “2024” or “5.2”."),
        required=False,
    )
    language = forms.CharField(
        label=_("Language"),
        help_text=_("A code such as “de”, so that search knows its words. English if empty."),
        required=False,
    )

    def __init__(self, *args: Any, upload: BookUpload, draft: DraftBook, **options: Any) -> None:
        initial = {"title": draft.title, "licence": draft.licence, "language": draft.language}
        super().__init__(*args, game=upload.game, initial=initial, **options)
        self._upload = upload
        books = visible_books(self.viewer, upload.game)
        if upload.book:
            del self.fields["title"], self.fields["code"]
        elif books:
            self.fields["book"] = forms.ModelChoiceField(
                books,
                label=_("Which book is this?"),
                to_field_name="code",
                required=False,
                blank=True,
                empty_label=_("A book that isn't listed yet"),
                widget=forms.RadioSelect,
            )
            self.fields["title"].label = _("If it isn't listed, its title")
            self.fields["title"].required = not self.data.get("book")
            self.use_required_attribute = False
            lacking = books_without_text(self.viewer, upload.game)
            self.fields["book"].initial = lacking[0].code if len(lacking) == 1 else ""
            self.order_fields(["book"])

    @property
    def listed_book(self) -> Book | None:
        return self._upload.book or self.cleaned_data.get("book")

    def match(self, draft: DraftBook) -> Matcher:
        """For `save`, so that its transaction is short. A group yet to be made has no editions."""
        group = None if self.is_public else self.cleaned_data.get("group") or self.only_group
        return match_ahead(self.listed_book, group, draft)

    @transaction.atomic
    def save(
        self, analyses: Analyses | None = None, matcher: Matcher | None = None
    ) -> tuple[Edition, list[Notice]]:
        told = self.cleaned_data
        book = self.listed_book or BookNames(told["title"], told["code"])
        actor, terms = self.acting_terms()
        return confirm_upload(actor, self._upload, book, terms, analyses, matcher)
