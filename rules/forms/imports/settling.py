"""Asking what becomes of an entry that the post no longer has."""

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from rules.forms.base import offer
from rules.forms.imports.corrections import CorrectionForm
from rules.importing.corrections import values
from rules.importing.corrections.values import Answer, Correction
from rules.queries.authoring.imports import absorbers


class SettleForm(CorrectionForm):
    """It is about one missing entry, by its slug, or about all that have no answer yet."""

    ALL = "*"
    verb, heading = "settle", _("What becomes of it?")

    answer = forms.TypedChoiceField(
        label=_("It is gone from the post"),
        coerce=Answer,
        widget=forms.RadioSelect,
        choices=[
            (Answer.WITHDRAWN.value, _("Withdrawn")),
            (Answer.OFFICIAL.value, _("Now official")),
            (Answer.KEEP.value, _("Keep it")),
        ],
    )
    absorbed_by = forms.ChoiceField(label=_("If now official, what absorbed it?"), required=False)

    def prepare(self) -> None:
        review = self.at.review
        own = [each for each in review.missing if each.entry.slug == self.about]
        self.slugs = tuple(
            each.entry.slug for each in (review.unanswered if self.about == self.ALL else own)
        )
        if not self.slugs:
            raise LookupError(self.about)
        self.subject = own[0].entry.title if own else ""
        self.initial = {"answer": Answer.OFFICIAL.value}
        offer(self.fields["absorbed_by"], [("", gettext("Choose…")), *absorbers(self.at.draft)])

    def clean(self) -> None:
        typed = self.cleaned_data
        if typed.get("answer") is Answer.OFFICIAL and typed.get("absorbed_by") == "":
            message = gettext(
                "Choose the edition or official entry. If it isn't on the site yet, keep this "
                "entry for now."
            )
            self.add_error("absorbed_by", message)

    def correction(self) -> Correction:
        answer = self.cleaned_data["answer"]
        absorber = self.cleaned_data["absorbed_by"] if answer is Answer.OFFICIAL else ""
        return values.Settle(slugs=self.slugs, answer=answer, absorbed_by=absorber)
