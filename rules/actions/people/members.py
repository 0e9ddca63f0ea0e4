"""Who is in a group, and in what role. A group with people in it always has an owner."""

from django.db import transaction
from django.utils.translation import gettext as _

from rules import access
from rules.access import Viewer
from rules.errors import InputError
from rules.models import Group, Membership, User
from rules.models.people import Role
from rules.queries.groups import is_last_owner


def lock_group(group: Group) -> None:
    """Changes to one group's people then happen one at a time."""
    Group.objects.select_for_update(no_key=True).get(pk=group.pk)


def lock_as_owner(actor: Viewer, group: Group) -> None:
    lock_group(group)
    # Another owner may have demoted them while they waited for the lock.
    access.require_owner(Viewer.of(actor.user) if actor.user else actor, group)


@transaction.atomic
def change_role(actor: Viewer, member: Membership, role: str) -> None:
    lock_as_owner(actor, member.group)
    if role not in Role.values:
        raise InputError(_("Choose owner, editor or member."))
    if role != Role.OWNER:
        _keep_an_owner(member.user, member.group)
    Membership.objects.filter(pk=member.pk).update(role=role)


@transaction.atomic
def remove_member(actor: Viewer, member: Membership) -> None:
    """Cancels the group's invitation links too, since one of them would let the person back in."""
    lock_as_owner(actor, member.group)
    _keep_an_owner(member.user, member.group)
    member.delete()
    member.group.invitations.all().delete()


@transaction.atomic
def leave_group(actor: Viewer, group: Group) -> None:
    user = access.require_account(actor)
    lock_group(group)
    _keep_an_owner(user, group)
    group.memberships.filter(user=user).delete()


def _keep_an_owner(user: User, group: Group) -> None:
    if is_last_owner(user, group):
        message = _("%(name)s is the only owner of %(group)s. Make somebody else an owner first.")
        raise InputError(message % {"name": user, "group": group})
