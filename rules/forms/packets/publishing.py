"""What an organiser answers on the check."""

from django import forms
from django.utils.translation import gettext_lazy as _

from rules.models.packets import Visibility

AUDIENCES = {
    Visibility.UNLISTED: _("No account is needed. It isn't listed on the site."),
    Visibility.PUBLIC: _("Also listed on the game's and your group's pages."),
    Visibility.MEMBERS: _("They sign in to read it. It can hold your private books and sheets."),
}


class _Slugs(forms.MultipleChoiceField):
    """The action knows which slugs count. The list may have changed since the page was made."""

    def valid_value(self, value: str) -> bool:
        return True


class PublishForm(forms.Form):
    """`seal` says which check was read."""

    seal = forms.CharField(widget=forms.HiddenInput, required=False)
    reveal = _Slugs(required=False)
    share_rulings = forms.BooleanField(required=False)


class DecisionForm(forms.Form):
    """One button of the check: an audience, an entry to switch off, or a clash to let stand."""

    visibility = forms.ChoiceField(label=_("Readers"), choices=Visibility, required=False)
    off = forms.CharField(required=False)
    confirm = forms.CharField(required=False)


class VisibilityForm(forms.Form):
    visibility = forms.ChoiceField(
        label=_("Who can read it"), choices=Visibility, widget=forms.RadioSelect
    )
