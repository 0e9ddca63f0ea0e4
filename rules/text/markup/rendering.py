"""The four ways to show a text. A template depends on its text alone, so all readers share it."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.text.cache import MEGABYTE, BoundedCache
from rules.text.citing.references import Linker
from rules.text.diff import BlockDiff
from rules.text.markup.comparing import Comparison
from rules.text.markup.origins import trace_blocks
from rules.text.markup.parsing import Source, parse_blocks
from rules.text.markup.tree import Mark
from rules.text.markup.writing import Template, write
from rules.text.resolution import Span
from rules.text.structure.blocks import split_blocks

# Twice the template's size, since its key is the Markdown that it came from.
_CACHE = BoundedCache[Template](12 * MEGABYTE, lambda template: 2 * template.size())
_COMPARISONS = {
    "both": Comparison(),
    "old": Comparison(insertions=False),
    "new": Comparison(deletions=False),
}


@dataclass(frozen=True, slots=True)
class RenderedBlock:
    """`origins` are the changes that wrote or deleted something here.

    A `whole` block has no printed words left, and so no marks inside it. One with no HTML stands
    where a block, or the first or last words of one, were deleted.
    """

    html: str
    origins: tuple[int, ...]
    whole: bool


def render(markdown: str, link: Linker | None = None) -> str:
    return "\n".join(_block(block.text).fill(link) for block in split_blocks(markdown))


def render_spans(spans: Sequence[Span], link: Linker | None = None) -> tuple[RenderedBlock, ...]:
    """The text in force block by block, with changed words in `<mark class="changed">`."""
    return tuple(
        RenderedBlock(_block(block.text, block.changed).fill(link), block.origins, block.whole)
        for block in trace_blocks(spans)
    )


def render_diff(diff: Sequence[BlockDiff], link: Linker | None = None) -> tuple[str, ...]:
    """Each pair of blocks as one text, with `<del>` and `<ins>`."""
    return tuple(_compared(block, "both").fill(link) for block in diff)


def render_sides(
    diff: Sequence[BlockDiff], link: Linker | None = None
) -> tuple[tuple[str, str], ...]:
    """Each pair as (old with `<del>`, new with `<ins>`); empty where a side has no block."""
    return tuple(
        (_compared(block, "old").fill(link), _compared(block, "new").fill(link)) for block in diff
    )


def _block(text: str, changed: bytes = b"") -> Template:
    return _CACHE.get((text, changed), lambda: write(parse_blocks(Source(text, changed))))


def _compared(block: BlockDiff, side: str) -> Template:
    def build() -> Template:
        old, new = parse_blocks(Source(block.old)), parse_blocks(Source(block.new))
        unread = Mark.INSERTED if side == "old" else Mark.DELETED
        return write(_COMPARISONS[side].merge(old, new), unread)

    return _CACHE.get((block.old, block.new, side), build) if block.changed else _block(block.new)
