"""A cache that is bounded by memory, since one value may be a thousand times another's size."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Generic, TypeVar

_Value = TypeVar("_Value")
_Id = TypeVar("_Id", bound=Hashable)

_ENTRY_BYTES = 400
MEGABYTE = 1024 * 1024


class BoundedCache(Generic[_Value]):
    """Keeps the most recently used values. Safe to share between threads.

    `weigh` estimates a value's bytes. The newest value stays even if it alone is over capacity:
    a very large book is the last thing that we want to load again for each request.
    """

    def __init__(self, capacity: int, weigh: Callable[[_Value], int]) -> None:
        self.capacity = capacity
        self.size = 0
        self._weigh = weigh
        self._entries: OrderedDict[Hashable, tuple[_Value, int]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable, build: Callable[[], _Value]) -> _Value:
        if entry := self._find(key):
            return entry[0]
        value = build()
        self._keep(key, value)
        return value

    def held(self, key: Hashable) -> _Value | None:
        return entry[0] if (entry := self._find(key)) else None

    def get_many(
        self,
        keys: Mapping[_Id, Hashable],
        build: Callable[[list[_Id]], Iterable[tuple[_Id, _Value]]],
    ) -> dict[_Id, _Value]:
        """The value for each id's key. Those not held are built together, so in one query."""
        found = {id_: entry[0] for id_, key in keys.items() if (entry := self._find(key))}
        if missing := [id_ for id_ in keys if id_ not in found]:
            for id_, value in build(missing):
                found[id_] = value
                self._keep(keys[id_], value)
        return found

    def clear(self) -> None:
        with self._lock:
            self._entries.clear()
            self.size = 0

    def _find(self, key: Hashable) -> tuple[_Value, int] | None:
        with self._lock:
            if entry := self._entries.get(key):
                self._entries.move_to_end(key)
            return entry

    def _keep(self, key: Hashable, value: _Value) -> None:
        size = _ENTRY_BYTES + self._weigh(value)
        with self._lock:
            if key not in self._entries:
                self._entries[key] = value, size
                self.size += size
            while self.size > self.capacity and len(self._entries) > 1:
                _, (_, freed) = self._entries.popitem(last=False)
                self.size -= freed
