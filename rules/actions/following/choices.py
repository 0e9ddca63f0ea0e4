"""What somebody watches, what they have read, and whether they get e-mail."""

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from rules import access
from rules.access import Viewer
from rules.errors import InputError
from rules.models import Notice, Subscription, User, Watch
from rules.models.following import Watchable
from rules.queries.following.people import confirmed_addresses
from rules.queries.following.watches import may_watch


@transaction.atomic
def watch(actor: Viewer, thing: Watchable) -> None:
    user = access.require_account(actor)
    if not may_watch(actor, thing):
        raise InputError(_("That is no longer here to watch."))
    Watch.objects.bulk_create([Watch(user=user, **Watch.on(thing))], ignore_conflicts=True)
    User.objects.filter(pk=user.pk, has_inbox=False).update(has_inbox=True)


def unwatch(actor: Viewer, thing: Watchable) -> None:
    access.require_account(actor).watches.filter(**Watch.on(thing)).delete()


def mark_read(actor: Viewer, pk: int) -> None:
    access.require_account(actor).notices.filter(pk=pk, read_at=None).update(read_at=timezone.now())


def mark_all_read(actor: Viewer, *, up_to: int) -> None:
    """Whatever came after the page was shown stays unread."""
    unread = Notice.objects.filter(recipient=access.require_account(actor), read_at=None)
    unread.filter(pk__lte=up_to).update(read_at=timezone.now())


@transaction.atomic
def subscribe(actor: Viewer) -> None:
    user = access.require_account(actor)
    if not settings.EMAIL_HOST:
        raise InputError(_("This site has no mail server, so notices stay in your inbox here."))
    if not confirmed_addresses().filter(user=user).exists():
        raise InputError(_("Confirm your e-mail address first, by the link that we sent to it."))
    Subscription.objects.update_or_create(user=user, defaults={"is_on": True})


def unsubscribe(user: User) -> None:
    """The row stays, so that the link in an old e-mail still works."""
    Subscription.objects.filter(user=user).update(is_on=False)
