"""A resolution's spans, regrouped by block."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from rules.text.resolution import Span
from rules.text.structure.blocks import Block, split_blocks

_WORDING = re.compile(r"^[> ]*+\d+\. |<br>|(\w)", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class TracedBlock:
    """`changed` has a byte for each character, 1 where it is to be marked, or is empty."""

    text: str
    origins: tuple[int, ...] = ()
    whole: bool = False
    changed: bytes = b""


def trace_blocks(spans: Sequence[Span]) -> Iterator[TracedBlock]:
    text = "".join(span.text for span in spans)
    blocks = split_blocks(text)
    starts = [block.start for block in blocks]
    ends = [block.end for block in blocks]
    origins: list[dict[int, None]] = [{} for _ in blocks]
    deleted_before: list[dict[int, None]] = [{} for _ in range(len(blocks) + 1)]
    offsets = accumulate((len(span.text) for span in spans), initial=0)
    for span, start in zip(spans, offsets, strict=False):
        if span.origin is None:
            continue
        touched = range(bisect_right(ends, start), bisect_left(starts, start + len(span.text)))
        # A deletion at a block's edge may have been a whole block, so it stands by itself
        # rather than be blamed on a neighbour that it may never have touched.
        if not span.text and not touched:
            deleted_before[touched.start][span.origin] = None
        for index in touched:
            origins[index][span.origin] = None
    changed = b"".join(bytes([span.origin is not None]) * len(span.text) for span in spans)
    for index, deleters in enumerate(deleted_before):
        beside = {key for keys in origins[max(index - 1, 0) : index + 1] for key in keys}
        yield from (TracedBlock("", (key,), whole=True) for key in deleters if key not in beside)
        if index < len(blocks):
            yield _traced(blocks[index], tuple(origins[index]), changed)


def _traced(block: Block, origins: tuple[int, ...], changed: bytes) -> TracedBlock:
    changed = changed[block.start : block.end]
    if 1 not in changed:
        return TracedBlock(block.text, origins)
    if all(changed[match.start()] for match in _WORDING.finditer(block.text) if match[1]):
        return TracedBlock(block.text, origins, whole=True)
    return TracedBlock(block.text, origins, changed=changed)
