"""Asking which group something is for."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from rules.access import Viewer
from rules.actions.people.groups import act_for
from rules.models import Group
from rules.models.base import TITLE_LENGTH
from rules.queries.groups import writable_groups


def group_name_field(viewer: Viewer) -> forms.CharField:
    """For someone who writes for no group. A plain member mustn't take it for their own club."""
    if viewer.roles:
        return forms.CharField(
            label=_("Name of a new group"),
            help_text=_(
                "This starts a separate group of your own. To write for one that you are in, ask "
                "its owner to make you an editor."
            ),
            max_length=TITLE_LENGTH,
        )
    return forms.CharField(
        label=_("Your group's name"),
        help_text=_("Your club, your event, or just you. Readers see it beside what you write."),
        max_length=TITLE_LENGTH,
    )


class ForGroupForm(forms.Form):
    """Someone with several groups chooses, with one isn't asked, and with none names a new one."""

    def __init__(self, *args: Any, viewer: Viewer, **options: Any) -> None:
        super().__init__(*args, **options)
        self.viewer, self.groups = viewer, writable_groups(viewer)
        self.only_group = self.groups[0] if len(self.groups) == 1 else None
        if not self.groups:
            self.fields["group_name"] = group_name_field(viewer)
        elif not self.only_group:
            self.fields["group"] = forms.ModelChoiceField(
                self.groups, label=_("For which group?"), to_field_name="slug", empty_label=None
            )
        self.order_fields(self.field_order)

    def owner(self) -> Group | str:
        """The group, or the name of one that is still to be made."""
        typed = self.cleaned_data
        owner: Group | str = self.only_group or typed.get("group") or typed["group_name"]
        return owner

    def acting_group(self) -> tuple[Viewer, Group]:
        """The actor and their group. It may make one, so call it in the action's transaction."""
        return act_for(self.viewer, self.owner())
