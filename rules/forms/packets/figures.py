"""Fields for the numbers of a scoring. They are text boxes, so a refusal shows what was typed."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from rules.importing.margins.cells import read_number, tidied
from rules.publishing.scoring import LARGEST


class MarginField(forms.IntegerField):
    def __init__(self, **options: Any) -> None:
        refusal = _("Give a whole number from 0 up, such as 15.")
        super().__init__(
            min_value=0,
            max_value=LARGEST,
            required=False,
            widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off"}),
            error_messages=dict.fromkeys(("invalid", "min_value", "max_value"), refusal),
            **options,
        )


class PointsField(forms.Field):
    """A phone's number pad has no minus sign, so a field that `may_be_negative` does without."""

    def __init__(self, *, may_be_negative: bool = False, **options: Any) -> None:
        pad = {} if may_be_negative else {"inputmode": "decimal"}
        widget = forms.TextInput(pad | {"autocomplete": "off"})
        super().__init__(required=False, widget=widget, **options)

    def to_python(self, value: Any) -> int | float | None:
        if not (text := tidied("" if value is None else str(value))):
            return None
        if (points := read_number(text)) is None:
            raise forms.ValidationError(_("Give the points as a number, such as 3 or 0.5."))
        return points
