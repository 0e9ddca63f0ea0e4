"""Moving an entry's status, and reviewing its wording."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from rules.actions.sheets.part_editing import Move
from rules.forms.base import offer
from rules.forms.sheet_parts import STATUSES, absorbers_of
from rules.models import ErrataEntry
from rules.models.approvals import REASON_LENGTH
from rules.text.entries import Status

# The usual next steps. An entry's settings offer every status.
_NEXT = {
    Status.DRAFT: (Status.PROPOSED, Status.PLAYTESTING, Status.ACCEPTED),
    Status.PROPOSED: (Status.PLAYTESTING, Status.ACCEPTED, Status.REJECTED, Status.DRAFT),
    Status.PLAYTESTING: (Status.ACCEPTED, Status.REJECTED, Status.PROPOSED),
    Status.ACCEPTED: (Status.WITHDRAWN, Status.NOW_OFFICIAL, Status.PLAYTESTING),
    Status.REJECTED: (Status.PROPOSED,),
    Status.WITHDRAWN: (Status.PROPOSED, Status.ACCEPTED),
    Status.NOW_OFFICIAL: (Status.ACCEPTED, Status.WITHDRAWN),
}


def reason_field(label: Any, help_text: Any = "") -> forms.CharField:
    widget = forms.Textarea({"rows": 2})
    return forms.CharField(
        label=label, help_text=help_text, required=False, max_length=REASON_LENGTH, widget=widget
    )


class StatusForm(forms.Form):
    former = forms.CharField(widget=forms.HiddenInput)
    seen = forms.IntegerField(widget=forms.HiddenInput)
    status = forms.ChoiceField(
        label=_("Move it to"),
        widget=forms.RadioSelect,
        error_messages={
            "required": _("Choose a status."),
            "invalid_choice": _("It can't move there from the status that it has now."),
        },
    )
    absorbed_by = forms.ChoiceField(label=_("If it is now official, what says it?"), required=False)
    reason = reason_field(
        _("Why"), _("It goes on the timeline, for everyone who can then read the entry.")
    )

    def __init__(self, data: Any, entry: ErrataEntry) -> None:
        initial = {"former": entry.status, "seen": entry.live_revision_id}
        super().__init__(data, initial=initial, auto_id="move_%s")
        steps = _NEXT[Status(entry.status)]
        can_be_absorbed = Status.NOW_OFFICIAL in steps and not entry.sheet.is_official
        self._absorbers, absorbers = absorbers_of(entry) if can_be_absorbed else ({}, [])
        offered = [each for each in steps if absorbers or each is not Status.NOW_OFFICIAL]
        offer(self.fields["status"], [(s.value, STATUSES[s]) for s in offered])
        offer(self.fields["absorbed_by"], [("", _("Nothing yet")), *absorbers])
        if not absorbers:
            del self.fields["absorbed_by"]

    def clean(self) -> None:
        typed = self.cleaned_data
        if typed.get("status") == Status.REJECTED and typed.get("reason") == "":
            self.add_error("reason", gettext("Say why it is rejected."))

    def move(self) -> Move:
        typed = self.cleaned_data
        absorber = self._absorbers.get(typed.get("absorbed_by", ""))
        return Move(
            Status(typed["status"]), typed["former"], typed["seen"], typed["reason"], absorber
        )

    def catch_up(self, entry: ErrataEntry) -> None:
        """Once its editor has been told how the entry stands, sending it again goes through."""
        if self.is_bound:
            self.data = {
                **dict(self.data.items()),
                "former": entry.status,
                "seen": entry.live_revision_id,
            }


class ReviewForm(forms.Form):
    """`revision` is the number of the wording that was on the page."""

    revision = forms.IntegerField(widget=forms.HiddenInput, min_value=1, max_value=2**31 - 1)
    note = reason_field(_("Note"), _("Only your group reads it."))


class DecisionForm(forms.Form):
    revision = forms.IntegerField(widget=forms.HiddenInput, min_value=1, max_value=2**31 - 1)
    reason = reason_field(_("Why"), _("It goes on the entry's timeline."))
