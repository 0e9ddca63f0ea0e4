"""Correcting an upload's outline."""

from django import forms
from django.utils.translation import gettext_lazy as _

from rules.actions.checks import checked_line
from rules.importing.books.reshaping import LAST_PAGE, Edit, Move
from rules.models.base import TITLE_LENGTH
from rules.models.books import NUMBER_LENGTH


class UndoForm(forms.Form):
    """`version` is that of the outline as the page showed it."""

    version = forms.IntegerField(min_value=0)


class EditForm(UndoForm):
    move = forms.ChoiceField(choices=[(move.value, move.value) for move in Move])
    rule = forms.IntegerField(min_value=0)
    title = forms.CharField(label=_("Title"), max_length=TITLE_LENGTH, required=False)
    number = forms.CharField(label=_("Number"), max_length=NUMBER_LENGTH, required=False)
    block = forms.IntegerField(label=_("Paragraph"), min_value=0, required=False)
    page = forms.IntegerField(label=_("Page"), min_value=1, max_value=LAST_PAGE, required=False)

    def clean(self) -> None:
        move = self.cleaned_data.get("move")
        if move == Move.SPLIT and not self.data.get("block"):
            raise forms.ValidationError(_("Choose the paragraph that starts the new rule."))
        if move == Move.PAGE and not self.data.get("page"):
            raise forms.ValidationError(_("Give the number that is printed on this rule's page."))

    def edit(self) -> Edit:
        told = self.cleaned_data
        title, number = (
            checked_line(" ".join(told[name].split()), str(self[name].label).lower())
            for name in ("title", "number")
        )
        block, page = told["block"] or 0, told["page"] or 0
        return Edit(Move(told["move"]), told["rule"], title, number, block, page)
