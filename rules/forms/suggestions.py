"""A suggestion's own fields in the editor, and an editor's answer."""

from django import forms
from django.utils.translation import gettext_lazy as _

from rules.actions.suggestions.answering import Answer
from rules.forms.approvals import reason_field
from rules.forms.editor.details import DetailsForm


class SuggestionForm(DetailsForm):
    """The rows show revision `opened`, unless it is for a new entry."""

    opened = forms.IntegerField(widget=forms.HiddenInput, required=False)
    note = reason_field(_("A word to the editors"), _("It isn't part of the entry."))


class AnswerForm(forms.Form):
    version = forms.IntegerField(widget=forms.HiddenInput)
    over = forms.IntegerField(required=False)
    reason = reason_field(
        _("Your answer"), _("Needed if you ask for changes or decline. The suggester reads it.")
    )

    def answer(self) -> Answer:
        return Answer(**self.cleaned_data)
