"""The field for every text that is shown as a rule is."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.forms.widgets import Script
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from rules.forms.pictures import UploadForm
from rules.text.structure.blocks import normalise

LONGEST_TEXT = 200_000

_SCRIPTS = ("toolbar", "picture", "icon", "pipes", "table")


@dataclass(frozen=True)
class _ToolTemplates:
    """The toolbar's markup. As media, it is on a page once however many fields there are."""

    def __html__(self) -> str:
        return render_to_string("pictures/tools.html", {"upload": UploadForm(auto_id="upload-%s")})


class RuleTextarea(forms.Textarea):
    """With its form's media, it has a toolbar for pictures, tables and icons."""

    template_name = "pictures/textarea.html"

    class Media:
        css = {"all": ["css/pictures.css"]}
        js = [_ToolTemplates(), *(Script(f"js/rule-text/{n}.js", defer=True) for n in _SCRIPTS)]

    def __init__(self, attrs: dict[str, Any] | None = None) -> None:
        super().__init__({"rows": 6, "data-rule-text": True, **(attrs or {})})


class RuleTextField(forms.CharField):
    """Cleans to canonical Markdown, so stored text comes back as it was."""

    widget = RuleTextarea

    def __init__(self, *, rows: int | None = None, **options: Any) -> None:
        # The indent of a first line matters to a list, and `normalise` trims the rest.
        super().__init__(strip=False, **options)
        if rows:
            self.widget.attrs["rows"] = rows

    def to_python(self, value: Any) -> str:
        typed = (super().to_python(value) or "").replace("\r\n", "\n")
        if len(typed) > LONGEST_TEXT:
            message = _(
                "This has %(length)s characters, and there is room for %(most)s. "
                "Split it into several rules."
            )
            sizes = {"length": f"{len(typed):,}", "most": f"{LONGEST_TEXT:,}"}
            raise forms.ValidationError(message, "too_long", sizes)
        return normalise(typed)

    def has_changed(self, initial: Any, data: Any) -> bool:
        return super().has_changed(normalise(initial or ""), data)
