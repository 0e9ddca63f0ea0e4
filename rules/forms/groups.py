"""Groups, their people, and who looks after a game."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from rules.forms.base import GuardedForm
from rules.models import Alphabetical, Game, Group, User
from rules.models.base import TITLE_LENGTH
from rules.models.people import INVITED_ROLES, Role
from rules.queries.approvals import reviewer_count
from rules.queries.people import find_person

_ROLES = {
    Role.MEMBER: _("Member: reads the group's private rules and drafts"),
    Role.EDITOR: _("Editor: also writes its rules"),
    Role.OWNER: _("Owner: also invites and removes people"),
}


class NewGroupForm(forms.Form):
    name = forms.CharField(label=_("The group's name"), max_length=TITLE_LENGTH)


class GroupForm(NewGroupForm, GuardedForm):
    about = forms.CharField(
        label=_("About"),
        help_text=_("Anyone can read this. Say what you play, where and when."),
        required=False,
        max_length=5000,
        widget=forms.Textarea,
    )

    approvals_needed = forms.IntegerField(
        label=_("Approvals needed"),
        help_text=_(
            "How many editors, other than its author, must approve an entry or an edit before it "
            "is accepted. With 0, any editor decides alone."
        ),
        required=False,
        min_value=0,
    )

    def __init__(self, data: Any, group: Group) -> None:
        stored = {name: getattr(group, name) for name in ("name", "about", "approvals_needed")}
        super().__init__(data, initial=stored)
        if not group.approvals_needed and reviewer_count(group) < 2:
            del self.fields["approvals_needed"]

    def clean_about(self) -> str:
        return str(self.cleaned_data["about"]).replace("\r\n", "\n")


class RoleForm(forms.Form):
    role = forms.ChoiceField(label=_("Role"), choices=_ROLES.items(), widget=forms.RadioSelect)


class InvitationForm(forms.Form):
    role = forms.ChoiceField(
        label=_("They join as"),
        choices=[(role, _ROLES[role]) for role in INVITED_ROLES],
        initial=Role.MEMBER,
        widget=forms.RadioSelect,
    )
    days = forms.TypedChoiceField(
        label=_("The link works for"),
        choices=[(1, _("A day")), (7, _("A week")), (30, _("30 days"))],
        initial=7,
        coerce=int,
    )


class OwnerForm(forms.Form):
    person = forms.CharField(label=_("Their name or e-mail on this site"), max_length=254)

    def clean_person(self) -> User:
        if person := find_person(self.cleaned_data["person"]):
            return person
        raise forms.ValidationError(_("No account has that name or e-mail. Ask them to sign up."))


class _GroupChoice(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: Any) -> str:
        # Two groups may have one name.
        return f"{obj.name} (/groups/{obj.slug}/)"


class CuratorForm(forms.Form):
    def __init__(self, game: Game, data: Any = None) -> None:
        super().__init__(data)
        others = Group.objects.exclude(curated_games=game).order_by(Alphabetical("name"), "pk")
        self.fields["group"] = _GroupChoice(
            others, label=_("Hand it to"), to_field_name="slug", empty_label=_("Choose a group")
        )
