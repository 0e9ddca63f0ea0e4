"""Which blocks of two texts belong together, and which words of a pair differ."""

import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from rapidfuzz.distance import Indel

from rules.text.blocks import split_blocks

Pair = tuple[int | None, int | None]

# Scripts that are written without spaces are compared character by character.
_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003ffff"
_LETTER = rf"(?:[^\W{_UNSPACED}]|[\u0300-\u036f\u0900-\u0963\u0966-\u0dff])"
_TOKEN = re.compile(
    rf"(?:(?<!\w)[+−-](?=\d))?{_LETTER}++(?:(?:['’]|(?<=\d)[.,/](?=\d)){_LETTER}++)*+| +|.",
    re.DOTALL,
)

_LEAST_LIKENESS = 0.4
# Both comparisons are quadratic; past these sizes the answer gets coarser instead of slower.
_MOST_PAIRINGS = 40_000
_MOST_COMPARISONS = 100_000_000
_WORDS_TO_JUDGE_BY = 400
# Unchanged words this short, caught between two edits, read better as part of one phrase.
_STRANDED_LETTERS = 4


@dataclass(frozen=True, slots=True)
class BlockDiff:
    """A block's Markdown before and after; empty on a side that has no such block.

    Packet versions store these values, so their shape is a format.
    """

    old: str
    new: str

    @property
    def changed(self) -> bool:
        return self.old != self.new


@dataclass(frozen=True, slots=True)
class Edit:
    """A stretch of the old sequence and the stretch of the new one that stands in its place."""

    old: range
    new: range
    changed: bool


def diff_texts(old: str, new: str) -> tuple[BlockDiff, ...]:
    """Pair the blocks of two canonical texts, in reading order."""
    before = [block.text for block in split_blocks(old)]
    after = [block.text for block in split_blocks(new)]
    return tuple(
        BlockDiff("" if i is None else before[i], "" if j is None else after[j])
        for i, j in align(before, after)
    )


def old_side(diff: Sequence[BlockDiff]) -> str:
    return "\n\n".join(block.old for block in diff if block.old)


def new_side(diff: Sequence[BlockDiff]) -> str:
    return "\n\n".join(block.new for block in diff if block.new)


def split_words(text: str) -> list[str]:
    """Words, spaces and punctuation, which joined are the text. `can't` and `-1.5` stay whole."""
    return _TOKEN.findall(text)


def align(old: Sequence[str], new: Sequence[str]) -> list[Pair]:
    """Pair positions in order: equal texts first, then similar ones, then what lies between."""
    pairs: list[Pair] = []
    for edit in _edits(old, new):
        if not edit.changed:
            pairs += zip(edit.old, edit.new, strict=True)
            continue
        i, j = edit.old.start, edit.new.start
        for next_i, next_j in _similar_pairs(old, new, edit):
            pairs += zip_longest(range(i, next_i), range(j, next_j))
            pairs.append((next_i, next_j))
            i, j = next_i + 1, next_j + 1
        pairs += zip_longest(range(i, edit.old.stop), range(j, edit.new.stop))
    return pairs


def diff_words(old: Sequence[Hashable], new: Sequence[Hashable], words: list[str]) -> list[Edit]:
    """Edits that read as phrases. `words` is the text of each token of `old`."""
    edits: list[Edit] = []
    for edit in _edits(old, new):
        while edit.changed and len(edits) > 1 and _is_stranded(edits[-2], edits[-1], edit, words):
            edit = _joined(edits[-2], edit)
            del edits[-2:]
        edits.append(edit)
    return edits


def _is_stranded(before: Edit, kept: Edit, after: Edit, words: list[str]) -> bool:
    letters = sum(len(words[i]) for i in kept.old if words[i][-1].isalnum())
    if not letters:
        return True
    # Two swaps of one word each ("2 or 3" to "4 or 5") are clearer left apart.
    longest = max(len(side) for edit in (before, after) for side in (edit.old, edit.new))
    replaces = (before.old or after.old) and (before.new or after.new)
    return bool(replaces) and letters <= _STRANDED_LETTERS and len(kept.old) <= longest


def _joined(first: Edit, last: Edit) -> Edit:
    return Edit(range(first.old.start, last.old.stop), range(first.new.start, last.new.stop), True)


def _edits(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[Edit]:
    """Unchanged and changed stretches by turns."""
    edits: list[Edit] = []
    for edit in _raw_edits(old, new):
        if edits and edit.changed and edits[-1].changed:
            edits[-1] = _joined(edits[-1], edit)
        elif edit.old or edit.new:
            edits.append(edit)
    return edits


def _raw_edits(old: Sequence[Hashable], new: Sequence[Hashable]) -> Iterator[Edit]:
    # rapidfuzz compares hashes, so number the tokens to rule out a collision.
    numbers: dict[Hashable, int] = {}
    a, b = ([numbers.setdefault(token, len(numbers)) for token in side] for side in (old, new))
    head = _shared_start(a, b)
    tail = _shared_start(a[head:][::-1], b[head:][::-1])
    a_end, b_end = len(a) - tail, len(b) - tail
    if (a_end - head) * (b_end - head) > _MOST_COMPARISONS:
        yield Edit(range(head), range(head), False)
        yield Edit(range(head, a_end), range(head, b_end), True)
        yield Edit(range(a_end, len(a)), range(b_end, len(b)), False)
        return
    for code in Indel.opcodes(a, b):
        yield Edit(
            range(code.src_start, code.src_end),
            range(code.dest_start, code.dest_end),
            code.tag != "equal",
        )


def _shared_start(a: list[int], b: list[int]) -> int:
    differences = (i for i, (x, y) in enumerate(zip(a, b, strict=False)) if x != y)
    return next(differences, min(len(a), len(b)))


def _similar_pairs(old: Sequence[str], new: Sequence[str], edit: Edit) -> list[tuple[int, int]]:
    """The pairs, in order on both sides, whose likenesses add up to most."""
    if not 1 < len(edit.old) * len(edit.new) <= _MOST_PAIRINGS:
        return []
    new_words = [_fingerprint(new[j]) for j in edit.new]
    best = [[0.0] * (len(edit.new) + 1)]
    for i in edit.old:
        words, above, row = _fingerprint(old[i]), best[-1], [0.0]
        for j, other in enumerate(new_words):
            likeness = Indel.normalized_similarity(words, other, score_cutoff=_LEAST_LIKENESS)
            row.append(max(row[j], above[j + 1], above[j] + likeness))
        best.append(row)
    pairs = []
    i, j = len(edit.old), len(edit.new)
    while i and j:
        if best[i][j] == best[i - 1][j]:
            i -= 1
        elif best[i][j] == best[i][j - 1]:
            j -= 1
        else:
            i, j = i - 1, j - 1
            pairs.append((edit.old[i], edit.new[j]))
    return pairs[::-1]


def _fingerprint(text: str) -> list[int]:
    words = (word for word in split_words(text.casefold()) if word[-1].isalnum())
    return [hash(word) for word in words][:_WORDS_TO_JUDGE_BY]
