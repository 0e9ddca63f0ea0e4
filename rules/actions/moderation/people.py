"""Blocking somebody from a group's pages, and suspending an account."""

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from rules import access
from rules.access import Viewer
from rules.actions.moderation.log import last_line, log
from rules.actions.people.administration import is_last_administrator
from rules.actions.people.members import lock_group
from rules.errors import InputError
from rules.models import Group, Suspension, User
from rules.models.moderation import Act


@transaction.atomic
def block(actor: Viewer, group: Group, person: User, reason: str) -> None:
    access.require_moderator(actor, group.pk)
    lock_group(group)
    if access.may_edit(Viewer.of(person), group.pk):
        message = _("%s edits for this group. An owner must change their role first.")
        raise InputError(message % person)
    if group.blocks.filter(person=person).exists():
        raise InputError(_("%s is blocked already.") % person)
    line = log(actor, Act.BLOCKED, person, reason, group.pk)
    group.blocks.create(person=person, reason=line.reason)


@transaction.atomic
def unblock(actor: Viewer, group: Group, person: User, reason: str) -> None:
    access.require_moderator(actor, group.pk)
    lock_group(group)
    if not group.blocks.filter(person=person).delete()[0]:
        raise InputError(_("%s isn't blocked.") % person)
    access.require_undoer(actor, last_line(Act.BLOCKED, person, group.pk))
    log(actor, Act.UNBLOCKED, person, reason, group.pk)


@transaction.atomic
def suspend(actor: Viewer, person: User, reason: str) -> None:
    access.require_administrator(actor)
    if is_last_administrator(person):
        raise InputError(_("%s is the only administrator, so can't be suspended.") % person)
    if not User.objects.filter(pk=person.pk, is_active=True).update(is_active=False):
        raise InputError(_("%s already can't sign in.") % person)
    line = log(actor, Act.SUSPENDED, person, reason)
    Suspension.objects.create(person=person, reason=line.reason)
    # Being inactive has stopped their sessions already, so this search can wait for the commit.
    transaction.on_commit(lambda: _delete_sessions(person))


@transaction.atomic
def reinstate(actor: Viewer, person: User, reason: str) -> None:
    access.require_administrator(actor)
    if not Suspension.objects.filter(person=person).delete()[0]:
        raise InputError(_("%s isn't suspended.") % person)
    User.objects.filter(pk=person.pk).update(is_active=True)
    log(actor, Act.REINSTATED, person, reason)


def _delete_sessions(person: User) -> None:
    """Or reinstating a stolen account would sign its thief back in."""
    live = Session.objects.filter(expire_date__gt=timezone.now()).iterator()
    theirs = [each.pk for each in live if each.get_decoded().get(SESSION_KEY) == str(person.pk)]
    Session.objects.filter(pk__in=theirs).delete()
