"""The fields that an entry has one of."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from rules.access import Viewer
from rules.actions.entries.entry_editing import Home
from rules.forms.base import offer
from rules.forms.editor.changes import NAME_INPUT
from rules.forms.fields import RuleTextField
from rules.forms.for_group import group_name_field
from rules.forms.sheet_parts import STATUSES
from rules.models import GameMod, Section, Sheet
from rules.models.base import TITLE_LENGTH
from rules.queries.groups import writable_groups
from rules.text.entries import Kind, Status

_NEW = "+"
_FIRST_STATUSES = (Status.ACCEPTED, Status.DRAFT, Status.PROPOSED, Status.PLAYTESTING)


class DetailsForm(forms.Form):
    use_required_attribute = False

    rationale = RuleTextField(label=_("Why"), rows=3, required=False)
    title = forms.CharField(
        label=_("Title"),
        help_text=_("Left empty, it is the rule's name."),
        max_length=TITLE_LENGTH,
        required=False,
    )
    kind = forms.ChoiceField(
        label=_("Kind of change"),
        required=False,
        choices=[
            ("", _("Choose for me")),
            (Kind.BALANCE.value, _("Balance: changes how it plays")),
            (Kind.CLARIFICATION.value, _("Clarification: says what was meant")),
            (Kind.ERRATUM.value, _("Erratum: corrects a mistake")),
            (Kind.ADDITION.value, _("Addition: something new")),
        ],
    )
    another = forms.CharField(
        label=_("Change another rule too"),
        help_text=_("Type its name. Readers switch all of an entry's changes together."),
        required=False,
        widget=NAME_INPUT,
    )

    conflicts: Sequence[tuple[str, str, str]] = ()


class EditForm(DetailsForm):
    """The rows show revision `opened`; `seen` is the newest that the author has been told of."""

    opened = forms.IntegerField(widget=forms.HiddenInput)
    seen = forms.IntegerField(widget=forms.HiddenInput)
    pending = forms.BooleanField(
        label=_("Keep this edit pending"),
        help_text=_("Readers keep the present wording until you make the new one live."),
        required=False,
    )


class NewEntryForm(DetailsForm):
    sheet = forms.ChoiceField(label=_("Put it on"))
    section = forms.ChoiceField(label=_("Section"), required=False)
    mod = forms.ChoiceField(label=_("Part of a mod"), required=False)
    status = forms.ChoiceField(
        label=_("Status"),
        required=False,
        choices=[(status.value, STATUSES[status]) for status in _FIRST_STATUSES],
    )

    def __init__(
        self, data: Any, *, viewer: Viewer, sheets: Sequence[Sheet], **options: Any
    ) -> None:
        super().__init__(data, **options)
        self._homes = {sheet.slug: Home(sheet) for sheet in sheets}
        self._homes |= {f"{_NEW}{g.slug}": Home(group=g) for g in writable_groups(viewer)}
        self._sections = Section.objects.filter(sheet__in=sheets, deleted_at=None)
        self._mods = GameMod.objects.filter(sheet__in=sheets, deleted_at=None)
        # A page opened before its author had a group still names one, and has no sheet field.
        if not self._homes or (data and "sheet" not in data and "group_name" in data):
            del self.fields["sheet"]
            self.fields["group_name"] = group_name_field(viewer)
        else:
            self._offer("sheet", [(key, _label(home)) for key, home in self._homes.items()])
            house = (key for key, h in self._homes.items() if not (h.sheet and h.sheet.is_errata))
            self.fields["sheet"].initial = next(house, None)
        for name, parts in (("section", self._sections), ("mod", self._mods)):
            choices = [
                (part.slug, f"{part.title} ({part.sheet.title})" if sheets[1:] else part.title)
                for part in parts.select_related("sheet").order_by("sheet", "position")
            ]
            self._offer(name, [("", gettext("None")), *choices] if choices else [])

    def _offer(self, name: str, choices: list[tuple[str, str]]) -> None:
        offer(self.fields[name], choices)
        if not choices:
            del self.fields[name]

    def clean(self) -> None:
        home = self.home()
        for name, part in (("section", home.section), ("mod", home.mod)):
            if part and part.sheet != home.sheet:
                message = gettext("That is on another sheet. Choose that sheet, or None here.")
                self.add_error(name, message)

    def home(self) -> Home:
        """Whatever is still missing has a stand-in, so that a preview needn't wait for it."""
        typed = self.cleaned_data
        chosen = self._homes.get(typed.get("sheet", ""), Home())
        return Home(
            chosen.sheet,
            chosen.group,
            typed.get("group_name") or gettext("Your group"),
            self._sections.filter(slug=typed.get("section", "")).first(),
            self._mods.filter(slug=typed.get("mod", "")).first(),
            Status(typed.get("status") or Status.ACCEPTED),
        )


def _label(home: Home) -> str:
    if home.sheet is None:
        return gettext("A new sheet for %s") % home.group
    if home.sheet.is_official:
        return gettext("%s (official)") % home.sheet.title
    if home.sheet.is_entered:
        return gettext("%s (the publisher's errata)") % home.sheet.title
    return gettext("%s (private)") % home.sheet.title if home.sheet.is_private else home.sheet.title
