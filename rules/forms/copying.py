"""Where a copy goes, and what to do when its original changes."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from rules.access import Viewer
from rules.actions.people.groups import act_for
from rules.forms.base import offer
from rules.forms.for_group import ForGroupForm, group_name_field
from rules.models import Group, Sheet
from rules.models.base import TITLE_LENGTH
from rules.queries.groups import writable_groups


class EntryCopyForm(forms.Form):
    into = forms.ChoiceField(label=_("Copy it into"), widget=forms.RadioSelect)

    def __init__(self, data: Any, viewer: Viewer, sheets: Sequence[Sheet]) -> None:
        self._viewer = viewer
        self._places: dict[str, Sheet | Group] = {
            **{f"sheet:{sheet.slug}": sheet for sheet in sheets},
            **{f"group:{group.slug}": group for group in writable_groups(viewer)},
        }
        super().__init__(data, initial={"into": next(iter(self._places), "")})
        choices = [(key, _label(place)) for key, place in self._places.items()]
        offer(self.fields["into"], choices)
        if not choices:
            self.fields = {"group_name": group_name_field(viewer)}

    def destination(self) -> tuple[Viewer, Sheet | Group]:
        """The actor and where the copy goes. It may make a group, so call it in a transaction."""
        if self._places:
            return self._viewer, self._places[self.cleaned_data["into"]]
        return act_for(self._viewer, self.cleaned_data["group_name"])


def _label(place: Sheet | Group) -> str:
    if isinstance(place, Group):
        return _("A new sheet for %s") % place.name
    label = _("%(sheet)s (%(group)s, private)") if place.is_private else _("%(sheet)s (%(group)s)")
    return label % {"sheet": place.title, "group": place.group}


class SheetCopyForm(ForGroupForm):
    title = forms.CharField(label=_("Title of your copy"), max_length=TITLE_LENGTH)
    private = forms.BooleanField(label=_("Only my group may read it"), required=False)

    field_order = ["title", "group", "group_name", "private"]

    def __init__(self, data: Any, viewer: Viewer, source: Sheet) -> None:
        initial = {"title": source.title, "private": source.is_private}
        super().__init__(data, viewer=viewer, initial=initial)


class OriginalForm(forms.Form):
    """`seen` is the original's revision that the page showed."""

    do = forms.ChoiceField(choices=[("take", "take"), ("keep", "keep")], widget=forms.HiddenInput)
    seen = forms.IntegerField(required=False, widget=forms.HiddenInput)
