"""What an event's players are asked, and what they answered."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count, QuerySet

from rules import access
from rules.access import Viewer
from rules.models import ErrataEntry, FeedbackAnswer, Packet, PacketFeedback
from rules.models.playtests import Wish
from rules.publishing.frozen import FrozenReading
from rules.queries.playtests.reports import Bar, bars_of
from rules.queries.values import EntryInfo
from rules.text.contents import Node


@dataclass(frozen=True, slots=True)
class HouseRule:
    """An entry as a version froze it, and the first rule that it changes there."""

    entry: EntryInfo
    node: Node


@dataclass(frozen=True, slots=True)
class Outcome:
    """`entry` is None if they can't open it. With no `rule`, the newest version has dropped it."""

    rule: HouseRule | None
    entry: ErrataEntry | None
    bars: Sequence[Bar]

    @property
    def discontent(self) -> int:
        return sum(bar.count for bar in self.bars if bar.label != str(Wish.KEEP.label))


def house_rules(reading: FrozenReading) -> list[HouseRule]:
    """In page order. Nobody is asked about the publisher's errata."""
    found: dict[int, HouseRule] = {}
    for rule in reading.changed_rules():
        for entry in rule.entries:
            if entry.mod or not (entry.is_official or entry.sheet.is_entered):
                found.setdefault(entry.id, HouseRule(entry, rule.node))
    return list(found.values())


def feedback_on(viewer: Viewer, packet: Packet) -> QuerySet[PacketFeedback]:
    access.require_member(viewer, packet.group)
    return packet.feedback.order_by("-sent_at", "-pk")


def feedback_from(sender: str, packet: Packet) -> tuple[dict[int, str], str] | None:
    """This browser's wishes, by entry, and its remark."""
    if (sent := packet.feedback.filter(sender=sender).first()) is None:
        return None
    return dict(sent.answers.values_list("entry", "wish")), sent.remark


def outcomes_of(viewer: Viewer, reading: FrozenReading) -> list[Outcome]:
    """First the rules that most people would change or drop."""
    answers = FeedbackAnswer.objects.filter(
        feedback__in=feedback_on(viewer, reading.version.packet)
    )
    counts = defaultdict[int, Counter[str]](Counter)
    for entry, wish, count in answers.values_list("entry", "wish").annotate(Count("pk")):
        counts[entry][wish] = count
    rules = {rule.entry.id: rule for rule in house_rules(reading)}
    asked = list(dict.fromkeys([*rules, *sorted(counts)]))
    readable = ErrataEntry.objects.filter(access.readable_entries(viewer))
    entries = readable.select_related("sheet__game", "live_revision").in_bulk(asked)
    outcomes = (Outcome(rules.get(pk), entries.get(pk), _bars(counts[pk])) for pk in asked)
    return sorted(outcomes, key=lambda outcome: -outcome.discontent)


def _bars(wishes: Counter[str]) -> list[Bar]:
    return bars_of([(str(wish.label), wishes[wish]) for wish in Wish])
