"""A rule that is only partly on file: adding to it, and telling which changes it can take."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.text.binding.splices import Splice
from rules.text.changes import Action, Address, Instruction, Position, Unit
from rules.text.structure.blocks import Block
from rules.text.structure.gaps import GAPS, ONE_PARAGRAPH, OPEN
from rules.text.structure.outline import Outline


class _Piece(NamedTuple):
    text: str
    is_paragraph: bool


_ONE = _Piece(ONE_PARAGRAPH, is_paragraph=True)
_OPEN = _Piece(OPEN, is_paragraph=True)


def fill(text: str | None, typed: str, ordinal: int | None, *, is_last: bool = False) -> str:
    """The text once `typed` is known to begin at this paragraph, with gaps for the rest.

    A negative ordinal counts from the end. With none, its place among the others stays unknown.
    """
    pieces, new = _pieces(text or OPEN), _pieces(typed)
    if ordinal is None and not is_last:
        at = pieces.index(_OPEN) if _OPEN in pieces else len(pieces)
        pieces[at:at] = [_OPEN, *new]
    elif ordinal is None or ordinal < 0:
        after = max(-(ordinal or -1) - max(_count(new), 1), 0)
        pieces = _put(pieces[::-1], new[::-1], after, closes=False)[::-1]
    else:
        pieces = _put(pieces, new, ordinal - 1, closes=is_last)
    return "\n\n".join(piece.text for piece in pieces)


def place_to_type(instruction: Instruction) -> tuple[int | None, bool]:
    """Where the text that a change needs begins, and whether it must reach the rule's end."""
    step = instruction.address[0] if instruction.address else None
    if step and (step.name or (step.unit is Unit.WORDS and not (step.every or step.index))):
        return None, False
    if step and step.index:
        if step.unit is Unit.PARAGRAPH:
            return step.index, (step.last or step.index) == -1
        return (1, (step.last or 0) < 0) if step.index > 0 else (None, True)
    if instruction.action is Action.INSERT and not (step and step.every):
        leads = instruction.position in (Position.START, Position.BEFORE)
        return (1, False) if leads else (None, True)
    is_whole = step is None or step.every or step.unit is Unit.PARAGRAPH
    return (1, True) if is_whole else (None, False)


def _pieces(text: str) -> list[_Piece]:
    outline = Outline(text)
    starts = {paragraph.start for paragraph in outline.paragraphs(outline.rule)}
    return [_Piece(block.text, block.start in starts) for block in outline.blocks]


def _count(pieces: list[_Piece]) -> int:
    return sum(piece.is_paragraph for piece in pieces)


def _put(pieces: list[_Piece], new: list[_Piece], skipped: int, *, closes: bool) -> list[_Piece]:
    """Put pieces in after this many paragraphs. If they close the rule, no gap follows them."""
    known = pieces.index(_OPEN) if _OPEN in pieces else len(pieces)
    head, tail = pieces[:known], pieces[known:]
    head += [_ONE] * (skipped + _count(new) - _count(head))
    slots = [-1, *(at for at, piece in enumerate(head) if piece.is_paragraph), len(head)]
    last = skipped + _count(new)
    start = slots[skipped + 1] if new[0].is_paragraph else slots[skipped] + 1
    end = slots[last] + 1 if new[-1].is_paragraph else slots[last + 1]
    before, after = head[:start], head[end:]
    if not after and tail[1:2] == new[-1:]:
        # One paragraph, counted from both ends: there is nothing in between.
        return before + new + tail[2:]
    if closes and all(piece == _ONE for piece in after):
        return before + new
    return before + new + after + tail


def is_certain(outline: Outline, address: Address, splices: Sequence[Splice]) -> bool:
    """Whether a change would land at these splices whatever the text's gaps turn out to hold."""
    gaps = [block for block in outline.blocks if block.text in GAPS]
    if any(_touches(splice, gap) for splice in splices for gap in gaps):
        return False
    if not gaps or not address:
        return True
    step = address[0]
    if step.every or step.index is None:
        return not step.every
    counts_paragraphs = step.unit is Unit.PARAGRAPH and not step.name
    uncounted = [gap for gap in gaps if gap.text == OPEN or not counts_paragraphs]
    if step.index > 0:
        return all(gap.start >= splices[0].end for gap in uncounted)
    return all(gap.end <= splices[0].start for gap in uncounted)


def _touches(splice: Splice, gap: Block) -> bool:
    if splice.start == splice.end:
        return gap.start <= splice.start <= gap.end
    return splice.start < gap.end and gap.start < splice.end
