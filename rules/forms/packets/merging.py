"""A form that several people may be filling in at once."""

import hashlib
from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _


class MergingForm(forms.Form):
    """`stored` is each field's text at this moment. `seen` recalls what the page began with.

    A field that wasn't touched takes whatever has been saved since. If both people changed it, the
    save is stopped and `conflicts` holds both texts. Sending it again goes through.
    """

    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: QueryDict | None, stored: Mapping[str, str], **options: Any) -> None:
        self.conflicts: list[tuple[str, str, str]] = []
        self._stored = stored
        self._seen = " ".join(map(_digest, stored.values()))
        self.is_stale = data is not None and data.get("seen") != self._seen
        merged = None if data is None else self._merged(data)
        super().__init__(merged, initial={**stored, "seen": self._seen}, **options)

    def _merged(self, data: QueryDict) -> QueryDict:
        seen = dict(zip(self._stored, data.get("seen", "").split(), strict=False))
        merged = data.copy()
        merged["seen"] = self._seen
        for name, theirs in self._stored.items():
            yours, field = data.get(name, theirs), self.base_fields[name]
            if _digest(yours) in (seen.get(name), _digest(theirs)):
                merged[name] = theirs
            elif seen.get(name) not in (None, _digest(theirs)) and not field.widget.is_hidden:
                self.conflicts.append((str(field.label), theirs, yours))
        return merged

    def changes(self) -> dict[str, Any]:
        """The valid values that differ from what is stored."""
        self.is_valid()
        changed = (name for name, text in self._stored.items() if self.data[name] != text)
        return {name: self.cleaned_data[name] for name in changed if name in self.cleaned_data}

    def clean(self) -> dict[str, Any] | None:
        if self.conflicts:
            raise forms.ValidationError(
                _(
                    "Somebody changed the same thing while you were editing. Nothing of yours is "
                    "lost: compare the two, then save again to keep what is in the form."
                )
            )
        return super().clean()


def _digest(text: str) -> str:
    """Browsers rewrite line ends, and drop a textarea's first one."""
    plain = text.replace("\r\n", "\n").strip()
    return hashlib.sha256(plain.encode(errors="replace")).hexdigest()[:12]
