"""Starting a packet, and what its organiser writes in it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django import forms
from django.core.validators import URLValidator
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from rules.actions.packets.sections import place_of, with_section
from rules.forms.for_group import ForGroupForm
from rules.forms.packets.lines import (
    DayField,
    EventTextField,
    LineField,
    ListField,
    ScheduleField,
    schedule_text,
)
from rules.forms.packets.merging import MergingForm
from rules.forms.pictures import PictureFileField
from rules.publishing.editions import Upgrade
from rules.publishing.event import LONGEST_LABEL, LONGEST_LINK, EventSection
from rules.publishing.plans import Plan
from rules.publishing.starting import Start

USUAL_LABELS = (_("Round 2 only"), _("If both players agree"))


class StartForm(ForGroupForm):
    title = LineField(label=_("Name of the event"))
    date = DayField(label=_("Date"), required=False)
    venue = LineField(label=_("Venue"), required=False)

    def __init__(self, *args: Any, upgrades: Sequence[Upgrade] = (), **options: Any) -> None:
        super().__init__(*args, **options)
        self._upgrades = {f"newer_{each.now.id}": each.newer for each in upgrades}
        for name, each in zip(self._upgrades, upgrades, strict=True):
            self.fields[name] = forms.BooleanField(
                label=_("Use the new edition of %(book)s, %(newer)s")
                % {"book": each.newer.title, "newer": each.newer.edition},
                help_text=_("The packet that you are copying is on %s.") % each.now.edition,
                initial=True,
                required=False,
            )

    def details(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in ("title", "date", "venue")}

    def upgraded(self, start: Start) -> Start:
        """On the newer editions that were ticked."""
        ticked = [book for name, book in self._upgrades.items() if self.cleaned_data[name]]
        codes = {book.code.casefold() for book in ticked}
        kept = (each for each in start.ruleset.editions if each[0].casefold() not in codes)
        editions = (*kept, *((book.code, book.edition) for book in ticked))
        return replace(start, ruleset=replace(start.ruleset, editions=editions))


class DetailsForm(MergingForm):
    """`logo` is the path of a picture already stored, so a refused form doesn't lose its file."""

    title = LineField(label=_("Name of the event"))
    date = DayField(label=_("Date"), required=False)
    venue = LineField(label=_("Venue"), required=False)
    contact = LineField(
        label=_("Contact"),
        help_text=_("Everyone who reads the packet sees this."),
        required=False,
    )
    description = EventTextField(label=_("About the event"), rows=3, required=False)
    schedule = ScheduleField(
        label=_("Schedule"),
        help_text=_("One thing to a line, as in “09:30 Round 1” or “After lunch | Round 2”."),
        required=False,
    )
    bring = ListField(
        label=_("What to bring"),
        help_text=_("One thing to a line. Players get a checklist."),
        required=False,
    )
    pairings = forms.URLField(
        label=_("Link to pairings and standings"),
        help_text=_("If you run them in another tool, players can reach it from the packet."),
        max_length=LONGEST_LINK,
        assume_scheme="https",
        widget=forms.TextInput({"inputmode": "url", "autocapitalize": "none"}),
        required=False,
    )
    logo = forms.RegexField(r"\A/pictures/[0-9a-f]{64}\Z", widget=forms.HiddenInput, required=False)
    new_logo = PictureFileField(label=_("Logo"), required=False)
    no_logo = forms.BooleanField(label=_("Remove the logo"), required=False)

    def __init__(self, data: QueryDict | None, plan: Plan) -> None:
        lines = ("title", "venue", "contact", "description", "pairings", "logo")
        stored = {name: getattr(plan, name) for name in lines} | {
            "date": plan.date.isoformat() if plan.date else "",
            "schedule": schedule_text(plan.schedule),
            "bring": "\n".join(plan.bring),
        }
        super().__init__(data, stored)
        self.fields["pairings"].validators = [URLValidator(["http", "https"])]

    def changes(self) -> dict[str, Any]:
        changes = super().changes()
        return changes | {"logo": ""} if self.cleaned_data.get("no_logo") else changes


class SectionForm(MergingForm):
    """`was` is its title when the page opened. If that has gone, the words make a new section."""

    was = forms.CharField(widget=forms.HiddenInput, required=False)
    title = LineField(label=_("Title"), widget=forms.TextInput({"list": "usual-sections"}))
    text = EventTextField(label=_("Text"), rows=10, required=False)

    def __init__(self, data: QueryDict | None, plan: Plan, number: int | None) -> None:
        self._plan = plan
        self.at = number - 1 if number else None
        if data is not None:
            self.at = place_of(plan, data.get("was", ""), number)
            if self.at is None:
                data = data.copy()
                data.pop("seen", None)
        stored = {"title": "", "text": ""}
        if self.at is not None:
            stored = plan.sections[self.at].model_dump()
        super().__init__(data, stored)
        self.initial = {**self.initial, "was": stored["title"]}

    def section(self) -> EventSection:
        """As far as it is valid: a preview doesn't wait for a title."""
        self.is_valid()
        typed = self.cleaned_data
        return EventSection(title=typed.get("title") or "…", text=typed.get("text", ""))

    def changes(self) -> dict[str, Any]:
        return {"sections": with_section(self._plan, self.at, self.section())}


class LabelForm(forms.Form):
    """A `usual` label's button outranks whatever is typed in `words`."""

    mod = forms.CharField()
    words = LineField(label=_("Your own words"), max_length=LONGEST_LABEL, required=False)
    usual = LineField(max_length=LONGEST_LABEL, required=False)

    def chosen(self) -> str:
        label: str = self.cleaned_data["usual" if "usual" in self.data else "words"]
        return label
