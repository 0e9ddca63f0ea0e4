"""The one query that feeds the resolver. Every page, search and packet starts here."""

from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property

from rules.access import Viewer
from rules.models import Game
from rules.queries.choices import Choices
from rules.queries.editions import edition_index, printed_texts
from rules.queries.icons import icons_by_name
from rules.queries.landing import Landed, in_play
from rules.queries.layout import lay_out
from rules.queries.reading import Reading
from rules.queries.values import ChangeInForce, Governor, RuleInForce
from rules.text.cache import MEGABYTE, BoundedCache
from rules.text.contents import Node, Source
from rules.text.diff import BlockDiff, diff_texts
from rules.text.icons import IconInfo
from rules.text.placement import ActiveChange
from rules.text.resolution import Resolution
from rules.text.resolver import resolve
from rules.text.rulesets import Ruleset

_CACHE = BoundedCache[RuleInForce](6 * MEGABYTE, lambda rule: rule.weight)
_REMOVERS = BoundedCache[int | None](MEGABYTE, lambda _key: 0)


def rules_in_force(viewer: Viewer, game: Game, ruleset: Ruleset) -> "LiveReading":
    return LiveReading(Choices(viewer, game, ruleset))


class LiveReading(Reading):
    """A game as it stands now. Rules are resolved only when asked for."""

    def __init__(self, choices: Choices) -> None:
        self.choices = choices
        self.game = choices.game
        self.books = choices.books
        self.takedown_notices = choices.takedown_notices()
        self._editions = tuple(book.edition_id for book in self.books if book.edition_id)
        self._scope = (self.game.pk, self.game.content_counter, self._editions)
        self._active: dict[int, list[Landed]] = {}
        active = in_play([c for slug in choices.board.on for c in choices.entries[slug].changes])
        for landed in active:
            self._active.setdefault(landed.key, []).append(landed)
        indexes = {
            book.code: edition_index(self.game, book) for book in self.books if book.edition_id
        }
        self.contents = lay_out(self._scope, self.books, indexes, active)

    @property
    def changed(self) -> Collection[int]:
        return self._active.keys()

    @property
    def deleted(self) -> Collection[int]:
        return self._deletions.keys()

    @property
    def search_scopes(self) -> tuple[tuple[str, int, int], ...]:
        return tuple(("edition", pk, self.game.content_counter) for pk in self._editions)

    def icon(self, name: str) -> IconInfo | None:
        return icons_by_name(self.game).get(name)

    def cache_key(self, key: int) -> Hashable:
        remover = self._remover(self.contents[key]) if self._deletes_sub_rules else None
        governors = tuple(map(self._signature, self._governors(key))) if self._has_needs else ()
        return self._scope, self._signature(key), remover and remover.change.key, governors

    def rules(self, keys: Iterable[int]) -> list[RuleInForce]:
        keys = list(keys)
        found = _CACHE.get_many({key: self.cache_key(key) for key in keys}, self._build)
        return [found[key] for key in keys]

    def landed_on(self, key: int) -> list[Landed]:
        """A rule's active changes, in layer order."""
        return self._active.get(key, [])

    def _signature(self, key: int) -> Hashable:
        changes = self._active.get(key, ())
        return self.contents[key], tuple(
            [(each.change.key, self._blocked(each)) for each in changes]
        )

    def _blocked(self, landed: Landed) -> str:
        block = self.choices.board.blocks.get(landed.entry.slug)
        return self.choices.explain(block) if block else ""

    def _build(self, keys: list[int]) -> Iterator[tuple[int, RuleInForce]]:
        nodes = [self.contents[key] for key in keys]
        printed = [node.key for node in nodes if node.source is Source.PRINTED]
        texts = printed_texts(self._editions, printed)
        for node in nodes:
            yield node.key, self._rule(node, texts.get(node.key))

    def _rule(self, node: Node, printed: str | None) -> RuleInForce:
        remover = self._remover(node)
        resolution = self._resolve(node.key, printed, remover.change if remover else None)
        outcomes = zip(self._active.get(node.key, ()), resolution.outcomes, strict=True)
        is_new = node.source is Source.ADDED
        return RuleInForce(
            node=node,
            resolution=resolution,
            changes=tuple(
                ChangeInForce(
                    landed.entry,
                    landed.citation,
                    landed.change.instruction,
                    outcome,
                    landed.as_written,
                )
                for landed, outcome in outcomes
            ),
            diff=_diff(resolution.official, resolution.text, is_new=is_new),
            errata_diff=_diff(resolution.printed, resolution.official, is_new=is_new),
            governors=tuple(
                Governor(self.contents[key].slug, self.contents[key].name, text)
                for key in self._governors(node.key)
                if (text := self._resolve(key, None).text)
            ),
        )

    def _resolve(
        self, key: int, printed: str | None, removed_by: ActiveChange | None = None
    ) -> Resolution:
        landed = self._active.get(key, ())
        changes = [replace(each.change, blocked=self._blocked(each)) for each in landed]
        named = any(each.citation.title or each.citation.number for each in landed)
        return resolve(printed, changes, named=named, removed_by=removed_by)

    def _governors(self, key: int) -> list[int]:
        """The new rules that this rule's entries require."""
        entries, on = self.choices.entries, self.choices.board.on
        required = (
            entries[slug]
            for landed in self._active.get(key, ())
            for slug in entries[landed.entry.slug].switch.requires
            if slug in on
        )
        changes = (landed for entry in required for landed in entry.changes)
        keys = (landed.key for landed in changes if landed.change.instruction.adds_rule)
        return [each for each in dict.fromkeys(keys) if each != key and each in self._active]

    def _remover(self, node: Node) -> Landed | None:
        """The change that deletes a rule above this one."""
        above = (self._deletions.get(each.key) for each in self.contents.ancestors(node))
        return next(filter(None, above), None)

    # A search asks for every changed rule's cache key, and most rulesets have neither of these.
    @cached_property
    def _deletes_sub_rules(self) -> bool:
        deleted = filter(None, map(self.contents.get, self._deletions))
        return any(map(self.contents.child_keys, deleted))

    @cached_property
    def _has_needs(self) -> bool:
        return any(entry.requires for entry in self.choices.board.entries)

    @cached_property
    def _deletions(self) -> Mapping[int, Landed]:
        keys = {
            key: (self._scope, self._signature(key))
            for key, changes in self._active.items()
            for landed in changes
            if landed.change.instruction.deletes_rule
        }
        removers = _REMOVERS.get_many(keys, self._find_removers)
        return {
            key: landed
            for key, remover in removers.items()
            for landed in self._active[key]
            if landed.change.key == remover
        }

    def _find_removers(self, keys: list[int]) -> Iterator[tuple[int, int | None]]:
        texts = printed_texts(self._editions, keys)
        return ((key, self._resolve(key, texts.get(key)).removed_by) for key in keys)


def _diff(old: str | None, new: str | None, *, is_new: bool) -> tuple[BlockDiff, ...]:
    """A new rule is set against nothing; any other text that we lack is unknown."""
    old = old or ("" if is_new else old)
    return () if old is None or new is None or old == new else diff_texts(old, new)
