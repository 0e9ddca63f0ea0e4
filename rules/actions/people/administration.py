"""A site's first administrator, and what administrators do for people."""

import logging
from collections.abc import Callable

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.db import transaction
from django.utils.translation import gettext as _

from rules import access
from rules.access import Viewer
from rules.actions.people.members import lock_group
from rules.errors import InputError
from rules.models import Group, SetupLink, User
from rules.models.people import Role
from rules.queries.people import administrators

logger = logging.getLogger(__name__)


@transaction.atomic
def offer_setup_link() -> SetupLink | None:
    """The link that makes an administrator, while there is none. Every server gives the same."""
    if administrators().exists():
        SetupLink.objects.all().delete()
        return None
    return SetupLink.objects.get_or_create(pk=1)[0]


@transaction.atomic
def become_first_administrator(token: str, account: Callable[[], User]) -> User:
    """`account` finds or makes the person, and is called only for the one who gets there first."""
    deleted, _by_model = SetupLink.objects.filter(token=token).delete()
    if not deleted or administrators().exists():
        raise InputError(_("This link has been used. Sign in instead."))
    user = account()
    user.is_superuser = True
    user.save(update_fields=["is_superuser"])
    return user


@transaction.atomic
def appoint_administrator(actor: Viewer, person: User) -> None:
    access.require_administrator(actor)
    if not User.objects.filter(pk=person.pk, is_active=True, is_demo=False).update(
        is_superuser=True
    ):
        raise InputError(_("%s can't sign in, so can't be an administrator.") % person)
    logger.warning("Administrator %r made %r an administrator.", str(actor.user), str(person))


@transaction.atomic
def dismiss_administrator(actor: Viewer, person: User) -> None:
    access.require_administrator(actor)
    if is_last_administrator(person):
        raise InputError(_("%s is the only administrator. Appoint another first.") % person)
    User.objects.filter(pk=person.pk).update(is_superuser=False)
    logger.warning("Administrator %r dismissed %r as one.", str(actor.user), str(person))


def is_last_administrator(person: User) -> bool:
    """It locks them all, so that two can't dismiss or suspend each other at once."""
    return list(administrators().select_for_update(no_key=True).order_by("pk")) == [person]


def issue_reset_key(actor: Viewer, person: User) -> str:
    """The key of a link that sets their password, once. It hands over the account, so is logged."""
    access.require_administrator(actor)
    if person.is_demo:
        raise InputError(_("This account is part of the demo, and nobody can sign in to it."))
    logger.warning("Administrator %r made a reset link for %r.", str(actor.user), str(person))
    return f"{user_pk_to_url_str(person)}-{default_token_generator.make_token(person)}"


@transaction.atomic
def appoint_owner(actor: Viewer, group: Group, person: User) -> None:
    access.require_administrator(actor)
    lock_group(group)
    if not access.may_appoint_owner(actor, group):
        raise InputError(_("This group has an owner already. Ask them for an invitation."))
    group.memberships.update_or_create(user=person, defaults={"role": Role.OWNER})
