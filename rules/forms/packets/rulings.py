"""A ruling, and what is done with one afterwards."""

import datetime
import uuid
from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from rules.actions.packets.rulings import Decision
from rules.forms.base import offer
from rules.forms.fields import RuleTextField
from rules.models import Sheet
from rules.models.base import TITLE_LENGTH
from rules.queries.reading import Reading
from rules.queries.rulings import is_named, rules_matching
from rules.text.contents import Node

LONGEST_RULING = 4000
MOST_SUGGESTIONS = 6
# No slug has an underscore first.
NO_RULE = "_none"


class RulingForm(forms.Form):
    """`rule` is the slug chosen among the `suggestions` for what was typed in `about`."""

    text = RuleTextField(
        label=_("The ruling"),
        max_length=LONGEST_RULING,
        widget=forms.Textarea({"rows": 4}),
        error_messages={"required": _("Type what you have decided.")},
    )
    about = forms.CharField(
        label=_("On which rule?"),
        help_text=_("Type a few letters of its name, or its number."),
        max_length=TITLE_LENGTH,
        required=False,
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    rule = forms.CharField(required=False, widget=forms.HiddenInput)
    token = forms.CharField(initial=uuid.uuid4, required=False, widget=forms.HiddenInput)
    made_at = forms.CharField(required=False, widget=forms.HiddenInput)
    audience = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any, reading: Reading, preset: str = "") -> None:
        node = reading.contents.find(preset)
        super().__init__(data, initial={"about": node.label, "rule": node.slug} if node else {})
        self._reading = reading
        self.suggestions: Sequence[Node] = [node] if node else []

    def clean_about(self) -> str:
        typed = self.cleaned_data["about"]
        return " ".join("".join(c if c.isprintable() else " " for c in typed).split())

    def clean_made_at(self) -> datetime.datetime | None:
        """Nobody typed it, so one that can't be read gives way to the server's clock."""
        try:
            moment = datetime.datetime.fromisoformat(self.cleaned_data["made_at"])
        except ValueError:
            return None
        return moment if moment.tzinfo else None

    def clean(self) -> None:
        about, slug = self.cleaned_data.get("about"), self.cleaned_data.get("rule", "")
        chosen = self._reading.contents.find(slug)
        if chosen or slug == NO_RULE or not about:
            self.suggestions = [chosen] if chosen else []
            return
        # A slug that means nothing is of a rule that went while the ruling waited.
        found = rules_matching(self._reading, about)
        self.suggestions = found[:MOST_SUGGESTIONS]
        if len(found) == 1 and is_named(found[0], about):
            self.cleaned_data["rule"] = found[0].slug
        elif found and not slug:
            self.add_error("about", gettext("Choose the rule that you mean."))

    def decision(self) -> Decision:
        return Decision(**self.cleaned_data)


class WithdrawalForm(forms.Form):
    withdraw = forms.IntegerField(min_value=1, widget=forms.HiddenInput)


class RulingCopyForm(forms.Form):
    """With no `sheet`, a new one is meant."""

    keep = forms.IntegerField(min_value=1, widget=forms.HiddenInput)
    sheet = forms.ChoiceField(
        required=False,
        widget=forms.HiddenInput,
        error_messages={"invalid_choice": _("That sheet is no longer there. Choose another.")},
    )

    def __init__(self, data: Any, sheets: Sequence[Sheet]) -> None:
        super().__init__(data)
        self._sheets = {sheet.slug: sheet for sheet in sheets}
        offer(self.fields["sheet"], [(s, s) for s in self._sheets])

    def clean_sheet(self) -> Sheet | None:
        return self._sheets.get(self.cleaned_data["sheet"])
