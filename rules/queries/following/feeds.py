"""The public news of a game, a sheet and a packet. These take no viewer: feeds are passed on."""

import datetime
from collections.abc import Iterator
from dataclasses import dataclass, replace

from django.db.models import Count, Min, QuerySet
from django.utils.text import Truncator
from django.utils.translation import ngettext

from rules.access import PUBLIC
from rules.models import Bulletin, Game, Packet, Sheet
from rules.models.values import Codec
from rules.queries.following import cards
from rules.queries.following.cards import Card
from rules.queries.following.kinds import Kind
from rules.queries.following.subjects import SUBJECTS
from rules.queries.values import Ruling
from rules.queries.wordings import draft_change
from rules.text.structure.plain import plain_text

LENGTH = 50
_LONGEST_TEXT = 1000
_RULINGS = Codec(tuple[Ruling, ...])


@dataclass(frozen=True, slots=True)
class Story:
    """`key` and `at` never change, and between them tell it from every other story."""

    key: str
    at: datetime.datetime
    kind: Kind
    card: Card
    paragraphs: tuple[str, ...] = ()


def sheet_stories(sheet: Sheet) -> list[Story]:
    newest = _bulletins().filter(entry__sheet=sheet).order_by("-created_at", "pk")[:LENGTH]
    return [_story(bulletin) for bulletin in newest.prefetch_related("revision__changes")]


def game_stories(game: Game) -> list[Story]:
    editions = SUBJECTS["edition"].visible(PUBLIC).filter(book__game=game).order_by("-pk")
    packets = SUBJECTS["packet"].visible(PUBLIC).filter(game=game)
    dated = packets.annotate(at=Min("versions__published_at")).order_by("-at")
    stories = [
        *_writes(game),
        *(
            Story(f"edition {each.pk}", each.created_at, Kind.NEW_EDITION, cards.of_edition(each))
            for each in editions[:LENGTH]
        ),
        *(
            Story(f"packet {each.pk}", each.at, Kind.NEW_PACKET, cards.of_packet(each))
            for each in dated[:LENGTH]
        ),
    ]
    return sorted(stories, key=lambda story: story.at, reverse=True)[:LENGTH]


def packet_stories(packet: Packet) -> list[Story]:
    """A ruling's words are given for as long as it stands."""
    readable = SUBJECTS["packetversion"].visible(PUBLIC).filter(packet=packet).order_by("-number")
    numbers = dict(packet.ruling_records.values_list("version", "number"))
    stored = readable.values_list("snapshot__rulings", flat=True).first()
    standing = {ruling.number: plain_text(ruling.text) for ruling in _RULINGS.load(stored or [])}
    stories = []
    for version in readable[:LENGTH]:
        number = numbers.get(version.pk, 0)
        first = Kind.NEW_PACKET if version.number == 1 else Kind.NEW_VERSION
        card = replace(cards.of_version(version), url=version.get_absolute_url())
        kind, words = Kind.RULING if number else first, (standing.get(number, ""),)
        stories.append(Story(f"version {version.pk}", version.published_at, kind, card, words))
    return stories


def _bulletins() -> QuerySet[Bulletin]:
    return SUBJECTS["bulletin"].visible(PUBLIC)


def _writes(game: Game) -> Iterator[Story]:
    """One story for each write, so that an import doesn't push all else out of the feed."""
    by_write = _bulletins().filter(entry__sheet__game=game).values("entry__sheet", "created_at")
    writes = by_write.annotate(count=Count("pk"), first=Min("pk")).order_by("-created_at")
    counts = {write["first"]: write["count"] for write in writes[:LENGTH]}
    for bulletin in _bulletins().filter(pk__in=counts).prefetch_related("revision__changes"):
        sheet, count = bulletin.entry.sheet, counts[bulletin.pk]
        story = replace(_story(bulletin), key=f"sheet {sheet.pk}")
        if count > 1:
            words = (ngettext("%d entry.", "%d entries.", count) % count,)
            card = cards.of_sheet(sheet)
            story = replace(story, kind=Kind.SHEET_UPDATED, card=card, paragraphs=words)
        yield story


def _story(bulletin: Bulletin) -> Story:
    revision = bulletin.revision
    changes = sorted(revision.changes.all(), key=lambda change: change.position)
    texts = [*(draft_change(change).instruction.text for change in changes), revision.rationale]
    return Story(
        f"bulletin {bulletin.pk}",
        bulletin.created_at,
        Kind(bulletin.happening),
        cards.of_bulletin(bulletin),
        tuple(Truncator(plain_text(text)).chars(_LONGEST_TEXT) for text in texts),
    )
