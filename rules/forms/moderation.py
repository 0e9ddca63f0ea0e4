"""Reports, copyright claims, and a moderator's reason."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from rules.actions.moderation.log import LONGEST_REASON
from rules.actions.moderation.reports import Claim
from rules.models.base import TITLE_LENGTH
from rules.models.moderation import Ground, Outcome

_LONGEST_DETAILS = 4000


def _text(label: Any, hint: Any = "", longest: int = _LONGEST_DETAILS, **options: Any) -> Any:
    widget = forms.Textarea({"rows": 3})
    return forms.CharField(
        label=label, help_text=hint, max_length=longest, widget=widget, **options
    )


class ReportForm(forms.Form):
    ground = forms.TypedChoiceField(
        label=_("What is wrong with it?"),
        choices=[each for each in Ground.choices if each[0] != Ground.COPYRIGHT],
        coerce=Ground,
        widget=forms.RadioSelect,
        error_messages={"required": _("Choose what is wrong with it.")},
    )
    details = _text(_("What should they know?"), required=False)
    past_the_group = forms.BooleanField(
        label=_("Send it to the administrators alone"),
        help_text=_("For a complaint about the group itself."),
        required=False,
    )

    def __init__(self, data: Any, *, reaches_a_group: bool) -> None:
        super().__init__(data)
        if not reaches_a_group:
            del self.fields["past_the_group"]

    def clean_details(self) -> str:
        details: str = self.cleaned_data["details"]
        if not details and self.cleaned_data.get("ground") == Ground.OTHER:
            raise forms.ValidationError(_("Say what is wrong, so that they can act on it."))
        return details


class ClaimForm(forms.Form):
    work = _text(_("Which work does it copy?"), _("Its title, and a link or ISBN if it has one."))
    details = _text(_("Which part is copied?"), _("All of it, or which pages, rules or pictures."))
    holder = forms.CharField(label=_("Who holds the rights?"), max_length=TITLE_LENGTH)
    email = forms.EmailField(label=_("Your e-mail"), max_length=254)
    address = _text(_("Your postal address and phone number"), longest=1000, required=False)
    good_faith = forms.BooleanField(
        label=_(
            "I believe in good faith that neither the holder, their agent nor the law allows "
            "this use."
        ),
        error_messages={"required": _("A claim needs this statement. Tick it if it is true.")},
    )
    accurate = forms.BooleanField(
        label=_(
            "This claim is accurate and, under penalty of perjury, I hold these rights or may act "
            "for whoever does."
        ),
        error_messages={"required": _("A claim needs this statement. Tick it if it is true.")},
    )
    claimant = forms.CharField(
        label=_("Your full name"), help_text=_("It is your signature."), max_length=TITLE_LENGTH
    )

    def claim(self) -> Claim:
        return Claim(**{name: self.cleaned_data[name] for name in Claim.__dataclass_fields__})


class ReasonForm(forms.Form):
    reason = _text(
        _("Why?"),
        _("It goes in the moderation log, which can't be edited."),
        LONGEST_REASON,
        error_messages={"required": _("Give a reason, for the log.")},
    )


class DecisionForm(ReasonForm):
    """The button that was pressed gives the outcome."""

    outcome = forms.TypedChoiceField(choices=Outcome.choices, coerce=Outcome)
