"""What a thread can be about, with the words that one viewer has before them."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from django.db.models import Q
from django.urls import reverse

from rules import access
from rules.models import Binding, Edition, ErrataEntry, Game, PacketVersion, Rule, Sheet, Thread
from rules.models.values import Codec
from rules.queries import breakdown
from rules.queries.games import Dormant
from rules.queries.in_force import LiveReading
from rules.queries.matching.heirs import heirs_in
from rules.queries.values import BookInfo, EntryInfo, RuleInForce
from rules.queries.wordings import draft_wording
from rules.text.changes import Action, Instruction
from rules.text.comments.anchors import Anchor
from rules.text.contents import Node, Source
from rules.text.entries import Example, Question, Status
from rules.text.markup.origins import trace_blocks
from rules.text.structure.blocks import split_blocks
from rules.text.structure.plain import plain_text
from rules.text.wording import describe, new_wording

ANCHOR = Codec(Anchor)


@dataclass(frozen=True, slots=True)
class Paragraph:
    """Plain words. `revisions` wrote some of them, and `block` numbers them on a rule's page."""

    text: str
    revisions: frozenset[int] = frozenset()
    block: int | None = None


@dataclass(frozen=True)
class Subject:
    """`threads` picks those about it. `columns` and `revisions` are what a new one records."""

    game: Game
    title: str
    url: str
    threads: Q
    group_id: int | None
    private_to: int | None = None
    paragraphs: tuple[Paragraph, ...] = ()
    columns: Mapping[str, object] = field(default_factory=dict)
    revisions: frozenset[int] = frozenset()

    @cached_property
    def text(self) -> str:
        return text_of(self.paragraphs)


def text_of(paragraphs: Iterable[Paragraph]) -> str:
    return "\n\n".join(paragraph.text for paragraph in paragraphs)


def game_subject(game: Game) -> Subject:
    """It lists all of the game's threads but its packets', whose codes may be secret."""
    return Subject(
        game, game.title, game.get_absolute_url(), Q(game=game, packet=None), game.curator_id
    )


def on_sheet(sheet_id: int) -> Q:
    """Of threads. A union, since a condition on either of two tables would read them all."""
    threads = Thread.objects.values("pk")
    own, entries = threads.filter(sheet=sheet_id), threads.filter(entry__sheet=sheet_id)
    return Q(pk__in=own.union(entries, all=True))


def sheet_subject(sheet: Sheet) -> Subject:
    return Subject(
        sheet.game,
        sheet.title,
        sheet.get_absolute_url(),
        on_sheet(sheet.pk),
        sheet.group_id,
        sheet.group_id if sheet.is_private else None,
        tuple(_paragraphs([sheet.intro, sheet.closing])),
        {"sheet": sheet},
    )


def entry_subject(entry: ErrataEntry) -> Subject:
    assert entry.live_revision
    sheet, wording = entry.sheet, draft_wording(entry.live_revision)
    texts = [text for change in wording.changes for text in _said_by(change.instruction)]
    texts += [wording.rationale, *_extras(wording.questions, wording.examples)]
    return Subject(
        sheet.game,
        wording.title,
        entry.get_absolute_url(),
        Q(entry=entry),
        sheet.group_id,
        sheet.group_id if sheet.is_private or entry.status == Status.DRAFT else None,
        tuple(_paragraphs(texts)),
        {"entry": entry},
        frozenset([entry.live_revision.pk]),
    )


def packet_subject(version: PacketVersion, texts: Iterable[str]) -> Subject:
    """`texts` are the organiser's own words in that version."""
    packet = version.packet
    return Subject(
        packet.game,
        version.title,
        packet.get_absolute_url(),
        Q(packet=packet),
        packet.group_id,
        packet.group_id if version.readers == "members" else None,
        tuple(_paragraphs(texts)),
        {"packet": packet, "version": version},
    )


def rule_subject(reading: LiveReading, found: Node | Dormant) -> Subject:
    """Anything private that shapes the rule in this ruleset makes a new thread private too."""
    if isinstance(found, Dormant):
        public_first = sorted(found.changes, key=lambda landed: landed.entry.is_hidden)
        node = public_first[0].node if public_first else found.node
        book = None if public_first else found.editions[0]
        return _on_rule(reading, node, book, [landed.entry for landed in public_first[:1]])
    rule = reading.rule(found)
    book = reading.book(found.book) if found.source is Source.PRINTED else None
    subject = _on_rule(reading, found, book, [change.entry for change in rule.changes])
    return replace(subject, paragraphs=rule_paragraphs(rule))


def _on_rule(
    reading: LiveReading, node: Node, book: BookInfo | None, entries: list[EntryInfo]
) -> Subject:
    game, hidden = reading.game, [entry for entry in entries if entry.is_hidden]
    private_to = next((entry.sheet.group_id for entry in hidden), None)
    if book and book.edition_id and book.is_private:
        private_to = Edition.objects.values_list("private_to", flat=True).get(pk=book.edition_id)
    editions = [each.edition_id for each in reading.books if each.edition_id]
    kept = ErrataEntry.objects.filter(access.KEPT_ENTRIES)
    bound_here = Binding.objects.filter(
        access.refers_to("change__revision__live_in", kept), rule=node.key, edition__in=editions
    ).values_list("change__rule", flat=True)
    former = [key for key in bound_here if reading.contents.get(key) is None]
    former += [key for key, heir in heirs_in(reading).items() if heir == node.key]
    return Subject(
        game,
        node.label,
        reverse("rule", args=[game.slug, node.slug]),
        Q(rule__in=Rule.objects.filter(Q(pk__in=[node.key, *former]) | Q(merged_into=node.key))),
        # The curator couldn't read a private thread, let alone moderate it.
        private_to or game.curator_id,
        private_to,
        columns={
            "rule_id": node.key,
            "edition_id": book and book.edition_id,
            "ruleset": reading.choices.ruleset.query,
        },
        revisions=frozenset(entry.revision_id for entry in hidden),
    )


def rule_paragraphs(rule: RuleInForce) -> tuple[Paragraph, ...]:
    """What its page shows, in that order. With no book on file, that is its changes' words."""
    written_by = {change.outcome.key: change.entry.revision_id for change in rule.changes}
    notes, citations = (
        [
            paragraph
            for change in changes
            for paragraph in _paragraphs(_said_by(change.instruction), change.entry.revision_id)
        ]
        for changes in (breakdown.notes(rule), breakdown.citations(rule))
    )
    in_force = [
        Paragraph(text, frozenset(written_by[key] for key in block.origins if key in written_by), n)
        for n, block in enumerate(trace_blocks(rule.resolution.spans), 1)
        if (text := plain_text(block.text))
    ]
    extras = [
        paragraph
        for entry in rule.entries
        for paragraph in _paragraphs(_extras(entry.questions, entry.examples), entry.revision_id)
    ]
    return (*notes, *in_force, *citations, *extras)


def _said_by(instruction: Instruction) -> list[str]:
    """A swap or a deletion has no wording of its own, only the line that describes it."""
    text = new_wording(instruction)
    return [text if text or instruction.action is Action.NOTE else describe(instruction)]


def _extras(questions: Iterable[Question], examples: Iterable[Example]) -> Iterator[str]:
    yield from (text for each in questions for text in (each.question, each.answer))
    yield from (text for each in examples for text in (each.before or "", each.after))


def _paragraphs(texts: Iterable[str], *revisions: int) -> Iterator[Paragraph]:
    plain = (plain_text(block.text) for text in texts for block in split_blocks(text))
    return (Paragraph(text, frozenset(revisions)) for text in plain if text)
