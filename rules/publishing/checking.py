"""The check before publishing: what an organiser should know of a proof."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules.access import Viewer
from rules.models.packets import Audience
from rules.publishing.clashes import Clash
from rules.publishing.printing import unprintable
from rules.publishing.proofs import Proof
from rules.publishing.references import Dangling, find_dangling
from rules.publishing.snapshots import dump_snapshot
from rules.queries.choices import Choices
from rules.queries.in_force import LiveReading
from rules.queries.values import BookInfo, ChangeInForce, EntryInfo, SheetInfo
from rules.text.contents import Node
from rules.text.entries import Status
from rules.text.resolution import State

_MOST_CHARACTERS = 30


@dataclass(frozen=True, slots=True)
class Standing:
    """A clash, and whether it may stand. One that `has_lapsed` was confirmed in other words."""

    clash: Clash
    is_confirmed: bool
    has_lapsed: bool


@dataclass(frozen=True, slots=True)
class PrivateBook:
    """A book that members read in a private edition, as the public is `shown` it.

    `quotes` are the printed words that the packet's entries repeat. `misses` are the entries that
    don't fit the private edition, which the public's copy has no way to show.
    """

    shown: BookInfo
    quotes: Sequence[tuple[EntryInfo, str]]
    misses: Sequence[EntryInfo]


@dataclass(frozen=True, slots=True)
class Unprintable:
    character: str
    place: str

    @property
    def code(self) -> str:
        return f"U+{ord(self.character):04X}"


class Check:
    def __init__(self, proof: Proof) -> None:
        self.proof = proof
        self._changes = [(rule.node, change) for rule in proof.rules for change in rule.changes]
        self._entries = list({each.entry.id: each.entry for _n, each in self._changes}.values())

    @cached_property
    def clashes(self) -> list[Standing]:
        plan = self.proof.plan
        return [
            Standing(clash, stands, not stands and any(map(clash.is_named_by, plan.confirmed)))
            for clash in self.proof.clashes
            for stands in [clash.is_confirmed_by(plan)]
        ]

    @cached_property
    def misfits(self) -> list[tuple[Node, ChangeInForce]]:
        states = (State.UNMATCHED, State.BLOCKED)
        return [(node, each) for node, each in self._changes if each.outcome.state in states]

    @cached_property
    def dangling(self) -> list[Dangling]:
        return find_dangling(self.proof)

    @cached_property
    def trials(self) -> list[EntryInfo]:
        return [e for e in self._entries if e.status in (Status.PROPOSED, Status.PLAYTESTING)]

    @cached_property
    def unprintable(self) -> list[Unprintable]:
        """Each character, with the first place that has it."""
        proof = self.proof
        stored = [(r.node.name, [r.node.label, proof.stored[r.node.key]]) for r in proof.rules]
        places = [*stored, (_("The event's details"), dump_snapshot(proof.snapshot))]
        texts = [(place, json.dumps(value, ensure_ascii=False)) for place, value in places]
        unusual = [each for each in set().union(*(t for _p, t in texts)) if not each.isascii()]
        return [
            Unprintable(character, next(place for place, text in texts if character in text))
            for character in unprintable(unusual)[:_MOST_CHARACTERS]
        ]

    @cached_property
    def private_books(self) -> list[PrivateBook]:
        if self.proof.audience is not Audience.PUBLIC:
            return []
        public = self.proof.reading.choices
        members = Choices(Viewer.audience(self.proof.packet.group_id), public.game, public.asked)
        private = {book.id for book in members.books if book.is_private}
        theirs = LiveReading(members).changed_rules() if private else []
        changes = [change for rule in theirs for change in rule.changes]
        return [
            PrivateBook(book, list(self._quotes(book)), self._misses(book, changes))
            for book in public.books
            if book.id in private
        ]

    @cached_property
    def private_sheets(self) -> list[tuple[SheetInfo, list[EntryInfo]]]:
        return [
            (sheet, [entry for entry in self._entries if entry.sheet.id == sheet.id])
            for sheet in self.proof.private_sheets
        ]

    @property
    def has_doubts(self) -> bool:
        found = (self.clashes, self.misfits, self.dangling, self.trials, self.unprintable)
        return any(found) or bool(self.proof.withheld_pictures)

    def _misses(self, book: BookInfo, changes: Iterable[ChangeInForce]) -> list[EntryInfo]:
        own = (each for each in changes if each.citation.book in (book.code, ""))
        lost = {each.outcome.key for each in own if each.outcome.state is State.UNMATCHED}
        held = (each for _node, each in self._changes if each.holds and each.outcome.key in lost)
        return list(dict.fromkeys(change.entry for change in held))

    def _quotes(self, book: BookInfo) -> Iterator[tuple[EntryInfo, str]]:
        changes = [each for node, each in self._changes if node.book in (book.code, "")]
        quotes = [(change.entry, change.instruction.old) for change in changes]
        quotes += ((c.entry, example.before) for c in changes for example in c.entry.examples)
        return ((entry, words) for entry, words in dict.fromkeys(quotes) if words)


def warnings(check: Check) -> Iterator[str]:
    """The check in lines, for a terminal."""
    proof = check.proof
    for rule in proof.rules:
        for change in (each for each in rule.changes if not each.holds):
            yield _("“%(entry)s” doesn't apply to %(rule)s. %(reason)s") % {
                "entry": change.entry.title,
                "rule": rule.node.name,
                "reason": change.outcome.reason,
            }
    for lost in check.dangling:
        message = _("“%(place)s” refers to “%(name)s”, which isn't a rule in this packet.")
        yield message % {"place": lost.place, "name": lost.name}
    for entry in check.trials:
        is_proposed = entry.status is Status.PROPOSED
        message = _("“%s” is only proposed.") if is_proposed else _("“%s” is still in playtest.")
        yield message % entry.title
    for each in check.unprintable:
        message = _("%(place)s: no font here has the character %(code)s, so it won't print.")
        yield message % {"place": each.place, "code": each.code}
    yield from _privacy_warnings(check)


def _privacy_warnings(check: Check) -> Iterator[str]:
    for book in check.private_books:
        message = _("The public can't see your edition of %(book)s. They get: %(shown)s.")
        yield message % {"book": book.shown.title, "shown": book.shown.edition or _("cited only")}
        for entry in book.misses:
            yield _("“%s” doesn't match your copy of the book.") % entry.title
        for entry in dict.fromkeys(entry for entry, _words in book.quotes):
            yield _("“%s” quotes printed words, which the public can read.") % entry.title
    for sheet in check.proof.private_sheets:
        yield _("The public can read the entries of the private sheet “%s”.") % sheet.title
    for digest in sorted(check.proof.withheld_pictures):
        yield _("The picture /pictures/%s is private or missing, so it isn't shown.") % digest
    if count := len(check.proof.members_rulings):
        message = ngettext(
            "%d ruling was made for members, and is left out.",
            "%d rulings were made for members, and are left out.",
            count,
        )
        yield message % count
