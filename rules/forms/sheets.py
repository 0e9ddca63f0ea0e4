"""Starting a sheet, and its details."""

from dataclasses import fields
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from rules.access import Viewer
from rules.actions.sheets.sheet_editing import SheetDetails
from rules.forms.base import GuardedForm
from rules.forms.fields import RuleTextField
from rules.forms.for_group import ForGroupForm
from rules.models import Game, Sheet
from rules.models.base import TITLE_LENGTH

_OFFICIAL = _("Your group looks after this game, so they are official, and apply for everyone.")
_ENTERED = _(
    "They are labelled as entered by your group. The group that looks after this game can adopt "
    "them, which makes the sheet official and theirs."
)


class FoldedForm(forms.Form):
    """Shows the fields named in `up_front`, and the rest under the heading `more`."""

    template_name = "sheets/_form.html"
    up_front: tuple[str, ...] = ()
    more = _("More")

    def front_fields(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if field.name in self.up_front]

    def folded_fields(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if field.name not in self.up_front]

    def is_unfolded(self) -> bool:
        return bool(self.errors) or any(field.value() for field in self.folded_fields())


class SourceForm(forms.Form):
    source = forms.URLField(
        label=_("Link to the original"), max_length=500, required=False, assume_scheme="https"
    )


class _DetailsForm(SourceForm, FoldedForm):
    title = forms.CharField(label=_("Title"), max_length=TITLE_LENGTH)
    is_errata = forms.BooleanField(
        label=_("These are the publisher's errata"), required=False, help_text=_ENTERED
    )
    credit = forms.CharField(
        label=_("Credit"),
        required=False,
        max_length=2000,
        help_text=_("Whose work this is, or where it was printed."),
    )

    def details(self) -> SheetDetails:
        names = {field.name for field in fields(SheetDetails)} & self.cleaned_data.keys()
        return SheetDetails(**{name: self.cleaned_data[name] for name in names})


class NewSheetForm(_DetailsForm, ForGroupForm):
    private = forms.BooleanField(
        label=_("Keep it private for now"),
        required=False,
        help_text=_("Only your group's members can read a private sheet."),
    )

    field_order = ["title", "group", "group_name", "private", "is_errata", "source", "credit"]
    up_front = ("title", "group", "group_name", "private")
    more = _("Typing in the publisher's errata?")

    def __init__(self, data: Any, viewer: Viewer, game: Game) -> None:
        super().__init__(data, viewer=viewer)
        self.fields["title"].help_text = _("Such as “Club night rules”.")
        if game.curator in self.groups:
            either = _("They are official if they are for %s, which looks after this game.")
            self.fields["is_errata"].help_text = (
                _OFFICIAL if self.only_group else either % game.curator
            )


class SheetForm(_DetailsForm, GuardedForm):
    intro = RuleTextField(label=_("Introduction"), required=False, rows=4)
    closing = RuleTextField(label=_("Closing words"), required=False, rows=3)
    date = forms.DateField(
        label=_("Date"), required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )
    takes_suggestions = forms.BooleanField(
        label=_("Open it to suggestions"),
        required=False,
        help_text=_("Anyone signed in who can read it may suggest an entry or new wording."),
    )
    takes_votes = forms.BooleanField(
        label=_("Let people vote on its entries"),
        required=False,
        help_text=_("Anyone signed in who can read an entry has one vote. Only totals are shown."),
    )

    field_order = [
        "title",
        "intro",
        "closing",
        "date",
        "source",
        "credit",
        "is_errata",
        "takes_suggestions",
        "takes_votes",
    ]
    up_front = ("title", "intro")
    more = _("Closing words, date, source, errata, suggestions and voting")

    def __init__(self, data: Any, sheet: Sheet) -> None:
        stored = {name: getattr(sheet, name) for name in self.field_order if name != "is_errata"}
        super().__init__(data, initial=stored | {"is_errata": sheet.is_errata})
        if sheet.is_official or sheet.group_id == sheet.game.curator_id:
            self.fields["is_errata"].help_text = _OFFICIAL
