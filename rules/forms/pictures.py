"""Forms that take a picture: one for a text, or a game's icon."""

import re
from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from rules.actions.checks import quote
from rules.errors import InputError
from rules.forms.base import GuardedForm
from rules.importing.drafts import DraftPicture
from rules.importing.pictures import MAX_PICTURE_BYTES, encode_icon
from rules.models import Group, Picture
from rules.models.pictures import LABEL_LENGTH

_ALT_LENGTH = 500
# In alt text these would end the picture's line, a table's cell, or start some formatting.
_BRACKETS = str.maketrans("[]|`\\<>", "()/'/‹›")
_UNPRINTABLE = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")


class PictureFileField(forms.FileField):
    """Cleans to the file's bytes and name. Of a huge file, only enough is read to refuse it."""

    widget = forms.FileInput(attrs={"accept": "image/*"})
    default_error_messages = {"required": _("Choose a picture.")}

    def clean(self, data: Any, initial: Any = None) -> tuple[bytes, str] | None:
        file = super().clean(data)
        return self.read(file) if file else None

    @staticmethod
    def read(file: Any) -> tuple[bytes, str]:
        return file.read(MAX_PICTURE_BYTES + 1), quote(file.name)


class UploadForm(forms.Form):
    picture = PictureFileField(label=_("Picture"), help_text=_("A photo, or a PNG or JPEG file."))
    alt = forms.CharField(
        label=_("What does it show?"),
        help_text=_("This is read aloud to players who can't see the picture."),
        max_length=_ALT_LENGTH,
        error_messages={"required": _("Say what the picture shows.")},
    )

    def markdown(self, picture: Picture) -> str:
        alt = _UNPRINTABLE.sub(" ", self.cleaned_data["alt"]).translate(_BRACKETS)
        return f"![{alt}]({picture.get_absolute_url()})"


class IconForm(GuardedForm):
    """Asks which of `groups` is adding it only if there are several."""

    name = forms.CharField(
        label=_("Name"),
        help_text=_("What you will type between braces: bomb for {bomb}."),
        widget=forms.TextInput(attrs={"autocapitalize": "none", "autocomplete": "off"}),
    )
    label = forms.CharField(
        label=_("Read aloud as"),
        help_text=_("For players who listen to the page. Left empty, it is the name."),
        max_length=LABEL_LENGTH,
        required=False,
    )
    picture = PictureFileField(
        label=_("Picture"), help_text=_("A PNG with a clear background looks best.")
    )

    def __init__(self, *args: Any, groups: Sequence[Group] = (), **options: Any) -> None:
        super().__init__(*args, **options)
        self._groups = {str(group.pk): group for group in groups}
        if len(groups) > 1:
            choices = [(pk, group.name) for pk, group in self._groups.items()]
            self.fields["group"] = forms.ChoiceField(label=_("Added by"), choices=choices)

    @property
    def group(self) -> Group | None:
        only = next(iter(self._groups.values()), None)
        return self._groups.get(self.cleaned_data.get("group", ""), only)

    def clean_picture(self) -> DraftPicture | None:
        file = self.cleaned_data["picture"]
        try:
            return encode_icon(*file) if file else None
        except InputError as error:
            raise forms.ValidationError(str(error)) from None


class AlterIconForm(IconForm):
    picture = PictureFileField(label=_("New picture"), required=False)
