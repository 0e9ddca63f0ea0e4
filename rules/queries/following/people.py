"""The people whom something concerns. Whether they may see it is judged when they are told."""

import re

from allauth.account.models import EmailAddress
from django.db.models import F, Q, QuerySet

from rules.models import Sheet, User, Watch
from rules.models.following import Watchable
from rules.models.people import Role
from rules.text.comments.mentions import mentions_in, names_meant


def editors_of(group_id: int | None) -> QuerySet[User]:
    """Its owners and editors. What has no group is the administrators'."""
    if group_id is None:
        return User.objects.filter(is_superuser=True)
    roles = (Role.OWNER, Role.EDITOR)
    return User.objects.filter(memberships__group=group_id, memberships__role__in=roles)


def watchers_of(thing: Watchable) -> QuerySet[User]:
    """Whoever watches a game watches all of its sheets."""
    on = Q(**Watch.on(thing))
    if isinstance(thing, Sheet):
        on |= Q(game=thing.game_id)
    return User.objects.filter(pk__in=Watch.objects.filter(on).values("user"))


def mentioned_in(text: str) -> list[User]:
    if not (mentions := mentions_in(text)):
        return []
    # Only a regular expression ignores case beyond ASCII on SQLite.
    openings = "|".join(re.escape(mention[0]) for mention in mentions)
    people = {u.username: u for u in User.objects.filter(username__iregex=f"^({openings})")}
    return [people[name] for name in sorted(names_meant(mentions, people))]


def confirmed_addresses() -> QuerySet[EmailAddress]:
    addresses: QuerySet[EmailAddress] = EmailAddress.objects.all()
    return addresses.filter(verified=True, email__iexact=F("user__email"), user__is_active=True)
