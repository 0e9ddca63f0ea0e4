"""Taking something down, and putting it back."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from rules.actions.moderation.log import LONGEST_REASON
from rules.queries.takedowns.copies import PASSAGE_WORDS

_COPIES = {
    "sheet": (
        _("Take down the copies too"),
        _("Sheets and entries that any group copied from it, private ones included."),
    ),
    "book": (
        _("Take down entries that repeat its text too"),
        _("Those of any sheet, private ones included, that hold %(words)d of its words in a row."),
    ),
}


class TakedownForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason"),
        help_text=_("Everyone who could see it will read this. Don't quote what is coming down."),
        max_length=LONGEST_REASON,
        widget=forms.Textarea({"rows": 3}),
    )
    whole_book = forms.BooleanField(
        label=_("Take down every edition of this book"),
        help_text=_("Groups' private ones too. Nobody can then add another."),
        required=False,
    )
    with_copies = forms.BooleanField(required=False, initial=True)

    def __init__(self, data: Any, kind: str) -> None:
        super().__init__(data)
        if kind != "edition":
            del self.fields["whole_book"]
        if words := _COPIES.get("book" if kind == "edition" else kind):
            copies = self.fields["with_copies"]
            copies.label, copies.help_text = words[0], words[1] % {"words": PASSAGE_WORDS}
        else:
            del self.fields["with_copies"]


class LiftForm(forms.Form):
    reason = forms.CharField(
        label=_("Why it can come back"),
        help_text=_("This goes in the moderation log."),
        max_length=LONGEST_REASON,
        widget=forms.Textarea({"rows": 3}),
    )


class LinkForm(forms.Form):
    link = forms.CharField(
        label=_("Link"),
        help_text=_("To a picture, or to any page of a packet."),
        max_length=2000,
    )
