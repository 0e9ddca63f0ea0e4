"""Reading a published version. It consults nothing but what the version stored."""

from collections.abc import Collection, Hashable, Iterable, Iterator
from dataclasses import dataclass

from rules.models import PacketVersion, VersionRule
from rules.publishing.snapshots import Snapshot, load_rule, load_snapshot
from rules.queries.reading import Reading
from rules.queries.values import RuleInForce
from rules.text.cache import MEGABYTE, BoundedCache
from rules.text.contents import Contents, Index
from rules.text.icons import IconInfo

# Past this many, reading all of a version's rules beats naming each, and fits any database.
_MOST_KEYS_NAMED = 10_000


@dataclass(frozen=True, slots=True)
class _Opened:
    snapshot: Snapshot
    contents: Contents
    changed: frozenset[int]
    deleted: frozenset[int]

    @property
    def weight(self) -> int:
        return 5000 + len(self.snapshot.description) + 700 * len(self.snapshot.outline)


_VERSIONS = BoundedCache[_Opened](16 * MEGABYTE, lambda opened: opened.weight)
_RULES = BoundedCache[RuleInForce](12 * MEGABYTE, lambda rule: rule.weight)


class FrozenReading(Reading):
    """Takes a version that the viewer may see, as `find_version` gives."""

    def __init__(self, version: PacketVersion) -> None:
        self.version = version
        self.version_id = version.pk
        # An id can come round again after a rollback or a restore; with its moment, it can't.
        self._identity = ("version", version.pk, version.packet.code, version.published_at)
        self._opened = _VERSIONS.get(self._identity, self._open)
        self.snapshot = self._opened.snapshot
        self.books = self.snapshot.books
        self.labels = self.snapshot.labels
        self.rulings = self.snapshot.rulings
        self.contents = self._opened.contents

    @property
    def changed(self) -> Collection[int]:
        return self._opened.changed

    @property
    def deleted(self) -> Collection[int]:
        return self._opened.deleted

    @property
    def search_scopes(self) -> tuple[tuple[str, int, int], ...]:
        return (("version", self.version_id, 0),)

    def icon(self, name: str) -> IconInfo | None:
        return self.snapshot.icons.get(name)

    def cache_key(self, key: int) -> Hashable:
        return self._identity, key

    def rules(self, keys: Iterable[int]) -> list[RuleInForce]:
        keys = list(keys)
        found = _RULES.get_many({key: self.cache_key(key) for key in keys}, self._load)
        return [found[key] for key in keys]

    def _open(self) -> _Opened:
        snapshot = load_snapshot(self.version.snapshot, self.version.snapshot_format)
        contents = Contents(snapshot.parts, [Index(snapshot.outline)])
        return _Opened(snapshot, contents, frozenset(snapshot.changed), frozenset(snapshot.deleted))

    def _load(self, keys: list[int]) -> Iterator[tuple[int, RuleInForce]]:
        rows = VersionRule.objects.filter(version=self.version_id)
        if len(keys) <= _MOST_KEYS_NAMED:
            rows = rows.filter(key__in=keys)
        for key, stored in rows.values_list("key", "frozen__content"):
            yield key, load_rule(self.contents[key], stored)
