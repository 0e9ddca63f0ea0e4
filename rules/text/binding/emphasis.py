"""Keeping emphasis and links balanced when words are cut out of them."""

from dataclasses import dataclass
from functools import lru_cache

from rules.text.structure.plain import MARKUP


@dataclass(frozen=True, slots=True)
class Pair:
    """Marks from `start` to `end`, around the words from `first` to `last`."""

    start: int
    first: int
    last: int
    end: int


def find_pairs(text: str, start: int, end: int) -> tuple[Pair, ...]:
    """The pairs on the lines that a stretch of text touches, inner ones first."""
    start = text.rfind("\n", 0, start) + 1
    while text.endswith("<br>\n", 0, start):
        start = text.rfind("\n", 0, start - 1) + 1
    end = block_end if (block_end := text.find("\n\n", end)) >= 0 else len(text)
    return _pairs_between(text, start, end)


# A change to every instance of a word asks about the same lines again and again.
@lru_cache(maxsize=8)
def _pairs_between(text: str, start: int, end: int) -> tuple[Pair, ...]:
    pairs: list[Pair] = []
    opened: list[tuple[int, int]] = []
    for mark in MARKUP.finditer(text, start, end):
        if mark["code"]:
            pairs.append(Pair(mark.start(), *mark.span("code"), mark.end()))
        elif mark.lastgroup or not mark[0]:
            continue
        elif mark[0].endswith("["):
            last = text.index("](", mark.end())
            pairs.append(Pair(mark.start(), mark.end(), last, text.index(")", last) + 1))
        elif mark[0][0] in "*_":
            pairs += _close_or_open(text, opened, *mark.span())
    return tuple(sorted(pairs, key=lambda pair: pair.end - pair.start))


def _close_or_open(text: str, opened: list[tuple[int, int]], start: int, end: int) -> list[Pair]:
    pairs = []
    while start < end and opened and not text[start - 1].isspace():
        outer, first = opened[-1]
        width = min(first - outer, end - start)
        if text[outer] != text[start] or (first - outer == 2 and width == 1):
            break
        pairs.append(Pair(first - width, first, start, start + width))
        opened[-1:] = [(outer, first - width)] if outer < first - width else []
        start += width
    if start < end and text[end : end + 1].strip():
        opened.append((start, end))
    return pairs


def balance(text: str, start: int, end: int, new: str, *, inherit: bool) -> tuple[int, int, str]:
    """What to cut and what to write so that `new` replaces a stretch and no mark loses its partner.

    With `inherit`, plain new words take on the formatting that wrapped exactly the old ones.
    """
    pairs = find_pairs(text, start, end)
    for pair in reversed(pairs):
        start = pair.first if start == pair.start else start
        end = pair.last if end == pair.end else end
    keeps_wrapping = inherit and bool(new) and not find_pairs(new, 0, len(new))
    closers = openers = ""
    for pair in pairs:
        opener, closer = text[pair.start : pair.first], text[pair.last : pair.end]
        if keeps_wrapping and (pair.first, pair.last) == (start, end):
            continue
        if start <= pair.first and pair.last <= end:
            start, end = min(start, pair.start), max(end, pair.end)
        elif pair.first <= start and end <= pair.last:
            new = _without(new, opener)
        elif start < pair.first <= end:
            openers = opener + openers
        elif start <= pair.last < end:
            closers += closer
    # A mark only works when it touches its words, so it moves across the space beside the cut.
    lead = " " if closers and text[start - 1] == " " else ""
    trail = " " if openers and text[end] == " " else ""
    middle = lead + new + trail if new else lead and trail
    return start - len(lead), end + len(trail), closers + middle + openers


def outside_marks(text: str, offset: int) -> int:
    """An offset at the edge of some formatted words, moved just outside their marks."""
    for pair in find_pairs(text, offset, offset):
        offset = {pair.first: pair.start, pair.last: pair.end}.get(offset, offset)
    return offset


def _without(new: str, opener: str) -> str:
    """New words without the formatting that already surrounds them, which it would cancel."""
    marks = {
        offset
        for pair in find_pairs(new, 0, len(new))
        if new[pair.start : pair.first] == opener
        for offset in (*range(pair.start, pair.first), *range(pair.last, pair.end))
    }
    return "".join(letter for offset, letter in enumerate(new) if offset not in marks)
