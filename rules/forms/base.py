"""What every form on the site shares."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting
from django.utils.translation import gettext as _

from rules.errors import InputError


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


@contextmanager
def reporting_to(form: forms.BaseForm, field: str | None = None) -> Iterator[None]:
    """An action's refusal becomes an error of the form, which keeps what was typed."""
    try:
        yield
    except InputError as error:
        form.add_error(field, str(error))


def offer(field: forms.Field, choices: Iterable[Any]) -> None:
    """Give a choice field the choices that its form has only now found out."""
    assert isinstance(field, forms.ChoiceField)
    field.choices = list(choices)


class GuardedForm(forms.Form):
    """Edits something that exists. `initial` must be what is stored at this moment.

    A save from a page that was opened before somebody else's is stopped, and `conflicts` then
    holds both texts. Sending it again goes through.
    """

    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any = None, files: Any = None, **options: Any) -> None:
        super().__init__(data, files, **options)
        self.conflicts: list[tuple[str, Any, Any]] = []
        self._stored = _digest(self.initial)
        self.initial = {**self.initial, "seen": self._stored}

    def clean(self) -> dict[str, Any] | None:
        if self.cleaned_data.get("seen") not in ("", None, self._stored):
            self.conflicts = [
                (str(self[name].label), self[name].initial, self[name].data)
                for name in self.changed_data
                if not self[name].is_hidden
            ]
            self.data = self.data.copy()  # type: ignore[attr-defined]
            self.data[self.add_prefix("seen")] = self._stored
        if self.conflicts:
            raise forms.ValidationError(
                _(
                    "This was saved from another page while you were editing. Nothing of yours "
                    "is lost: compare the two, then save again to keep what is in the form."
                )
            )
        return super().clean()


def _digest(values: Mapping[str, Any]) -> str:
    return hashlib.sha256(repr(sorted(values.items())).encode()).hexdigest()[:16]
