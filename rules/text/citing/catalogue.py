"""A book's rules, indexed by every way in which people cite them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from rules.text.citing.names import fold_words, number_key, title_key
from rules.text.citing.near_titles import Titles
from rules.text.grouping import grouped
from rules.text.structure.outline import LABEL
from rules.text.structure.plain import plain_text

_RUN_IN_NAME = re.compile(rf"^(?:> )? *+(?:- |\d++\. )?{LABEL.pattern}(?=.)", re.MULTILINE)
_CAPTION = re.compile(r"^(?:Table: )?([^|\n]{1,80})\n\n\|", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Candidate:
    """A rule of one edition. `parent` is another candidate's key."""

    key: int
    title: str
    number: str
    pages: tuple[int, ...]
    parent: int | None
    text: str


Index = dict[str, list[Candidate]]


class Catalogue:
    """Each index is built when first needed, and lists rules in the book's order."""

    def __init__(self, rules: Sequence[Candidate]) -> None:
        self._rules = {rule.key: rule for rule in rules}
        keys = {title: title_key(title) for title in {rule.title for rule in rules}}
        self._title_keys = {rule.key: keys[rule.title] for rule in rules}
        self._children: dict[int | None, list[Candidate]] = defaultdict(list)
        for rule in rules:
            self._children[rule.parent].append(rule)
        self._by_ancestor: dict[str, Index] = {}
        self._words: dict[int, str] = {}

    def numbered(self, number: str) -> list[Candidate]:
        return self._by_number.get(number_key(number), [])

    def titled(self, title: str) -> list[Candidate]:
        return self._by_title.get(title_key(title), [])

    def titled_under(self, title: str, ancestor: str) -> list[Candidate]:
        key = title_key(title)
        if key not in self._by_ancestor:
            self._by_ancestor[key] = grouped(
                (name, rule) for rule in self.titled(title) for name in self.names_above(rule)
            )
        return self._by_ancestor[key].get(title_key(ancestor), [])

    def subtitled(self, title: str) -> list[Candidate]:
        """Rules that have this title after a label, as in "Step 2: Deploy"."""
        return self._by_subtitle.get(title_key(title), [])

    def similar(self, title: str) -> list[Candidate]:
        return [rule for near in self._spellings.near(title) for rule in self.titled(near)]

    def on_page(self, page: int) -> list[Candidate]:
        return self._by_page.get(str(page), [])

    def with_subentry(self, name: str) -> list[Candidate]:
        return self._by_subentry.get(title_key(name), [])

    def with_table(self, caption: str) -> list[Candidate]:
        return self._by_caption.get(title_key(caption), [])

    def ancestors(self, rule: Candidate) -> Iterator[Candidate]:
        """Nearest first."""
        while rule.parent is not None and rule.parent in self._rules:
            rule = self._rules[rule.parent]
            yield rule

    def descendants(self, rule: Candidate) -> Iterator[Candidate]:
        for child in self._children.get(rule.key, []):
            yield child
            yield from self.descendants(child)

    def name(self, rule: Candidate) -> str:
        return self._title_keys[rule.key]

    def names_above(self, rule: Candidate) -> set[str]:
        return {self.name(ancestor) for ancestor in self.ancestors(rule)}

    def twins(self, rule: Candidate) -> list[Candidate]:
        """The headings of the same title directly outside and inside this one."""
        near = [*islice(self.ancestors(rule), 1), *self._children.get(rule.key, [])]
        return [other for other in near if rule.title and self.name(other) == self.name(rule)]

    def words(self, rule: Candidate) -> str:
        """A rule's folded words, with a space on both sides of each."""
        if rule.key not in self._words:
            self._words[rule.key] = f" {' '.join(fold_words(plain_text(rule.text)))} "
        return self._words[rule.key]

    @cached_property
    def _by_number(self) -> Index:
        return grouped((number_key(r.number), r) for r in self._rules.values() if r.number)

    @cached_property
    def _by_title(self) -> Index:
        return grouped((self.name(r), r) for r in self._rules.values() if r.title)

    @cached_property
    def _spellings(self) -> Titles:
        return Titles(rules[0].title for rules in self._by_title.values())

    @cached_property
    def _by_subtitle(self) -> Index:
        labelled = (rule for rule in self._rules.values() if ": " in rule.title)
        return grouped((title_key(rule.title.partition(": ")[2]), rule) for rule in labelled)

    @cached_property
    def _by_page(self) -> Index:
        return grouped((str(page), rule) for rule in self._rules.values() for page in rule.pages)

    @cached_property
    def _by_subentry(self) -> Index:
        return grouped(
            (key, rule)
            for rule in self._rules.values()
            for key in {title_key(label["name"]) for label in _RUN_IN_NAME.finditer(rule.text)}
        )

    @cached_property
    def _by_caption(self) -> Index:
        return grouped(
            (key, rule)
            for rule in self._rules.values()
            for key in {title_key(caption) for caption in _CAPTION.findall(rule.text)}
        )
