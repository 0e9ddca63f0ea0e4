"""Changes of one sheet that touch the same text, as far as their addresses alone show."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator

from rules.importing.drafts import Doubt
from rules.importing.sheets.outlining.holders import Holder
from rules.importing.sheets.outlining.texts import lines_of
from rules.text.changes import Instruction
from rules.text.cited_clashes import cited_clash

OVERLAP = "Another change of this sheet touches the same text. Check which should hold."
# Comparing with the latest few keeps a sheet that cites one rule over and over cheap.
_REMEMBERED = 20


def overlap_doubts(entries: Iterable[Holder]) -> Iterator[Doubt]:
    """Marked entries say what they require and exclude, and mods are meant as alternatives."""
    seen: dict[object, deque[Instruction]] = defaultdict(lambda: deque(maxlen=_REMEMBERED))
    for entry in entries:
        if entry.marked or entry.mod:
            continue
        overlaps = False
        for change in entry.changes:
            citation, instruction = change.citation, change.instruction
            earlier = seen[citation, None if citation.title or citation.number else id(entry)]
            overlaps |= any(_overlap(instruction, other) for other in earlier)
            earlier.append(instruction)
        if overlaps:
            yield Doubt(OVERLAP, lines_of(entry.chunks))


def _overlap(one: Instruction, other: Instruction) -> bool:
    quote_different_words = one.old and other.old and one.old != other.old
    return one != other and not quote_different_words and cited_clash(one, other)
