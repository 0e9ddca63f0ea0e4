"""Asking who may read a book's text."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules import access
from rules.access import Viewer
from rules.actions.books.editions import Terms
from rules.forms.for_group import ForGroupForm
from rules.models import Game

LONGEST_LICENCE = 2000


def licence_field(*, required: bool) -> forms.CharField:
    return forms.CharField(
        label=gettext_lazy("Licence"),
        help_text=gettext_lazy(
            "A public book needs one, and its pages show it. Name the licence and the author, "
            "or say who gave permission."
        ),
        required=required,
        max_length=LONGEST_LICENCE,
        widget=forms.Textarea({"rows": 2}),
    )


class TermsForm(ForGroupForm):
    """Text is private unless the game's curator says otherwise."""

    def __init__(self, *args: Any, game: Game, **options: Any) -> None:
        super().__init__(*args, **options)
        self.may_publish = access.may_edit(self.viewer, game.curator_id)
        if not self.may_publish:
            return
        private = _("Only %s") % self.only_group if self.only_group else _("Only my group")
        self.fields["readers"] = forms.ChoiceField(
            label=_("Who may read the text?"),
            choices=[("group", private), ("anyone", _("Anyone: we have the right to publish it"))],
            initial="group",
            widget=forms.RadioSelect,
        )
        self.fields["licence"] = licence_field(required=self.is_public or not self.is_bound)
        if self.is_public:
            for name in self.fields.keys() & {"group", "group_name"}:
                self.fields[name].required = False
        # Which fields are needed depends on the answer, which the browser can't know.
        self.use_required_attribute = False

    @property
    def is_public(self) -> bool:
        return self.may_publish and self.data.get("readers") == "anyone"

    def acting_terms(self) -> tuple[Viewer, Terms]:
        actor, group = (self.viewer, None) if self.is_public else self.acting_group()
        told = {name: self.cleaned_data.get(name, "") for name in ("licence", "label", "language")}
        return actor, Terms(group, **told)
