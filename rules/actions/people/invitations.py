"""Links that let people into a group."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from rules import access
from rules.access import Viewer
from rules.actions.people.members import lock_as_owner, lock_group
from rules.errors import InputError
from rules.models import Group, Invitation, Membership
from rules.models.people import INVITED_ROLES
from rules.queries.groups import live_invitations


@transaction.atomic
def invite(actor: Viewer, group: Group, role: str, lifetime: timedelta) -> Invitation:
    lock_as_owner(actor, group)
    if role not in INVITED_ROLES:
        raise InputError(_("Invite them as an editor, then make them an owner once they are in."))
    group.invitations.filter(expires_at__lte=timezone.now()).delete()
    return group.invitations.create(role=role, expires_at=timezone.now() + lifetime)


@transaction.atomic
def revoke(actor: Viewer, group: Group, invitation_id: int) -> None:
    lock_as_owner(actor, group)
    group.invitations.filter(pk=invitation_id).delete()


@transaction.atomic
def accept(actor: Viewer, invitation: Invitation) -> Membership:
    """Somebody who is already in keeps their role: an old link mustn't undo an owner's choice."""
    user = access.require_account(actor)
    lock_group(invitation.group)
    if not live_invitations().filter(pk=invitation.pk).exists():
        raise InputError(_("This link has just ended. Ask the group for a new one."))
    members = invitation.group.memberships
    return members.get_or_create(user=user, defaults={"role": invitation.role})[0]
