"""Which `Rule` a citation means, judged only by what its sheet's readers may all see."""

import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet

from rules import access
from rules.actions.binding.layers import UNUSABLE
from rules.actions.binding.shelf import Shelf
from rules.importing.drafts import DraftChange
from rules.models import Book, Change, ErrataEntry, Rule
from rules.queries.wordings import draft_change, draft_wording
from rules.text.binding.binder import bind
from rules.text.changes import Action, Citation, Instruction, Step, Unit
from rules.text.citing.finder import NotFound
from rules.text.citing.names import exact_key, number_key, split_qualifier, title_key
from rules.text.citing.slugs import SlugPool, slugify
from rules.text.entries import Status
from rules.text.placement import Placement

_WORDY = re.compile(r"[^\W\d]{3}")


def is_named(citation: Citation) -> bool:
    return bool(citation.title or citation.number)


def _suffix(entry: ErrataEntry) -> str:
    """What keeps a hidden entry's rules from taking slugs that public ones may want."""
    return f"--{(entry.sheet.group or entry.sheet).slug}" if entry.is_hidden else ""


def cited_as(citation: Citation, section: str = "") -> str:
    """What citations of one rule share. “Ram (2)” is “Ram (X)”, but “Ward (Fire)” is no other."""
    if citation.title:
        qualifier = split_qualifier(citation.title)[1]
        kind = f"({exact_key(qualifier)})" if _WORDY.search(qualifier) else ""
        return f"title:{title_key(citation.title)}{kind}"
    if citation.number:
        return f"number:{number_key(citation.number)}"
    return f"page:{','.join(map(str, citation.pages))}:{exact_key(section)}"


@dataclass(frozen=True, slots=True)
class _Addition:
    rule: Rule
    entry: ErrataEntry
    change: DraftChange

    @property
    def pages(self) -> set[int]:
        place = self.change.place
        return {*self.change.citation.pages, *(place.rule.pages if place else ())}


