"""What ranking and spelling ask of the rules that they search."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Protocol

from rules.text.contents import Contents
from rules.text.search.documents import Document
from rules.text.search.query import Probe

# For each rule that a probe finds, by its key, the highest level at which it does.
Found = dict[int, int]


class Library(Protocol):
    """One reader's rules in force. No answer depends on anything else."""

    contents: Contents

    def find(self, probes: Collection[Probe]) -> Mapping[Probe, Found]: ...

    def documents(self, keys: Iterable[int]) -> Mapping[int, Document]: ...

    def vocabularies(self) -> Sequence[Sequence[str]]:
        """Sorted lists that have every word in force, and perhaps some that no longer are."""
