"""People, and what they have said, watched and been told. A few subjects draw most of the talk."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import TypeVar

from django.db.models import QuerySet
from django.utils import timezone

from benchmarks.changes import GAME
from benchmarks.community.filling.club import MEMBER
from rules.models import (
    Comment,
    ErrataEntry,
    Game,
    Group,
    Membership,
    Notice,
    PrintedRule,
    Thread,
    User,
    Vote,
    Watch,
)
from rules.models.people import Role
from rules.queries.following.kinds import Kind
from rules.text.entries import Status

PEOPLE = 5000
THREADS = 20_000
COMMENTS = 100_000
SHARE_ON_THE_MEASURED_GAME = 0.25
_MEMBERS_SHARE_OF_THREADS = 0.01
_VOTES_ON_A_PROPOSAL = 10
_SAID = (
    "We read this as applying only on your own turn.",
    "That isn't how the designer played it last year. *See the example.*",
    "Agreed. It came up twice on club night, and both tables ruled it the same way.",
)

_Item = TypeVar("_Item")


def add_people(random: Random) -> None:
    made = (User(username=f"player-{n}", password="!", has_inbox=True) for n in range(PEOPLE))
    people = [user.pk for user in User.objects.bulk_create(made)]
    groups = list(Group.objects.filter(memberships=None).values_list("pk", flat=True))
    Membership.objects.bulk_create(
        Membership(user_id=person, group_id=groups[n % len(groups)], role=role)
        for n, person in enumerate(people)
        for role in [Role.OWNER if n < len(groups) else Role.MEMBER]
    )
    games = list(Game.objects.values_list("pk", flat=True))
    Watch.objects.bulk_create(Watch(user_id=pk, game_id=random.choice(games)) for pk in people)
    proposals = ErrataEntry.objects.filter(status=Status.PROPOSED, sheet__is_private=False)
    Vote.objects.bulk_create(
        Vote(entry_id=entry, voter_id=voter, is_for=voter % 3 > 0)
        for entry in proposals.values_list("pk", flat=True)
        for voter in random.sample(people, _VOTES_ON_A_PROPOSAL)
    )
    _add_comments(_add_threads(people, random), people, random)


def _add_threads(people: Sequence[int], random: Random) -> list[Thread]:
    """Half are on rules and half on entries. One in ten is a question."""
    here = int(THREADS * SHARE_ON_THE_MEASURED_GAME) // 2
    elsewhere = THREADS // 2 - here
    rules = PrintedRule.objects.order_by("pk")
    entries = ErrataEntry.objects.filter(sheet__is_private=False).order_by("pk")
    threads = [
        *_on_rules(rules.filter(rule__game__slug=GAME), here, random),
        *_on_rules(rules.exclude(rule__game__slug=GAME), elsewhere, random),
        *_on_entries(entries.filter(sheet__game__slug=GAME), here, random),
        *_on_entries(entries.exclude(sheet__game__slug=GAME), elsewhere, random),
    ]
    random.shuffle(threads)
    member = User.objects.get(username=MEMBER).pk
    for thread in threads:
        is_members = random.random() < _MEMBERS_SHARE_OF_THREADS
        thread.author_id = member if is_members else random.choice(people)
        thread.is_question = random.random() < 0.1
    Thread.objects.bulk_create(threads)
    wordings = dict(entries.values_list("pk", "live_revision"))
    link = Thread.revisions.through
    link.objects.bulk_create(
        link(thread_id=thread.pk, entryrevision_id=wordings[thread.entry_id])
        for thread in threads
        if thread.entry_id
    )
    return threads


def _on_rules(rules: QuerySet[PrintedRule], count: int, random: Random) -> Iterator[Thread]:
    rows = rules.values_list("rule", "edition", "title", "rule__game", "rule__game__curator")
    for rule, edition, title, game, group in _skewed(list(rows), count, random):
        yield Thread(game_id=game, rule_id=rule, edition_id=edition, title=title, group_id=group)


def _on_entries(entries: QuerySet[ErrataEntry], count: int, random: Random) -> Iterator[Thread]:
    rows = entries.values_list("pk", "live_revision__title", "sheet__game", "sheet__group")
    for entry, title, game, group in _skewed(list(rows), count, random):
        yield Thread(game_id=game, entry_id=entry, title=title, group_id=group)


def _add_comments(threads: list[Thread], people: Sequence[int], random: Random) -> None:
    """A thread's author is told of each reply, and has read all but the last fiftieth."""
    replied = _skewed(threads, COMMENTS - len(threads), random)
    openings = (Comment(thread=each, author_id=each.author_id, text=_SAID[0]) for each in threads)
    Comment.objects.bulk_create(openings)
    replies = Comment.objects.bulk_create(
        Comment(thread=thread, author_id=random.choice(people), text=random.choice(_SAID))
        for thread in replied
    )
    now, read = timezone.now(), len(replies) * 49 // 50
    Notice.objects.bulk_create(
        Notice(
            recipient_id=comment.thread.author_id or 0,
            actor_id=comment.author_id,
            kind=Kind.REPLY,
            subject_type="comment",
            subject_id=comment.pk,
            occasion="comment:",
            read_at=now if number < read else None,
        )
        for number, comment in enumerate(replies)
    )


def _skewed(items: Sequence[_Item], count: int, random: Random) -> list[_Item]:
    """The nth most popular is chosen in proportion to 1/√n."""
    ranked = random.sample(items, len(items))
    return random.choices(ranked, [n**-0.5 for n in range(1, len(items) + 1)], k=count)
