"""Where a copy goes, and what to do when its original changes."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from rules.models import Group, Sheet
from rules.models.base import TITLE_LENGTH


class EntryCopyForm(forms.Form):
    into = forms.ChoiceField(label=_("Copy it into"), widget=forms.RadioSelect)

    def __init__(self, data: Any, sheets: Sequence[Sheet], groups: Sequence[Group]) -> None:
        self._places: dict[str, Sheet | Group] = {
            **{f"sheet:{sheet.slug}": sheet for sheet in sheets},
            **{f"group:{group.slug}": group for group in groups},
        }
        super().__init__(data, initial={"into": next(iter(self._places), "")})
        choices = [(key, _label(place)) for key, place in self._places.items()]
        self.fields["into"].choices = choices  # type: ignore[attr-defined]

    def clean_into(self) -> Sheet | Group:
        return self._places[self.cleaned_data["into"]]


def _label(place: Sheet | Group) -> str:
    if isinstance(place, Group):
        return _("A new sheet for %s") % place.name
    label = _("%(sheet)s (%(group)s, private)") if place.is_private else _("%(sheet)s (%(group)s)")
    return label % {"sheet": place.title, "group": place.group}


class SheetCopyForm(forms.Form):
    title = forms.CharField(label=_("Title of your copy"), max_length=TITLE_LENGTH)
    group = forms.ChoiceField(label=_("Whose is it?"), widget=forms.RadioSelect)
    private = forms.BooleanField(label=_("Only my group may read it"), required=False)

    def __init__(self, data: Any, source: Sheet, groups: Sequence[Group]) -> None:
        self._groups = {group.slug: group for group in groups}
        first = next(iter(self._groups), "")
        initial = {"title": source.title, "group": first, "private": source.is_private}
        super().__init__(data, initial=initial)
        choices = [(group.slug, group.name) for group in groups]
        self.fields["group"].choices = choices  # type: ignore[attr-defined]
        if len(groups) == 1:
            self.fields["group"].widget = forms.HiddenInput()

    def clean_group(self) -> Group:
        return self._groups[self.cleaned_data["group"]]


class OriginalForm(forms.Form):
    """`seen` is the original's revision that the page showed."""

    do = forms.ChoiceField(choices=[("take", "take"), ("keep", "keep")], widget=forms.HiddenInput)
    seen = forms.IntegerField(required=False, widget=forms.HiddenInput)
