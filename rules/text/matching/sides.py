"""One edition, laid out for matching. A rule is known by its place in reading order."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from typing import TypeVar

from rules.text.citing.catalogue import Candidate
from rules.text.citing.names import exact_key, number_key
from rules.text.grouping import grouped
from rules.text.matching.terms import Vocabulary
from rules.text.structure.gaps import has_gaps

# The parent of the top rules, which both editions share.
BOOK = -1

_Key = TypeVar("_Key", bound=Hashable)


class Side:
    def __init__(self, rules: Sequence[Candidate], vocabulary: Vocabulary) -> None:
        self.size = len(rules)
        places = {rule.key: at for at, rule in enumerate(rules)}
        self.parents = [BOOK if r.parent is None else places.get(r.parent, BOOK) for r in rules]
        self.children = _places(self.parents)
        self.titles = [exact_key(rule.title) for rule in rules]
        self.numbers = [number_key(rule.number) for rule in rules]
        self.by_title, self.by_number = _places(self.titles), _places(self.numbers)
        texts = [vocabulary.read(rule.text) for rule in rules]
        self.words, self.terms = [words for words, _ in texts], [terms for _, terms in texts]
        self.by_words = _places(self.words)
        self.is_copied = [len(self.by_words[words]) > 1 for words in self.words]
        self.is_partial = [has_gaps(rule.text) for rule in rules]
        self._sibling_titles = Counter(zip(self.parents, self.titles, strict=True))

    def namesakes(self, at: int, *, among_siblings: bool) -> int:
        """How many rules have this one's title, itself included."""
        if among_siblings:
            return self._sibling_titles[self.parents[at], self.titles[at]]
        return len(self.by_title[self.titles[at]])


def _places(keys: Iterable[_Key]) -> dict[_Key, list[int]]:
    """The places at which each key stands."""
    return grouped((key, at) for at, key in enumerate(keys))
