"""Changing and deleting one's own account."""

from allauth.account.models import EmailAddress
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from rules import access
from rules.access import Viewer
from rules.actions.people.members import lock_group
from rules.errors import InputError
from rules.models import Group, Invitation, User
from rules.queries.groups import depending_on


@transaction.atomic
def change_details(actor: Viewer, name: str, email: str) -> None:
    user = access.require_account(actor)
    try:
        User.objects.filter(pk=user.pk).update(username=name, email=email)
    except IntegrityError as error:
        raise InputError(_("Somebody here already has this name. Choose another.")) from error
    EmailAddress.objects.filter(user=user).exclude(email=email).delete()
    if email:
        EmailAddress.objects.update_or_create(user=user, email=email, defaults={"primary": True})


@transaction.atomic
def delete_account(actor: Viewer) -> None:
    """What they wrote stays with its group, without their name."""
    user = access.require_account(actor)
    groups = list(Group.objects.filter(memberships__user=user).order_by("pk"))
    for group in groups:
        lock_group(group)
    if stranded := depending_on(user):
        message = _("You are the only owner of %s. Make somebody else an owner first.")
        raise InputError(message % ", ".join(group.name for group in stranded))
    User.objects.filter(pk=user.pk).delete()
    # Whoever followed one of these would be in a group with no owner.
    Invitation.objects.filter(group__in=groups, group__memberships=None).delete()
