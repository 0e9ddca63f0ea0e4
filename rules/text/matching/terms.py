"""A text as a set of terms: its words and its pairs of neighbouring words, each as a number.

Numbers, unlike strings, hash alike in every process, so sets of them are always walked in the
same order and a matching never depends on the process that made it.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import chain, pairwise
from math import log, sqrt

from rules.text.blocks import CJK
from rules.text.gaps import GAPS

Terms = frozenset[int]

# Thai, Lao, Burmese and Khmer don't put spaces between words either.
_UNSPACED = f"{CJK}\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"
_LETTER = rf"(?:[^\W_{_UNSPACED}]|[\u0900-\u0dff])"
_WORD = re.compile(rf"\d+(?:\.\d+)+[a-z]?|{_LETTER}+|(?=\w)[{_UNSPACED}]")
_ASCII_WORD = re.compile(r"\d+(?:\.\d+)+[a-z]?|[a-z0-9]+")
_BEYOND_LATIN = re.compile("[\u0080-\u1fff\u2c00-\U0010ffff]")
_UNREAD = re.compile("|".join([r"\]\([^()\[\n]*\)", "<br>", *map(re.escape, GAPS)]))
_ACCENTS = re.compile("[\u0300-\u036f'‘’ʼ]")
_CITED = re.compile(r"(?:rules?|sections?|regulations?|articles?|pages?|§) ?[a-z]?\d[\da-z.]*")
_RULE_NUMBER = re.compile(r"\d{3}\.\d.*|\d+\.\d+[.a-z].*")
# Cutting words short is a stemmer for every language that inflects at the end.
_STEM = 6
# A word's number is below this, and a pair's above.
_PAIRS = 16_777_259

_PAIR_WEIGHT = 0.5
_UNSHARED_WEIGHT = 0.6
_COMMON = 8


class Vocabulary:
    """Numbers the words of two editions."""

    def __init__(self) -> None:
        self._stems: dict[str, int] = {}
        self._words: dict[str, int] = {}

    def read(self, markdown: str, numbers: Collection[str]) -> tuple[int, ...]:
        """The words of a text, less what points at other rules: that changes with their numbers."""
        folded = unicodedata.normalize("NFKD", _UNREAD.sub(" ", markdown)).casefold()
        folded = _CITED.sub(" ", _ACCENTS.sub("", folded))
        words = (_WORD if _BEYOND_LATIN.search(folded) else _ASCII_WORD).findall(folded)
        known = self._words
        return tuple(
            [
                known.get(word) or self._learn(word)
                for word in words
                if "." not in word or not (word in numbers or _RULE_NUMBER.fullmatch(word))
            ]
        )

    def _learn(self, word: str) -> int:
        stem = word.removesuffix("s")[:_STEM] if word.isalpha() and len(word) > 3 else word
        self._words[word] = self._stems.setdefault(stem, len(self._stems) + 1)
        return self._words[word]


def terms_of(words: Sequence[int]) -> Terms:
    return frozenset([*words, *[first * _PAIRS + second for first, second in pairwise(words)]])


def phrases_in(terms: Terms) -> Terms:
    return frozenset([term for term in terms if term > _PAIRS])


def weigh_terms(old: Sequence[Terms], new: Sequence[Terms]) -> tuple[dict[int, float], Terms]:
    """Each term's weight, and the terms that both editions have.

    Rare terms weigh most. One edition's habit of speech says little about any rule of it.
    """
    before, after = Counter(chain.from_iterable(old)), Counter(chain.from_iterable(new))
    size = max(len(old), len(new))
    by_counts: dict[tuple[int, int], float] = {}

    def weight(in_old: int, in_new: int) -> float:
        rarity = log(1 + size / max(in_old, in_new))
        if max(in_old, in_new) < _COMMON:
            return rarity if in_old and in_new else rarity * _UNSHARED_WEIGHT
        less, more = sorted([(in_old + 1) / (len(old) + 1), (in_new + 1) / (len(new) + 1)])
        return rarity * sqrt(less / more)

    weights = {}
    for term in before.keys() | after.keys():
        counts = before.get(term, 0), after.get(term, 0)
        if (found := by_counts.get(counts)) is None:
            found = by_counts[counts] = weight(*counts)
        weights[term] = found * _PAIR_WEIGHT if term > _PAIRS else found
    return weights, frozenset(before.keys() & after.keys())
