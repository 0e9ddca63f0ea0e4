"""Which blocks of two texts belong together, and which words of a pair differ."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import TypeVar

from rapidfuzz.distance import Indel

from rules.text.structure.blocks import split_blocks

Pair = tuple[int | None, int | None]
Token = TypeVar("Token", bound=Hashable)

# Scripts that are written without spaces are compared character by character.
_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003ffff"
_LETTER = rf"(?:[^\W{_UNSPACED}]|[\u0300-\u036f\u0900-\u0963\u0966-\u0dff])"
_TOKEN = re.compile(
    rf"(?:(?<!\w)[+−-](?=\d))?{_LETTER}++(?>(?:['’]|(?<=\d)[.,/](?=\d)){_LETTER}++)*+| +|.",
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


def diff_words(
    old: Sequence[Token], new: Sequence[Token], text: Callable[[Token], str]
) -> list[Edit]:
    """Edits that read as phrases. A token may carry more than its `text`, such as formatting."""
    words = [text(token) for token in old]
    edits: list[Edit] = []
    for edit in _by_turns(_word_edits(old, new, text)):
        while edit.changed and len(edits) > 1 and _is_stranded(edits[-2], edits[-1], edit, words):
            edit = _joined(edits[-2], edit)
            del edits[-2:]
        edits.append(edit)
    return edits


def _word_edits(
    old: Sequence[Token], new: Sequence[Token], text: Callable[[Token], str]
) -> Iterator[Edit]:
    """Spaces take no part in matching: there are so many that they would outvote the words."""
    old_at, new_at = (
        [i for i, token in enumerate(side) if text(token).strip(" ")] for side in (old, new)
    )
    i = j = 0
    for edit in _edits([old[n] for n in old_at], [new[n] for n in new_at]):
        if edit.changed:
            continue
        for a, b in zip(edit.old, edit.new, strict=True):
            yield from _trimmed(old, new, range(i, old_at[a]), range(j, new_at[b]))
            i, j = old_at[a] + 1, new_at[b] + 1
            yield Edit(range(i - 1, i), range(j - 1, j), False)
    yield from _trimmed(old, new, range(i, len(old)), range(j, len(new)))


def _is_stranded(before: Edit, kept: Edit, after: Edit, words: list[str]) -> bool:
    letters = sum(len(words[i]) for i in kept.old if words[i][-1].isalnum())
    if not letters:
        return True
    # Two swaps of one word each ("2 or 3" to "4 or 5") are clearer left apart.
    longest = max(len(side) for edit in (before, after) for side in (edit.old, edit.new))
    replaces = (before.old or after.old) and (before.new or after.new)
    return bool(replaces) and letters <= _STRANDED_LETTERS and len(kept.old) <= longest


def _joined(first: Edit, last: Edit) -> Edit:
    return Edit(
        range(first.old.start, last.old.stop), range(first.new.start, last.new.stop), first.changed
    )


def _by_turns(edits: Iterable[Edit]) -> list[Edit]:
    """Joins neighbours, so that changed and unchanged stretches alternate."""
    joined: list[Edit] = []
    for edit in edits:
        if not edit.old and not edit.new:
            continue
        if joined and joined[-1].changed == edit.changed:
            joined[-1] = _joined(joined[-1], edit)
        else:
            joined.append(edit)
    return joined


def _edits(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[Edit]:
    head, middle, tail = _trimmed(old, new, range(len(old)), range(len(new)))
    if len(middle.old) * len(middle.new) > _MOST_COMPARISONS:
        return _by_turns([head, middle, tail])
    # rapidfuzz compares hashes, so number the tokens to rule out a collision.
    numbers: dict[Hashable, int] = {}
    a, b = ([numbers.setdefault(token, len(numbers)) for token in side] for side in (old, new))
    return _by_turns(
        Edit(
            range(code.src_start, code.src_end),
            range(code.dest_start, code.dest_end),
            code.tag != "equal",
        )
        for code in Indel.opcodes(a, b)
    )


def _trimmed(
    old: Sequence[Hashable], new: Sequence[Hashable], a: range, b: range
) -> tuple[Edit, Edit, Edit]:
    """Two stretches as the start that they share, the rest, and the end that they share."""
    head, tail, most = 0, 0, min(len(a), len(b))
    while head < most and old[a[head]] == new[b[head]]:
        head += 1
    while head + tail < most and old[a[-1 - tail]] == new[b[-1 - tail]]:
        tail += 1
    a_end, b_end = len(a) - tail, len(b) - tail
    return (
        Edit(a[:head], b[:head], False),
        Edit(a[head:a_end], b[head:b_end], True),
        Edit(a[a_end:], b[b_end:], False),
    )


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
