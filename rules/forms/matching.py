"""What one button of a matching's review says."""

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules.access import Viewer
from rules.actions.matching import correcting
from rules.models import Edition

_CORRECTIONS = {
    "different": (correcting.mark_different, gettext_lazy("They are now different rules.")),
    "same": (correcting.mark_same, gettext_lazy("They are now the same rule.")),
    "split": (correcting.mark_split, gettext_lazy("The split has been marked.")),
    "merged": (correcting.mark_merged, gettext_lazy("The merge has been marked.")),
}
_LONGEST = 10_000


class DecisionForm(forms.Form):
    """`pairs` holds an `old/new` of slugs for each pair, with spaces between."""

    do = forms.ChoiceField(choices=[(name, name) for name in ("confirm", *_CORRECTIONS)])
    pairs = forms.CharField(max_length=_LONGEST)

    def clean_pairs(self) -> list[tuple[str, str]]:
        halves = [pair.partition("/") for pair in self.cleaned_data["pairs"].split()]
        if len(halves) > 1 and self.cleaned_data.get("do") != "confirm":
            raise forms.ValidationError(_("Correct one pair at a time."))
        return [(old, new) for old, _slash, new in halves]

    def save(self, actor: Viewer, edition: Edition) -> str:
        """What to tell them, which for a confirmation is nothing."""
        do, pairs = self.cleaned_data["do"], self.cleaned_data["pairs"]
        if do == "confirm":
            correcting.confirm(actor, edition, pairs)
            return ""
        correct, told = _CORRECTIONS[do]
        correct(actor, edition, *pairs[0])
        return str(told)
