"""A cache that is bounded by memory, since one block may be a thousand times another's size."""

import sys
import threading
from collections import OrderedDict
from collections.abc import Callable

from rules.text.markup.writing import Template

Key = tuple[str | bytes, ...]

_ENTRY_BYTES = 400
_LARGEST_SHARE = 8


class TemplateCache:
    """Keeps the most recently used templates. Safe to share between threads."""

    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.size = 0
        self._entries: OrderedDict[Key, tuple[Template, int]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Key, build: Callable[[], Template]) -> Template:
        with self._lock:
            if entry := self._entries.get(key):
                self._entries.move_to_end(key)
                return entry[0]
        template = build()
        size = _ENTRY_BYTES + sum(map(sys.getsizeof, key)) + template.size()
        with self._lock:
            if key not in self._entries and size * _LARGEST_SHARE <= self.capacity:
                self._entries[key] = template, size
                self.size += size
            while self.size > self.capacity:
                _, (_, freed) = self._entries.popitem(last=False)
                self.size -= freed
        return template
