"""What becomes of each change that an author has just stored, and what they should check."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _

from rules.actions.binding.binder import fingerprint
from rules.actions.binding.citations import is_named
from rules.actions.binding.layers import Layered, Layers
from rules.actions.binding.shelf import Shelf
from rules.models import Binding, Edition, EntryRevision, Rule, Sheet
from rules.models.values import CITATION
from rules.text.binding.resemblance import restated_paragraph
from rules.text.changes import Citation, Instruction
from rules.text.citing.finder import Candidate, NotFound
from rules.text.citing.names import number_key, title_key
from rules.text.citing.references import Reference, dangling_references
from rules.text.placement import ActiveChange
from rules.text.resolution import Outcome, State
from rules.text.resolver import resolve
from rules.text.whole_rules import is_whole_rule


@dataclass(frozen=True, slots=True)
class Finding:
    """One change, as if its entry and what that needs were on. `rule` is a slug, `book` a code.

    `texts` is the rule without the change and with it, where the book is on file.
    """

    rule: str
    rule_title: str
    book: str | None
    pages: tuple[int, ...]
    instruction: Instruction
    state: State
    reason: str | None
    warnings: tuple[str, ...]
    texts: tuple[str, str] | None = None


class Findings:
    """Reads a sheet's changes against the editions that its group sees by default."""

    def __init__(self, sheet: Sheet, shelf: Shelf, layers: Layers) -> None:
        self._sheet, self._shelf, self._layers = sheet, shelf, layers
        self._editions = shelf.defaults_for(Citation(), sheet.group_id)
        self._by_revision = defaultdict(list)
        for item in layers.changes:
            self._by_revision[item.change.revision_id].append(item)

    def of(self, revision: EntryRevision) -> tuple[Finding, ...]:
        return tuple(map(self._finding, self._by_revision[revision.pk]))

    def _finding(self, item: Layered) -> Finding:
        edition, binding = self._binding(item)
        citation, rule = item.citation, item.change.rule
        book, title = self._shelf.book_named(citation.book), _title(item)
        warnings = [*self._lost_place(item), *self._dangling(item)]
        texts = None
        if binding and (binding.rule_id is None or self._is_lost(binding, edition)):
            outcome = Outcome(item.change.pk, State.UNMATCHED, binding.reason)
        elif edition and binding and binding.rule_id:
            printed = self._shelf.text_of(edition).rules[binding.rule_id]
            rule = rule if rule.pk == printed.key else Rule.objects.get(pk=printed.key)
            book = next(book for book in self._shelf.books if book.pk == edition.book_id)
            title = printed.title or printed.number
            outcome, texts = self._effect(item, edition, rule.pk, printed.text)
            warnings[:0] = self._unsure(item, edition, printed)
        else:
            outcome, texts = self._effect(item, None, rule.pk, None)
        if outcome.state is State.UNMATCHED and outcome.reason:
            warnings.insert(0, outcome.reason)
        key = edition.pk if edition else None
        return Finding(
            rule.slug,
            title,
            book.code if book else None,
            item.citation_in(key).pages,
            item.active(key).instruction,
            outcome.state,
            outcome.reason,
            tuple(warnings),
            texts,
        )

    def _is_lost(self, binding: Binding, edition: Edition | None) -> bool:
        """Whether it is on a rule of another edition, which this one has dropped."""
        return edition is not None and binding.rule_id not in self._shelf.text_of(edition).rules

    def _binding(self, item: Layered) -> tuple[Edition | None, Binding | None]:
        """A change that names no book has a binding in each, and the best one counts."""
        bound = [(e, item.bindings[e.pk]) for e in self._editions if e.pk in item.bindings]
        if item.instruction.adds_rule or not bound:
            return None, None
        return min(bound, key=lambda both: (both[1].rule_id is None, bool(both[1].reason)))

    def _effect(
        self, item: Layered, edition: Edition | None, rule_id: int, printed: str | None
    ) -> tuple[Outcome, tuple[str, str] | None]:
        key = edition.pk if edition else None
        changes = [other.active(key) for other in self._company(item, edition, rule_id)]
        resolution = resolve(
            printed,
            changes,
            named=edition is not None or is_named(item.citation),
            removed_by=self._removal(item, edition, rule_id),
        )
        outcome = next(each for each in resolution.outcomes if each.key == item.change.pk)
        if printed is None or outcome.state is not State.APPLIED:
            return outcome, None
        without = resolve(printed, [other for other in changes if other.key != item.change.pk])
        return outcome, (without.text or "", resolution.text or "")

    def _is_on_with(self, other: Layered, item: Layered, edition: Edition | None) -> bool:
        if other.entry == item.entry:
            return other.change.revision_id == item.change.revision_id
        is_required = other.is_live and other.entry.pk in self._layers.required_by(item.entry)
        return is_required or other.is_official_text(edition.pk if edition else None)

    def _company(self, item: Layered, edition: Edition | None, rule_id: int) -> list[Layered]:
        """The official changes, the entry's own, and those that it needs or was written on."""
        key, needs, company = edition.pk if edition else None, set[str](), []
        for other in reversed(self._layers.on_rule(edition, rule_id)):
            is_needed = other.instruction.adds_rule or (needs and fingerprint(other, key) in needs)
            is_needed = is_needed and other.is_live and self._may_see(other)
            if is_needed or self._is_on_with(other, item, edition):
                company.append(other)
                placement = other.placement(key)
                needs.update(placement.needs if placement else ())
        return company[::-1]

    def _removal(self, item: Layered, edition: Edition | None, rule_id: int) -> ActiveChange | None:
        if edition is None:
            return None
        rules = self._shelf.text_of(edition).rules
        above = rules[rule_id].parent
        while above:
            for other in self._layers.on_rule(edition, above):
                deletes = other.instruction.deletes_rule and not other.bindings[edition.pk].reason
                if deletes and self._is_on_with(other, item, edition):
                    return other.active(edition.pk)
            above = rules[above].parent
        return None

    def _may_see(self, item: Layered) -> bool:
        return item.entry.sheet == self._sheet or not item.entry.is_hidden

    def _unsure(self, item: Layered, edition: Edition, printed: Candidate) -> Iterator[str]:
        found = self._shelf.text_of(edition).find(item.citation, item.instruction)
        if isinstance(found, NotFound) and found.nearest == printed.key:
            message = _("No rule is called “%(cited)s”, so “%(chosen)s” was chosen. Check that.")
            yield message % {
                "cited": item.citation.title,
                "chosen": printed.title or printed.number,
            }
        if is_whole_rule(item.instruction) and (
            number := restated_paragraph(printed.text, item.instruction.text)
        ):
            message = _(
                "This replaces the whole rule, but resembles only its paragraph %d. If the rest "
                "should stay, cite that paragraph."
            )
            yield message % number

    def _lost_place(self, item: Layered) -> Iterator[str]:
        keys = [None, *(edition.pk for edition in self._editions)]
        bindings = [item.bindings[key] for key in keys if key in item.bindings]
        if item.change.place_citation and bindings and not any(b.beside_id for b in bindings):
            place = CITATION.load(item.change.place_citation)
            message = _(
                "The new rule's place, “%s”, isn't one rule of the book, so it goes after the "
                "books. Check the name, or add the heading above it."
            )
            yield message % (place.title or place.number or _page(place))

    def _dangling(self, item: Layered) -> Iterator[str]:
        for reference in dangling_references(item.instruction.text, self._link):
            message = _("The new wording refers to “%s”, but there is no such rule. Check it.")
            yield message % reference.value

    def _link(self, reference: Reference) -> str | None:
        """With no book on file a name can't be checked, so it is taken on trust."""
        value = reference.value
        if reference.kind == "slug":
            return value if self._has_slug(value) else None
        name = number_key(value) if reference.kind == "number" else title_key(value)
        is_known = not self._editions or reference.kind == "page" or name in self._names
        return value if is_known else None

    def _has_slug(self, slug: str) -> bool:
        rule = self._shelf.game.rules.filter(slug=slug).first()
        return rule is not None and (
            any(rule.pk in self._shelf.text_of(edition).rules for edition in self._editions)
            or any(map(self._may_see, self._layers.on_rule(None, rule.pk)))
        )

    @cached_property
    def _names(self) -> set[str]:
        texts = map(self._shelf.text_of, self._editions)
        named = {(rule.title, rule.number) for text in texts for rule in text.rules.values()}
        for item in filter(self._may_see, self._layers.changes):
            named.add((item.citation.title, item.citation.number))
        return {key for title, number in named for key in (title_key(title), number_key(number))}


def _page(citation: Citation) -> str:
    return _("p. %s") % citation.pages[0] if citation.pages else ""


def _title(item: Layered) -> str:
    citation, section = item.citation, item.entry.section
    nameless = ", ".join(filter(None, [section.title if section else "", _page(citation)]))
    return citation.title or citation.number or nameless or item.change.revision.title
