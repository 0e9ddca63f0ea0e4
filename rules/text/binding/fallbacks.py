"""Where a replacement of whole blocks goes when what it was written on top of is switched off."""

from rules.text.binding.resemblance import likeness
from rules.text.combining.order import Order, Run
from rules.text.placement import (
    PRINTED,
    REPLACEMENT_SLOT,
    RULE_END,
    RULE_START,
    Edit,
    Mending,
    Point,
    Size,
    slot_after,
    slot_before,
)
from rules.text.structure.blocks import Block, split_blocks
from rules.text.structure.quotes import words_of


def fall_back(printed: str, edit: Edit, replaced: list[Run], order: Order) -> Edit:
    """The same wording, in place of the printed blocks that the replaced runs came from."""
    blocks = split_blocks(printed)
    sources = [block for run in replaced for block in _sources(run, blocks, order)]
    if not sources:
        return _as_insert(edit, blocks, order)
    start, end = min(block.start for block in sources), max(block.end for block in sources)
    low = Point(PRINTED, start, slot_before(Size.LINE))
    high = Point(PRINTED, end, slot_after(Size.LINE))
    return Edit(Point(PRINTED, start, REPLACEMENT_SLOT), edit.text, (low, high))


def _sources(run: Run, blocks: tuple[Block, ...], order: Order) -> list[Block]:
    if not run.writer:
        return _between(blocks, run.offset, run.offset + len(run.text))
    edit = order.edits[run.writer]
    if not edit.covers:
        offset = order.path(edit.at)[0]
        return [] if edit.size is Size.BLOCK else _between(blocks, offset - 1, offset + 1)
    low, high = (order.path(point)[0] for point in edit.covers)
    covered = _between(blocks, low, max(high, low + 1) if edit.at.writer else high)
    written = split_blocks(edit.text)
    own = _between(written, run.offset, run.offset + len(run.text))
    if len(covered) < 2 or len(own) == len(written):
        return covered
    # That edit rewrote several blocks at once, and only some of its blocks are replaced here.
    if len(covered) == len(written):
        return [covered[written.index(block)] for block in own]
    return [_most_like(block, covered, written.index(block)) for block in own]


def _most_like(block: Block, candidates: list[Block], index: int) -> Block:
    words = words_of(block.text)
    ranked = [
        (likeness(words, other.text), -abs(number - index), number)
        for number, other in enumerate(candidates)
    ]
    return candidates[max(ranked)[2]]


def _between(blocks: tuple[Block, ...], start: int, end: int) -> list[Block]:
    return [block for block in blocks if block.start < end and start < block.end]


def _as_insert(edit: Edit, blocks: tuple[Block, ...], order: Order) -> Edit:
    """The replaced blocks were added by another change, so the new ones go where it put them."""
    offset = order.path(edit.at)[0]
    above = [block for block in blocks if block.start < offset]
    if offset == RULE_END.offset:
        at = RULE_END
    else:
        at = Point(PRINTED, above[-1].end, slot_after(Size.BLOCK)) if above else RULE_START
    return Edit(at, edit.text, mending=Mending(parted=True))
