"""Typing what a book prints."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from rules.actions.books.printed_rules import Printing
from rules.actions.books.typing_in import Excerpt
from rules.forms.base import GuardedForm, offer
from rules.forms.books.owners import TermsForm, licence_field
from rules.forms.fields import RuleTextField
from rules.forms.for_group import ForGroupForm
from rules.models import Book, Change, Edition, PrintedRule
from rules.models.base import TITLE_LENGTH
from rules.models.books import NUMBER_LENGTH
from rules.models.values import INSTRUCTION
from rules.queries.books import books_without_text
from rules.text.authoring.partial import place_to_type
from rules.text.changes import Position
from rules.text.contents import Index
from rules.text.structure.gaps import has_gaps

_PAGES = re.compile(r"(?:pp?\.? ?)?([0-9]{1,5})(?: ?[-–] ?([0-9]{1,5}))?")
_MOST_PAGES = 200
_MOST_PARAGRAPHS = 99


class PagesField(forms.CharField):
    """Reads “20”, “20-22” or “12, 17”."""

    def clean(self, value: Any) -> tuple[int, ...]:
        pages: set[int] = set()
        for part in filter(None, map(str.strip, super().clean(value).split(","))):
            match = _PAGES.fullmatch(part)
            run = range(int(match[1]), int(match[2] or match[1]) + 1) if match else range(0)
            if not 0 < len(run) <= _MOST_PAGES - len(pages):
                raise forms.ValidationError(_("Write pages as “20”, “20-22” or “12, 17”."))
            pages.update(run)
        return tuple(sorted(pages))


class PrintingForm(forms.Form):
    title = forms.CharField(label=_("Title"), required=False, max_length=TITLE_LENGTH)
    text = RuleTextField(label=_("Text, as printed"), required=False, rows=8)
    number = forms.CharField(label=_("Number"), required=False, max_length=NUMBER_LENGTH)
    pages = PagesField(label=_("Pages"), help_text=_("As in “20” or “20-21”."), required=False)

    def printing(self) -> Printing:
        told = self.cleaned_data
        return Printing(told["title"], told["text"], told["number"], told["pages"])


class CorrectionForm(GuardedForm, PrintingForm):
    def __init__(self, *args: Any, row: PrintedRule) -> None:
        stored = {"title": row.title, "text": row.text, "number": row.number}
        super().__init__(*args, initial=stored | {"pages": ", ".join(map(str, row.pages))})
        if has_gaps(row.text):
            self.fields["text"].help_text = _(
                "Lines in ⟦ ⟧ stand for what nobody has typed in. Type over them, or leave them."
            )


class FirstRuleForm(TermsForm, PrintingForm):
    pass


class NewRuleForm(PrintingForm):
    position = forms.ChoiceField(
        label=_("It goes"),
        choices=[
            (Position.AFTER.value, _("After")),
            (Position.BEFORE.value, _("Before")),
            (Position.END.value, _("Inside, as the last part of")),
        ],
    )
    beside = forms.ChoiceField(label=_("This rule"))

    def __init__(self, data: Any, *, index: Index, beside: str) -> None:
        last = index.nodes[index.children[None][-1]]
        super().__init__(data, initial={"beside": beside if beside in index.slugs else last.slug})
        self._index = index
        depths: dict[int | None, int] = {None: -1}
        choices = []
        for node in index.nodes.values():
            depths[node.key] = depths[node.parent] + 1
            choices.append((node.slug, "\u2003" * depths[node.key] + node.label))
        offer(self.fields["beside"], choices)

    def place(self) -> tuple[int, Position]:
        told = self.cleaned_data
        return self._index.slugs[told["beside"]].key, Position(told["position"])


class EditionForm(GuardedForm):
    is_whole = forms.BooleanField(
        label=_("All of the book is here"),
        help_text=_("Until then, readers are told to look up anything else in the printed book."),
        required=False,
    )

    def __init__(self, *args: Any, edition: Edition) -> None:
        stored = {"licence": edition.licence, "is_whole": not edition.is_partial}
        super().__init__(*args, initial=stored)
        self.fields["licence"] = licence_field(required=edition.private_to_id is None)


class RemovalForm(forms.Form):
    is_sure = forms.BooleanField(
        label=_("I know that the text and its corrections can't be brought back")
    )


class ExcerptForm(ForGroupForm):
    """Its place in the rule is worked out from the change, and can be put right."""

    tucked_away = ("ordinal", "is_last")

    text = RuleTextField(label=_("The printed words"))
    ordinal = forms.IntegerField(
        label=_("Which paragraph of the rule does it start at?"),
        help_text=_("Count from 1, leaving out lists and tables. The last is -1."),
        required=False,
        min_value=-_MOST_PARAGRAPHS,
        max_value=_MOST_PARAGRAPHS,
    )
    is_last = forms.BooleanField(label=_("The rule ends here"), required=False)

    def __init__(self, *args: Any, change: Change, **options: Any) -> None:
        ordinal, is_last = place_to_type(INSTRUCTION.load(change.instruction))
        super().__init__(*args, initial={"ordinal": ordinal, "is_last": is_last}, **options)
        books = books_without_text(self.viewer, change.rule.game)
        self._book = change.book or books.first()
        if not change.book and len(books) > 1:
            self.fields["book"] = forms.ModelChoiceField(
                books, label=_("Which book is it in?"), to_field_name="code", empty_label=None
            )

    def chosen_book(self) -> Book | None:
        return self.cleaned_data.get("book") or self._book

    def excerpt(self, title: str) -> Excerpt:
        told = self.cleaned_data
        return Excerpt(title, told["text"], told["ordinal"] or None, told["is_last"])