class Targets:
    """Finds the rules that citations name, and makes those that aren't there yet."""

    def __init__(self, shelf: Shelf) -> None:
        self._shelf, self._game = shelf, shelf.game

    def rule_for(self, citation: Citation, entry: ErrataEntry, needed: Collection[int]) -> Rule:
        """`needed` holds the ids of the entries that `entry` requires."""
        section = entry.section.title if entry.section else ""
        return (
            self.added(citation, entry, needed)
            or self._printed(citation)
            or self._cited(citation, section)
            or self._cite(citation, section, _suffix(entry))
        )

    def unprinted(
        self, citation: Citation, entry: ErrataEntry, needed: Collection[int], *, but: Rule
    ) -> Rule | None:
        """The added or cited rule of this name, where no public edition has the say."""
        if rule := self.added(citation, entry, needed, but):
            return rule
        if self._shelf.defaults_for(citation):
            return None
        return self._cited(citation, "") or self._cited(citation, "", _suffix(entry))

    def added(
        self,
        citation: Citation,
        entry: ErrataEntry,
        needed: Collection[int],
        but: Rule | None = None,
    ) -> Rule | None:
        additions = [
            addition
            for addition in self._additions.get(cited_as(citation), [])
            if addition.rule != but and is_named(citation) and self._fits(addition, citation, entry)
        ]
        near = (
            [a for a in additions if a.entry.pk == entry.pk]
            or [a for a in additions if a.entry.pk in needed]
            or [a for a in additions if a.entry.sheet_id == entry.sheet_id]
            or [a for a in additions if a.entry.sheet.is_official]
        )
        if near:
            return min(reversed(near), key=lambda a: a.entry.mod_id != entry.mod_id).rule
        return additions[0].rule if len(additions) == 1 and not self.is_printed(citation) else None

    def _fits(self, addition: _Addition, citation: Citation, entry: ErrataEntry) -> bool:
        adder = addition.entry
        if adder.is_hidden and not (adder.sheet_id == entry.sheet_id and entry.is_hidden):
            return False
        books = {self._shelf.book_named(c.book) for c in (citation, addition.change.citation)}
        books.discard(None)
        if len(books) > 1:
            return False
        if not citation.pages or addition.pages.intersection(citation.pages):
            return True
        # A page points into the book, unless the book is here and has no such rule.
        return bool(self._shelf.defaults_for(citation)) and not self.is_printed(citation)

    def is_printed(self, citation: Citation) -> bool:
        editions = self._shelf.defaults_for(citation)
        return any(self._shelf.text_of(edition).has(citation) for edition in editions)

    def is_subentry(self, citation: Citation) -> bool:
        """Whether the book has this name only as a sub-entry of some rule."""
        editions = self._shelf.defaults_for(citation)
        found = [self._shelf.text_of(edition).find(citation) for edition in editions]
        return any(isinstance(miss, NotFound) and miss.is_subentry for miss in found)

    def has_label(self, citation: Citation, label: str) -> bool:
        """Whether the printed rule gives a value under this name."""
        probe = Instruction(Action.REPLACE, (Step(Unit.CELL, name=label),), "?")
        for text in map(self._shelf.text_of, self._shelf.defaults_for(citation)):
            key = text.find(citation, probe)
            if isinstance(key, int) and isinstance(bind(probe, text.rules[key].text), Placement):
                return True
        return False

    def is_cited(self, citation: Citation, entry: ErrataEntry) -> bool:
        """Whether another sheet, in public, changes a rule of this name."""
        rule = self._cited(citation, "")
        changes = self._live_changes().filter(rule=rule, revision__entry__sheet__is_private=False)
        changes = changes.exclude(revision__entry__status=Status.DRAFT)
        return bool(rule) and changes.exclude(revision__entry__sheet=entry.sheet).exists()

    def new_rule(self, citation: Citation, entry: ErrataEntry, earlier: Rule | None) -> Rule:
        """`earlier` is the rule that the entry added for this before, which it keeps."""
        name = slugify(citation.title) or slugify(citation.number) or "rule"
        choices = [name, f"{entry.sheet.slug}-{name}"]
        if earlier:
            is_revealed = earlier.has_private_slug and not entry.is_hidden
            return self._reveal(earlier, choices) if is_revealed else earlier
        slug = self._slugs.claim(choices, _suffix(entry))
        return self._game.rules.create(slug=slug, added_by=entry)

    def note_addition(self, rule: Rule, entry: ErrataEntry, change: DraftChange) -> None:
        """Let citations find a rule whose revision isn't stored yet."""
        _index(self._additions, _Addition(rule, entry, change))

    def forget_additions(self, entry: ErrataEntry) -> None:
        """Put aside what an entry has added so far, as it is about to be reworded."""
        for change in draft_wording(entry.live_revision).changes if entry.live_revision else ():
            for name in _names(change.citation):
                kept = [a for a in self._additions.get(name, []) if a.entry != entry]
                self._additions[name] = kept

    def _printed(self, citation: Citation) -> Rule | None:
        editions = self._shelf.defaults_for(citation) if is_named(citation) else []
        found = [self._shelf.text_of(edition).find(citation) for edition in editions]
        keys = [key for key in found if isinstance(key, int)]
        return Rule.objects.get(pk=keys[0]) if len(keys) == 1 else None

    def _cited(self, citation: Citation, section: str, suffix: str = "") -> Rule | None:
        """In a game of one book, naming that book makes no difference."""
        book = self._shelf.book_named(citation.book)
        rules = self._cited_rules[cited_as(citation, section)]
        rules = [r for r in rules if r.slug.partition("--")[2] == suffix.removeprefix("--")]
        exact = [rule for rule in rules if rule.book_id == (book.pk if book else None)]
        return next(iter(exact or (rules if len(self._shelf.books) == 1 else [])), None)

    def _cite(self, citation: Citation, section: str, suffix: str) -> Rule:
        """The rule for a citation that no public one has been like."""
        book, key = self._shelf.book_named(citation.book), cited_as(citation, section)
        choices = _slug_choices(citation, section, book)
        if suffix and (own := self._cited(citation, section, suffix)):
            return own
        # Hidden changes to this rule must meet the public ones, so they share its row.
        hidden = (r for r in self._cited_rules[key] if r.has_private_slug and r.book == book)
        if not suffix and (first := next(hidden, None)):
            return self._reveal(first, choices)
        slug = self._slugs.claim(choices, suffix)
        rule = self._game.rules.create(slug=slug, book=book, cited_as=key)
        self._cited_rules[key].append(rule)
        return rule

    def _reveal(self, rule: Rule, choices: list[str]) -> Rule:
        """Give a rule a plain slug. Its private one stays taken, and redirects."""
        former, rule.slug = rule.slug, self._slugs.claim(choices)
        rule.save(update_fields=["slug"])
        self._game.rules.create(slug=former, merged_into=rule)
        return rule

    def _live_changes(self) -> QuerySet[Change]:
        kept = ErrataEntry.objects.filter(access.KEPT_ENTRIES, sheet__game=self._game)
        changes = Change.objects.filter(revision__live_in__in=kept)
        return changes.exclude(revision__entry__status__in=UNUSABLE)

    @cached_property
    def _slugs(self) -> SlugPool:
        return SlugPool(self._game.rules.values_list("slug", flat=True))

    @cached_property
    def _cited_rules(self) -> dict[str, list[Rule]]:
        rules = defaultdict(list)
        for rule in self._game.rules.exclude(cited_as="").order_by("pk"):
            rules[rule.cited_as].append(rule)
        return rules

    @cached_property
    def _additions(self) -> dict[str, list[_Addition]]:
        additions: dict[str, list[_Addition]] = {}
        changes = self._live_changes().filter(instruction__adds="rule").order_by("pk")
        for change in changes.select_related("rule", "revision__entry__sheet"):
            _index(additions, _Addition(change.rule, change.revision.entry, draft_change(change)))
        return additions


def _names(citation: Citation) -> set[str]:
    return {cited_as(citation), cited_as(Citation(number=citation.number))}


def _index(additions: dict[str, list[_Addition]], addition: _Addition) -> None:
    for name in _names(addition.change.citation):
        additions.setdefault(name, []).append(addition)


def _slug_choices(citation: Citation, section: str, book: Book | None) -> list[str]:
    page = f"{'p' if section else 'page'}-{citation.pages[0]}" if citation.pages else ""
    nameless = "-".join(filter(None, [slugify(section), page])) or "general"
    name = slugify(citation.title) or slugify(citation.number) or nameless
    qualifiers = [*citation.path[-1:], book.code if book else ""]
    return [name, *(f"{prefix}-{name}" for prefix in map(slugify, qualifiers) if prefix)]
