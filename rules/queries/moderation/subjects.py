"""Every kind of thing that can be reported or moderated, as one viewer sees it today."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import reduce
from typing import Any

from django.db.models import Exists, Model, OuterRef, Q, QuerySet, Subquery
from django.urls import reverse

from rules import access
from rules.access import Viewer
from rules.models import (
    Change,
    Comment,
    Edition,
    EntryRevision,
    ErrataEntry,
    Group,
    GroupBlock,
    Membership,
    Packet,
    PacketVersion,
    Picture,
    PlaytestReport,
    PrintedRule,
    Rule,
    Sheet,
    Suggestion,
    Thread,
    User,
)
from rules.models.moderation import About, Kind, kind_of
from rules.queries.pictures import visible_uses

_NUMBER = re.compile("[0-9]{1,18}")


@dataclass(frozen=True)
class Subject:
    """`group_id` is the group that answers for it, and `words` what its `author` wrote."""

    thing: Any
    title: str
    url: str = ""
    group_id: int | None = None
    author: User | None = None
    words: str = ""

    @property
    def kind(self) -> Kind:
        return kind_of(self.thing)

    @property
    def key(self) -> str:
        return link_key(self.thing)


@dataclass(frozen=True)
class _Sort:
    """`fields` name one in a link."""

    visible: Callable[[Viewer], QuerySet[Any]]
    describe: Callable[[Any], Subject]
    fields: tuple[str, ...] = ("pk",)


def link_key(thing: Model) -> str:
    fields = _SORTS[kind_of(thing)].fields
    return ".".join(str(reduce(getattr, field.split("__"), thing)) for field in fields)


def find_subject(viewer: Viewer, kind: str, key: str) -> Subject | None:
    """By its `link_key`."""
    sort, parts = _SORTS.get(kind), key.split(".")
    if sort is None or len(parts) != len(sort.fields):
        return None
    wanted = dict(zip(sort.fields, parts, strict=True))
    if not _NUMBER.fullmatch(wanted.get("pk", "1")):
        return None
    thing = sort.visible(viewer).filter(**wanted).first()
    return sort.describe(thing) if thing else None


def subject_for(viewer: Viewer, thing: Model) -> Subject | None:
    return next(iter(visible_subjects(viewer, kind_of(thing), [thing.pk])), None)


def subjects_of(viewer: Viewer, rows: Iterable[About]) -> dict[tuple[str, str], Subject]:
    """Those that they may see, by kind and key, in one query for each kind."""
    keys = defaultdict(set)
    for row in rows:
        keys[row.kind].add(row.key)
    return {
        (kind, str(subject.thing.pk)): subject
        for kind, wanted in keys.items()
        for subject in visible_subjects(viewer, kind, wanted)
    }


def visible_subjects(viewer: Viewer, kind: str, pks: Iterable[str]) -> list[Subject]:
    sort = _SORTS[kind]
    return list(map(sort.describe, sort.visible(viewer).filter(pk__in=pks).order_by("pk")))


def _comments(viewer: Viewer) -> QuerySet[Comment]:
    # A moderator still needs a comment that its author deleted, to block them.
    is_legible = access.legible_comments(viewer) | Q(deleted_at__isnull=False)
    comments = Comment.objects.filter(access.readable_comments(viewer), is_legible)
    return comments.select_related("thread", "author")


def _comment(comment: Comment) -> Subject:
    thread, url = comment.thread, comment.get_absolute_url()
    return Subject(comment, thread.title, url, thread.group_id, comment.author, comment.text)


def _threads(viewer: Viewer) -> QuerySet[Thread]:
    return access.threads_readable_by(viewer).select_related("author")


def _thread(thread: Thread) -> Subject:
    return Subject(thread, thread.title, thread.get_absolute_url(), thread.group_id, thread.author)


def _suggestions(viewer: Viewer) -> QuerySet[Suggestion]:
    suggestions = Suggestion.objects.filter(access.readable_suggestions(viewer))
    return suggestions.select_related("sheet", "author")


def _suggestion(each: Suggestion) -> Subject:
    return Subject(each, each.title, each.get_absolute_url(), each.sheet.group_id, each.author)


def _playtests(viewer: Viewer) -> QuerySet[PlaytestReport]:
    reports = PlaytestReport.objects.filter(access.readable_playtests(viewer))
    return reports.select_related("revision__entry__sheet", "author")


def _playtest(each: PlaytestReport) -> Subject:
    title, group_id = each.revision.title, each.revision.entry.sheet.group_id
    return Subject(each, title, each.get_absolute_url(), group_id, each.author, each.notes)


def _entries(viewer: Viewer) -> QuerySet[ErrataEntry]:
    entries = ErrataEntry.objects.filter(access.readable_entries(viewer))
    return entries.select_related("sheet__game", "live_revision")


def _entry(entry: ErrataEntry) -> Subject:
    title = entry.live_revision.title if entry.live_revision else entry.slug
    return Subject(entry, title, entry.get_absolute_url(), entry.sheet.group_id)


def _sheets(viewer: Viewer) -> QuerySet[Sheet]:
    return Sheet.objects.filter(access.readable_sheets(viewer)).select_related("game")


def _sheet(sheet: Sheet) -> Subject:
    return Subject(sheet, sheet.title, sheet.get_absolute_url(), sheet.group_id)


def _rules(viewer: Viewer) -> QuerySet[Rule]:
    printed = PrintedRule.objects.filter(rule=OuterRef("pk"), edition__in=_editions(viewer))
    first = printed.order_by("edition")[:1]
    revisions = EntryRevision.objects.filter(access.readable_revisions(viewer))
    cited = Change.objects.filter(access.refers_to("revision", revisions), rule=OuterRef("pk"))
    rules = Rule.objects.filter(Exists(printed) | Exists(cited))
    return rules.select_related("game", "added_by__sheet").annotate(
        title=Subquery(first.values("title")), kept_by=Subquery(first.values("edition__private_to"))
    )


def _rule(rule: Any) -> Subject:
    group_id = rule.added_by.sheet.group_id if rule.added_by else rule.game.curator_id
    url = reverse("rule", args=[rule.game.slug, rule.slug])
    return Subject(rule, rule.title or rule.slug, url, rule.kept_by or group_id)


def _editions(viewer: Viewer) -> QuerySet[Edition]:
    return Edition.objects.filter(access.readable_editions(viewer)).select_related("book__game")


def _edition(edition: Edition) -> Subject:
    game, title = edition.book.game, f"{edition.book} ({edition.label})"
    url = reverse("books", args=[game.slug])
    return Subject(edition, title, url, edition.private_to_id or game.curator_id)


def _pictures(viewer: Viewer) -> QuerySet[Picture]:
    uses = visible_uses(viewer).filter(picture=OuterRef("pk"))
    return Picture.objects.filter(Exists(uses)).defer("data")


def _picture(picture: Picture) -> Subject:
    return Subject(picture, f"{picture.width} × {picture.height}", picture.get_absolute_url())


def _packets(viewer: Viewer) -> QuerySet[Packet]:
    versions = PacketVersion.objects.filter(access.readable_versions(viewer), packet=OuterRef("pk"))
    newest = Subquery(versions.order_by("-number").values("title")[:1])
    return Packet.objects.filter(access.known_packets(viewer)).annotate(title=newest).defer("plan")


def _packet(packet: Any) -> Subject:
    return Subject(packet, packet.title or packet.code, packet.get_absolute_url(), packet.group_id)


def _group(group: Group) -> Subject:
    return Subject(group, group.name, group.get_absolute_url(), group.pk)


def _people(viewer: Viewer) -> QuerySet[User]:
    """There is no list of people: one is known by what they wrote, or by a shared group."""
    if viewer.is_administrator:
        return User.objects.all()
    revisions = EntryRevision.objects.filter(access.readable_revisions(viewer))
    known = Q(pk__in=Membership.objects.filter(group__in=list(viewer.roles)).values("user"))
    known |= Q(pk__in=GroupBlock.objects.filter(access.moderated(viewer)).values("person"))
    for written in (_comments(viewer), _suggestions(viewer), _playtests(viewer), revisions):
        known |= Q(Exists(written.filter(author=OuterRef("pk"))))
    return User.objects.filter(known)


# Whatever leads to an unlisted packet has a key that can't be found by counting.
_SORTS: dict[str, _Sort] = {
    Kind.COMMENT: _Sort(_comments, _comment, ("thread__token", "pk")),
    Kind.THREAD: _Sort(_threads, _thread, ("token",)),
    Kind.SUGGESTION: _Sort(_suggestions, _suggestion),
    Kind.PLAYTEST: _Sort(_playtests, _playtest),
    Kind.ENTRY: _Sort(_entries, _entry),
    Kind.SHEET: _Sort(_sheets, _sheet),
    Kind.RULE: _Sort(_rules, _rule),
    Kind.BOOK: _Sort(_editions, _edition),
    Kind.PICTURE: _Sort(_pictures, _picture, ("digest",)),
    Kind.PACKET: _Sort(_packets, _packet, ("code",)),
    Kind.GROUP: _Sort(lambda _viewer: Group.objects.all(), _group, ("slug",)),
    Kind.PERSON: _Sort(_people, lambda person: Subject(person, person.username, author=person)),
}
