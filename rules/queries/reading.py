"""What pages, search and the API need of a set of rules, whether live or frozen in a packet."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from types import MappingProxyType

from rules.queries.values import BookInfo, RuleInForce, Ruling
from rules.text.contents import Contents, Node
from rules.text.icons import IconInfo


class Reading(ABC):
    """Rules as one viewer may read them. It holds nothing that they may not see."""

    books: Sequence[BookInfo]
    contents: Contents
    # Only a packet has these: when each mod is played, by its slug, and the rulings of the day.
    labels: Mapping[str, str] = MappingProxyType({})
    rulings: Sequence[Ruling] = ()
    takedown_notices: Sequence[str] = ()

    @property
    @abstractmethod
    def changed(self) -> Collection[int]:
        """The keys of the rules that have an active change."""

    @property
    @abstractmethod
    def deleted(self) -> Collection[int]:
        """The keys of the rules that a change deletes. Their sub-rules go with them."""

    @property
    @abstractmethod
    def search_scopes(self) -> tuple[tuple[str, int, int], ...]:
        """Where its rules are indexed: ("edition", id, content counter) or ("version", id, 0)."""

    @property
    def spelling_scopes(self) -> tuple[tuple[str, int, int], ...]:
        """Whose words a misspelling may be corrected to."""
        return self.search_scopes

    @abstractmethod
    def icon(self, name: str) -> IconInfo | None:
        """The icon that `{name}` shows."""

    @abstractmethod
    def cache_key(self, key: int) -> Hashable:
        """Equal for two readings, of any rulesets and viewers, only if this rule reads the same."""

    @abstractmethod
    def rules(self, keys: Iterable[int]) -> list[RuleInForce]:
        """These rules of `contents`, in the order asked, with at most one query."""

    def rule(self, node: Node) -> RuleInForce:
        return self.rules([node.key])[0]

    def is_removed(self, node: Node) -> bool:
        if not self.deleted:
            return False
        return any(each.key in self.deleted for each in (node, *self.contents.ancestors(node)))

    @cached_property
    def above_changes(self) -> set[int]:
        """The keys of the rules that have a changed rule somewhere below them."""
        contents = self.contents
        return {above.key for key in self.changed for above in contents.ancestors(contents[key])}

    def changed_rules(self) -> list[RuleInForce]:
        """Every rule with an active change, in page order."""
        return self.rules([node.key for node in self.contents.walk() if node.key in self.changed])

    def book(self, code: str) -> BookInfo | None:
        return next((book for book in self.books if book.code == code), None)
