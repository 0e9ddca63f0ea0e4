"""Which sentence or paragraph of a later text an earlier one has become."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property

from rules.text.structure.blocks import CJK
from rules.text.structure.sentences import split_sentences

_WORD = re.compile(rf"[^\W{CJK}]+|\S")
_LINE = re.compile(r"[^\n]+")
PARAGRAPH = re.compile(r"[^\n]+(?:\n[^\n]+)*")
# An edited sentence keeps at least this share of the shorter of its two wordings.
_KEPT = 0.6
# A neighbour in common outweighs a word or two, which is all that parts near-twins.
_NEIGHBOUR = 0.25
# Two claims that are closer than this are a toss-up, and neither wins.
_MARGIN = 0.02

_Words = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Sentence:
    """`span` holds the indexes of its words in its text."""

    words: _Words
    span: range
    paragraph: int


class Prose:
    """A plain text as words and sentences. Each punctuation mark counts as a word."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.offsets = [found.span() for found in _WORD.finditer(text)]
        self.words = tuple(text[start:end].casefold() for start, end in self.offsets)

    @cached_property
    def sentences(self) -> list[Sentence]:
        return list(self._sentences())

    @cached_property
    def counts(self) -> Counter[_Words]:
        return Counter(sentence.words for sentence in self.sentences)

    def _sentences(self) -> Iterator[Sentence]:
        paragraph = 0
        for line in _LINE.finditer(self.text):
            paragraph += self.text.endswith("\n\n", 0, line.start())
            for start, end in split_sentences(line[0]):
                span = self.words_between(line.start() + start, line.start() + end)
                yield Sentence(self.words[span.start : span.stop], span, paragraph)

    def words_between(self, start: int, end: int) -> range:
        first = bisect_right(self.offsets, start, key=lambda word: word[1])
        return range(first, bisect_left(self.offsets, end, key=lambda word: word[0]))

    def whole_words(self, start: int, end: int) -> tuple[int, int]:
        span = self.words_between(start, end)
        return self.offsets[span[0]][0], self.offsets[span[-1]][1]

    def sentence_of(self, word: int) -> int:
        return bisect_right(self.sentences, word, key=lambda each: each.span.start) - 1

    def starts_of(self, words: _Words, among: range) -> list[int]:
        opening = (at for at in among if self.words[at] == words[0])
        return [at for at in opening if self.words[at : at + len(words)] == words]

    def neighbour(self, index: int, step: int) -> _Words:
        return self.sentences[index + step].words if 0 <= index + step < len(self.sentences) else ()

    def company(self, index: int) -> set[_Words]:
        """The other sentences of its paragraph."""
        own = self.sentences[index]
        return {s.words for s in self.sentences if s.paragraph == own.paragraph and s is not own}


class Paragraphs(Prose):
    """A text whose every paragraph is taken as one sentence."""

    def _sentences(self) -> Iterator[Sentence]:
        for index, found in enumerate(PARAGRAPH.finditer(self.text)):
            span = self.words_between(*found.span())
            yield Sentence(self.words[span.start : span.stop], span, index)

    def count_like(self, words: _Words) -> int:
        return sum(_likeness(words, each.words) >= _KEPT for each in self.sentences)


def edited_paragraph(old: Paragraphs, new: Paragraphs, index: int) -> Sentence | None:
    """What a small edit has made of a paragraph."""
    was = old.sentences[index].words
    # If one of its look-alikes has gone, that may be this one, and the edit another's.
    if new.count_like(was) < old.count_like(was) or (become := heir(old, new, index)) is None:
        return None
    now = new.sentences[become]
    return now if _likeness(was, now.words) >= _KEPT else None


def heir(old: Prose, new: Prose, index: int) -> int | None:
    """The sentence of `new` that fits this one of `old` best, if no other has as good a claim."""

    def fit(a: int, b: int) -> float:
        was, now = old.sentences[a].words, new.sentences[b].words
        # A wording that is still there, or was there already, needs no edit to explain it.
        is_explained = new.counts[was] >= old.counts[was] or (
            a == index and old.counts[now] >= new.counts[now]
        )
        if (was != now and is_explained) or not (likeness := _likeness(was, now)):
            return 0
        setting = sum(_likeness(old.neighbour(a, step), new.neighbour(b, step)) for step in (-1, 1))
        before, after = old.company(a), new.company(b)
        setting += len(before & after) / (len(before | after) or 1)
        is_unmistakable = was == now and old.counts[was] == 1
        return likeness + _NEIGHBOUR * setting if setting or is_unmistakable else 0

    return sole_partner(index, range(len(old.sentences)), range(len(new.sentences)), fit)


def sole_partner(
    ours: int, olds: Sequence[int], news: Sequence[int], fit: Callable[[int, int], float]
) -> int | None:
    """The one of `news` that fits `ours` clearly best, if `ours` fits it clearly best too."""
    chosen = _clear_winner((fit(ours, new), new) for new in news)
    if chosen is None or _clear_winner((fit(old, chosen), old) for old in olds) != ours:
        return None
    return chosen


def _clear_winner(claims: Iterable[tuple[float, int]]) -> int | None:
    (best, winner), (second, _), *_rest = [*sorted(claims, reverse=True), (0, 0), (0, 0)]
    return winner if best - second >= _MARGIN else None


def _likeness(one: _Words, other: _Words) -> float:
    """From 0 to 1, and 0 unless one could be an edit of the other."""
    if one == other:
        return 1
    shorter = min(len(one), len(other))
    if not shorter or (Counter(one) & Counter(other)).total() < _KEPT * shorter:
        return 0
    matcher = SequenceMatcher(None, one, other, autojunk=False)
    kept = sum(block.size for block in matcher.get_matching_blocks())
    return matcher.ratio() if kept >= _KEPT * shorter else 0
