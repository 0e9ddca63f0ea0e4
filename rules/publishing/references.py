"""References in a packet that would lead its readers nowhere."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from rules.publishing.proofs import Proof
from rules.queries.values import EntryInfo
from rules.text.citing.names import title_key
from rules.text.citing.references import Reference, dangling_references
from rules.text.contents import Index, Node


@dataclass(frozen=True, slots=True)
class Dangling:
    """The text called `place` refers to `name`. `entry` is the one to correct, if any."""

    place: str
    name: str
    entry: EntryInfo | None = None


def find_dangling(proof: Proof) -> list[Dangling]:
    finder = _Finder(proof)
    found = [*finder.in_entries(), *finder.in_event(), *finder.in_books()]
    return list({(each.place, each.name): each for each in found}.values())


class _Finder:
    def __init__(self, proof: Proof) -> None:
        self.proof, self.reading = proof, proof.reading
        books, entries = self.reading.books, self.reading.choices.entries.values()
        self.has_all_text = bool(books) and all(book.is_whole for book in books)
        self.sections = {title_key(section.title) for section in proof.plan.sections}
        self.additions = Index(
            landed.node
            for entry in entries
            for landed in entry.changes
            if landed.change.instruction.adds_rule
        )

    def in_entries(self) -> Iterator[Dangling]:
        for rule in self.proof.rules:
            for entry in rule.entries:
                own = (each for each in rule.changes if each.entry.id == entry.id and each.holds)
                texts = [change.instruction.text for change in own]
                texts += (text for each in entry.questions for text in (each.question, each.answer))
                texts += (entry.why, *(example.after for example in entry.examples))
                link = partial(self._link, start=rule.node)
                for reference in dangling_references("\n\n".join(texts), link):
                    yield Dangling(entry.title, reference.value, entry)

    def in_event(self) -> Iterator[Dangling]:
        plan = self.proof.plan
        texts = [(plan.title, plan.description), *((s.title, s.text) for s in plan.sections)]
        for place, text in texts:
            for reference in dangling_references(text, self._link):
                if title_key(reference.value) not in self.sections:
                    yield Dangling(place, reference.value)

    def in_books(self) -> Iterator[Dangling]:
        """Only to rules that the packet deletes: a book's own slips aren't the organiser's."""
        gone = (rule.node for rule in self.proof.rules if rule.is_removed)
        names = {name.casefold() for node in gone for name in (node.title, node.number) if name}
        for rule in self.proof.rules if names else ():
            text = rule.resolution.text or ""
            if rule.resolution.printed and any(map(text.casefold().__contains__, names)):
                link = partial(self._link_unless_deleted, start=rule.node)
                for reference in dangling_references(text, link):
                    yield Dangling(rule.node.name, reference.value)

    def _link(self, reference: Reference, start: Node | None = None) -> str | None:
        """Without every book's text, an unknown name is taken on trust."""
        if self.reading.contents.follow(reference, start):
            return self._link_unless_deleted(reference, start)
        is_switched_off = bool(self.additions.named_by(reference))
        is_missing = self.has_all_text or is_switched_off or reference.kind == "slug"
        return None if is_missing else reference.value

    def _link_unless_deleted(self, reference: Reference, start: Node | None) -> str | None:
        node = self.reading.contents.follow(reference, start)
        return None if node and self.reading.is_removed(node) else reference.value
