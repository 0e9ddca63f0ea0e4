"""Telling people of something. Call these inside the action's transaction, after its writes.

    tell_mentioned(actor, comment, comment.text)
    tell(actor, Kind.REPLY, comment, [thread.author])
    tell(actor, Kind.REVIEW_REQUEST, revision, editors_of(sheet.group_id))
    tell(actor, Kind.NEW_SHEET, sheet, watchers_of(sheet))

A new kind is a line in `queries/following/kinds.py`, and a new type of subject a row in
`queries/following/subjects.py`. Notices are rows, so a rehearsal takes its own back.
"""

from collections import defaultdict
from collections.abc import Iterable

from django.conf import settings
from django.db import transaction
from django.db.models import Model
from django.utils import timezone

from rules.access import PUBLIC, Viewer
from rules.actions.following import postman
from rules.models import Bulletin, EntryRevision, Membership, Notice, User
from rules.queries.following.kinds import ABOUT_A_COMMENT, Kind
from rules.queries.following.people import (
    confirmed_addresses,
    editors_of,
    mentioned_in,
    watchers_of,
)
from rules.queries.following.subjects import SUBJECTS, type_of

__all__ = ["Kind", "editors_of", "tell", "tell_mentioned", "watchers_of"]


def tell(
    actor: Viewer,
    kind: Kind,
    subject: Model,
    people: Iterable[User | None],
    *,
    occasion: object = "",
    covers: EntryRevision | None = None,
) -> None:
    """Tell those who may see the subject, except the actor and whoever has been told already.

    A subject is news once for each kind. Where it can be news again, such as a suggestion that is
    sent back a second time, give an `occasion` that differs, such as the number of the round.
    It takes the place of what the actor has just told them, as watchers, of the wording `covers`.
    """
    others = {user.pk: user for user in people if user and user.is_active and user != actor.user}
    if not others or not (told := _who_may_see(subject, others)):
        return
    now, by_mail = timezone.now(), _subscribers(told)
    notices = (
        Notice(
            recipient_id=pk,
            actor=actor.user,
            kind=kind,
            subject_type=type_of(subject),
            subject_id=subject.pk,
            occasion=f"{'comment' if kind in ABOUT_A_COMMENT else kind.value}:{occasion}",
            created_at=now,
            mail_at=now if pk in by_mail else None,
        )
        for pk in told
    )
    Notice.objects.bulk_create(notices, batch_size=500, ignore_conflicts=True)
    if covers:
        heard = Notice.objects.filter(recipient__in=told, actor=actor.user, read_at=None)
        bulletins = Bulletin.objects.filter(revision=covers).values("pk")
        heard.filter(subject_type="bulletin", subject_id__in=bulletins).delete()
    if newcomers := [pk for pk in told if not others[pk].has_inbox]:
        User.objects.filter(pk__in=newcomers).update(has_inbox=True)
    if by_mail:
        transaction.on_commit(postman.wake, robust=True)


def tell_mentioned(actor: Viewer, subject: Model, text: str) -> None:
    """Call it before telling of a reply, and again after an edit: only new names are told."""
    tell(actor, Kind.MENTION, subject, mentioned_in(text))


def _who_may_see(subject: Model, people: dict[int, User]) -> list[int]:
    """In one order, so that two actions that tell the same people can't deadlock."""
    visible = SUBJECTS[type_of(subject)].visible
    if visible(PUBLIC).filter(pk=subject.pk).exists():
        return sorted(people)
    roles: dict[int, dict[int, str]] = defaultdict(dict)
    for membership in Membership.objects.filter(user__in=people):
        roles[membership.user_id][membership.group_id] = membership.role
    return [
        pk
        for pk in sorted(people)
        if visible(Viewer(people[pk], roles[pk])).filter(pk=subject.pk).exists()
    ]


def _subscribers(people: list[int]) -> set[int]:
    if not settings.EMAIL_HOST:
        return set()
    addresses = confirmed_addresses().filter(user__in=people, user__subscription__is_on=True)
    return set(addresses.values_list("user", flat=True))
