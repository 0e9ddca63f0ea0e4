"""Reading a published version. It consults nothing but what the version stored, and takedowns."""

import threading
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping
from copy import copy
from dataclasses import dataclass, field

from django.utils.translation import get_language

from rules.models import PacketVersion, VersionRule
from rules.publishing.snapshots import Snapshot, load_rule, load_snapshot
from rules.publishing.veiling.outline import Veiled
from rules.publishing.veiling.veil import Veil
from rules.queries.reading import Reading
from rules.queries.takedowns.current import all_downs, downs
from rules.queries.values import RuleInForce
from rules.text.cache import MEGABYTE, BoundedCache
from rules.text.contents import Contents, Index
from rules.text.icons import IconInfo

# Past this many, reading all of a version's rules beats naming each, and fits any database.
_MOST_KEYS_NAMED = 10_000


@dataclass(frozen=True, slots=True)
class _Opened:
    """`veiled` holds the changed rules, where a takedown may have altered them."""

    snapshot: Snapshot
    contents: Contents
    changed: frozenset[int]
    deleted: frozenset[int]
    veiled: Mapping[int, RuleInForce] = field(default_factory=dict)

    @classmethod
    def of(cls, snapshot: Snapshot, veiled: Mapping[int, RuleInForce]) -> "_Opened":
        contents = Contents(snapshot.parts, [Index(snapshot.outline)])
        changed, deleted = frozenset(snapshot.changed), frozenset(snapshot.deleted)
        return cls(snapshot, contents, changed, deleted, veiled)

    @property
    def weight(self) -> int:
        rules = sum(rule.weight for rule in self.veiled.values())
        return 5000 + len(self.snapshot.description) + 700 * len(self.snapshot.outline) + rules


_VERSIONS = BoundedCache[_Opened](8 * MEGABYTE, lambda opened: opened.weight)
_RULES = BoundedCache[RuleInForce](6 * MEGABYTE, lambda rule: rule.weight)
_VEILS = BoundedCache[Veil](2 * MEGABYTE, lambda _veil: 2000)
_opening = threading.Lock()


class FrozenReading(Reading):
    """Takes a version that the viewer may see, as `find_version` gives.

    It lacks whatever is taken down. `published` doesn't, and nor does a reading `as_published`:
    they are for making other stored things from, and never for showing.
    """

    def __init__(self, version: PacketVersion, *, as_published: bool = False) -> None:
        self.version = version
        self.version_id = version.pk
        # An id can come round again after a rollback or a restore; with its moments, it can't.
        # An imported version brings its own, so its packet's is that of the import.
        self._identity: Hashable = (
            "version",
            version.pk,
            version.packet.created_at,
            version.published_at,
        )
        self._opened = _VERSIONS.get(self._identity, self._open)
        self.published = self._opened.snapshot
        self._veil = None if as_published else self._find_veil()
        if veil := self._veil:
            self._identity = (self._identity, veil.marks, get_language())
            self._opened = _VERSIONS.get(self._identity, lambda: self._open_under(veil))
            self.takedown_notices = veil.notices
        self.snapshot = self._opened.snapshot
        self.books = self.snapshot.books
        self.labels = self.snapshot.labels
        self.rulings = self.snapshot.rulings
        self.contents = self._opened.contents

    @property
    def takedown_marks(self) -> tuple[int, ...]:
        """Part of the name of whatever is made from this reading and kept."""
        return self._veil.marks if self._veil else ()

    @property
    def changed(self) -> Collection[int]:
        return self._opened.changed

    @property
    def deleted(self) -> Collection[int]:
        return self._opened.deleted

    @property
    def search_scopes(self) -> tuple[tuple[str, int, int], ...]:
        return (("version", self.version_id, 0),)

    @property
    def spelling_scopes(self) -> tuple[tuple[str, int, int], ...]:
        """The version's own words include those that are down; its standing editions' don't."""
        if not self._veil or not (self._veil.books or self._veil.hides_entries):
            return self.search_scopes
        return tuple(("edition", book.edition_id, 0) for book in self.books if book.edition_id)

    def icon(self, name: str) -> IconInfo | None:
        return self.snapshot.icons.get(name)

    def cache_key(self, key: int) -> Hashable:
        return self._identity, key

    def rules(self, keys: Iterable[int]) -> list[RuleInForce]:
        keys, veiled = list(keys), self._opened.veiled
        wanted = {key: self.cache_key(key) for key in keys if key not in veiled}
        found = _RULES.get_many(wanted, self._load)
        return [veiled.get(key) or found[key] for key in keys]

    def _open(self) -> _Opened:
        # As JSON it is several times its size, so one thread at a time reads it, and onto a copy
        # of the row, which doesn't last as long as the request.
        with _opening:
            snapshot = load_snapshot(copy(self.version).snapshot, self.version.snapshot_format)
        return _Opened.of(snapshot, {})

    def _find_veil(self) -> Veil | None:
        is_found = hasattr(self.version, "takedowns")
        current = downs(self.version.takedowns) if is_found else all_downs()  # type: ignore[attr-defined]
        if not current:
            return None
        key = (self._identity, sum(down.mark for down in current), get_language())
        veil = _VEILS.get(key, lambda: Veil(self.version_id, self.published, current))
        return veil if veil.marks else None

    def _open_under(self, veil: Veil) -> _Opened:
        snapshot = self.published
        if veil.pictures:
            stored = veil.without_pictures(self.version.snapshot)
            snapshot = load_snapshot(stored, self.version.snapshot_format)
        veiled = Veiled(snapshot, dict(self._load(list(snapshot.changed))), veil)
        return _Opened.of(veiled.snapshot, veiled.changed)

    def _load(self, keys: list[int]) -> Iterator[tuple[int, RuleInForce]]:
        rows = VersionRule.objects.filter(version=self.version_id)
        if len(keys) <= _MOST_KEYS_NAMED:
            rows = rows.filter(key__in=keys)
        for key, stored in rows.values_list("key", "frozen__content"):
            if node := self._opened.contents.get(key):
                shown = self._veil.without_pictures(stored) if self._veil else stored
                yield key, load_rule(node, shown)
