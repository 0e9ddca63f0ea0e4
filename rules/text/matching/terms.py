"""A text as a set of terms: its words and its phrases of two words, each as a number.

Numbers, unlike strings, hash alike in every process, so sets of them are always walked in the
same order and a matching never depends on the process that made it.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from functools import cache
from itertools import chain, count, cycle, filterfalse, pairwise, repeat
from math import log, sqrt

from rules.text.citing.names import ACCENTS
from rules.text.structure.blocks import CJK
from rules.text.structure.gaps import GAPS

Words = tuple[int, ...]
Terms = frozenset[int]

# Thai, Lao, Burmese and Khmer don't put spaces between words either.
_UNSPACED = f"{CJK}\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"
_LETTER = rf"(?:[^\W_{_UNSPACED}]|[\u0900-\u0dff])"
_WORD = re.compile(rf"\d+(?:\.\d+)+[a-z]?|{_LETTER}+|(?=\w)[{_UNSPACED}]")
_ASCII_WORD = re.compile(r"\d+(?:\.\d+)+[a-z]?|[a-z0-9]+")
_BEYOND_LATIN = re.compile("[\u0080-\u1fff\u2c00-\U0010ffff]")
_UNREAD = re.compile("|".join([r"\]\([^()\[\n]*\)", "<br>", *map(re.escape, GAPS)]))
_CITED = re.compile(r"(?:rules?|sections?|regulations?|articles?|pages?|§) ?[a-z]?\d[\da-z.]*")
_RULE_NUMBER = re.compile(r"\d{3}\.\d.*|\d+\.\d+[.a-z].*")
# Cutting words short is a stemmer for every language that inflects at the end.
_STEM = 6

_PHRASE_WEIGHT = 0.5
_UNSHARED_WEIGHT = 0.6
_COMMON = 8


class Vocabulary:
    """Numbers the terms of two editions: words get even numbers, and phrases odd ones.

    `numbers` are their rules' numbers.
    """

    def __init__(self, numbers: Collection[str]) -> None:
        self._numbers = numbers
        self._stems: dict[str, int] = defaultdict(count(2, 2).__next__)
        self._phrases: dict[tuple[int, int], int] = defaultdict(count(1, 2).__next__)
        self._words: dict[str, int] = {}
        self._texts: dict[str, tuple[Words, Terms]] = {}

    def read(self, markdown: str) -> tuple[Words, Terms]:
        """A text, less what points at other rules: that changes with their numbers."""
        if (text := _UNREAD.sub(" ", markdown)) not in self._texts:
            words = self._words_of(text)
            phrases = map(self._phrases.__getitem__, pairwise(words))
            self._texts[text] = words, frozenset(chain(words, phrases))
        return self._texts[text]

    def _words_of(self, text: str) -> Words:
        folded = _CITED.sub(" ", ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold()))
        words = (_WORD if _BEYOND_LATIN.search(folded) else _ASCII_WORD).findall(folded)
        for word in filterfalse(self._words.__contains__, words):
            self._words[word] = self._number_of(word)
        return tuple(filter(None, map(self._words.__getitem__, words)))

    def _number_of(self, word: str) -> int:
        """0 for a rule's number."""
        if "." in word and (word in self._numbers or _RULE_NUMBER.fullmatch(word)):
            return 0
        is_inflected = word.isalpha() and len(word) > 3
        return self._stems[word.removesuffix("s")[:_STEM] if is_inflected else word]


def phrases_in(terms: Terms) -> Terms:
    return frozenset([term for term in terms if term % 2])


def weigh_terms(old: Sequence[Terms], new: Sequence[Terms]) -> tuple[list[float], Terms]:
    """Each term's weight, and the terms that both editions have.

    Rare terms weigh most. One edition's habit of speech says little about any rule of it.
    """
    before, after = Counter(chain.from_iterable(old)), Counter(chain.from_iterable(new))
    size = max(len(old), len(new))

    @cache
    def weight(in_old: int, in_new: int, is_phrase: int) -> float:
        rarity = log(1 + size / max(in_old, in_new, 1)) * (_PHRASE_WEIGHT if is_phrase else 1)
        if max(in_old, in_new) < _COMMON:
            return rarity if in_old and in_new else rarity * _UNSHARED_WEIGHT
        less, more = sorted([(in_old + 1) / (len(old) + 1), (in_new + 1) / (len(new) + 1)])
        return rarity * sqrt(less / more)

    terms = range(max(chain(before, after), default=0) + 1)
    counts = map(before.get, terms, repeat(0)), map(after.get, terms, repeat(0))
    return list(map(weight, *counts, cycle((0, 1)))), frozenset(before.keys() & after.keys())
