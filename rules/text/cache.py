"""Caches that are bounded by memory, since one value may be a thousand times another's size."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

_Value = TypeVar("_Value")
_Id = TypeVar("_Id", bound=Hashable)

# An entry's bookkeeping, and a key of a few tuples.
_ENTRY_BYTES = 600
MEGABYTE = 1024 * 1024

_lock = threading.Lock()


@dataclass(eq=False, slots=True)
class _Entry(Generic[_Value]):
    """`home` is where its cache finds it, and `rooms` are those that it takes space in."""

    key: Hashable
    value: _Value
    size: int
    home: dict[Hashable, "_Entry[_Value]"]
    rooms: tuple["Room", ...]

    def drop(self) -> None:
        del self.home[self.key]
        for room in self.rooms:
            del room.entries[self]
            room.size -= self.size


class Room:
    """So many bytes, and the entries that fill them, from the least recently used."""

    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.size = 0
        self.entries: OrderedDict[_Entry[Any], None] = OrderedDict()

    def admit(self, entry: _Entry[Any]) -> None:
        while self.entries and self.size + entry.size > self.capacity:
            next(iter(self.entries)).drop()
        self.entries[entry] = None
        self.size += entry.size


# All of a process's caches compete for this, so their capacities needn't add up to anything.
WORKER = Room(20 * MEGABYTE)


class BoundedCache(Generic[_Value]):
    """Keeps the most recently used values, within `capacity` and its share of `shared`.

    `weigh` estimates a value's bytes. One that is over capacity stays, and counts as just filling
    it: a very large book is the last thing that we want to load again for each request.
    Safe to share between threads.
    """

    def __init__(
        self, capacity: int, weigh: Callable[[_Value], int], shared: Room = WORKER
    ) -> None:
        self._own = Room(capacity)
        self._rooms = (self._own, shared)
        self._weigh = weigh
        self._entries: dict[Hashable, _Entry[_Value]] = {}

    @property
    def size(self) -> int:
        return self._own.size

    def get(self, key: Hashable, build: Callable[[], _Value]) -> _Value:
        if entry := self._find(key):
            return entry.value
        value = build()
        self._keep(key, value)
        return value

    def held(self, key: Hashable) -> _Value | None:
        return entry.value if (entry := self._find(key)) else None

    def get_many(
        self,
        keys: Mapping[_Id, Hashable],
        build: Callable[[list[_Id]], Iterable[tuple[_Id, _Value]]],
    ) -> dict[_Id, _Value]:
        """The value for each id's key. Those not held are built together, so in one query."""
        found = {id_: entry.value for id_, key in keys.items() if (entry := self._find(key))}
        if missing := [id_ for id_ in keys if id_ not in found]:
            for id_, value in build(missing):
                found[id_] = value
                self._keep(keys[id_], value)
        return found

    def clear(self) -> None:
        with _lock:
            for entry in list(self._own.entries):
                entry.drop()

    def _find(self, key: Hashable) -> _Entry[_Value] | None:
        with _lock:
            if entry := self._entries.get(key):
                for room in self._rooms:
                    room.entries.move_to_end(entry)
            return entry

    def _keep(self, key: Hashable, value: _Value) -> None:
        size = min(_ENTRY_BYTES + self._weigh(value), self._own.capacity)
        entry = _Entry(key, value, size, self._entries, self._rooms)
        with _lock:
            if self._entries.setdefault(key, entry) is entry:
                for room in self._rooms:
                    room.admit(entry)
