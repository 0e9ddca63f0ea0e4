"""The titles of a book that someone may have meant by a title that it doesn't have."""

import re
from collections import defaultdict
from collections.abc import Iterable

from rapidfuzz import process
from rapidfuzz.distance import OSA

from rules.text.citing.names import fold_words, split_qualifier, title_key

_PATH = re.compile(r"\s*(?:[:>/»→]|\s[-–—]\s)\s*")
_DIGITS = re.compile(r"\d+")
_SMALL = frozenset({"a", "an", "the", "of", "and", "to", "in", "for"})
_KINDS = frozenset(
    map(title_key, ("rule", "section", "action", "ability", "spell", "feat", "card", "phase"))
)
# The letters that a title needs for each slip that is forgiven in it.
_LETTERS_PER_SLIP = 5
_MOST_SLIPS = 2
_MOST_WORDS = 12

Words = tuple[str, ...]


class Titles:
    def __init__(self, titles: Iterable[str]) -> None:
        self._by_key = {title_key(title): title for title in titles}
        self._by_words: dict[Words, list[str]] = defaultdict(list)
        self._by_fewer_words: dict[Words, list[str]] = defaultdict(list)
        for title in self._by_key.values():
            words = _words(title)
            self._by_words[words].append(title)
            for fewer in _with_one_less(words):
                self._by_fewer_words[fewer].append(title)
        self._vocabulary = {word for words in self._by_words for word in words}

    def near(self, cited: str) -> list[str]:
        """All that are near in the likeliest way, so that near-twins come together."""
        last = self._by_key.get(title_key(_PATH.split(cited[-200:])[-1]))
        words = _words(cited)
        found = (
            ([last] if last else self._by_words.get(words))
            or self._misspelt(cited, words)
            or self._by_fewer_words.get(words, [])
            + [title for fewer in _with_one_less(words) for title in self._by_words.get(fewer, [])]
        )
        return list(dict.fromkeys(found))

    def _misspelt(self, cited: str, words: Words) -> list[str]:
        """Words that the book's titles use are no slips: "Fire Wall" isn't "Fire Ball"."""
        if self._vocabulary.issuperset(words):
            return []
        key = title_key(cited)
        slips = min(len(key) // _LETTERS_PER_SLIP, _MOST_SLIPS)
        near = process.extract(key, list(self._by_key), scorer=OSA.distance, score_cutoff=slips)
        return [self._by_key[k] for k, *_ in near if _DIGITS.findall(k) == _DIGITS.findall(key)]


def _words(title: str) -> Words:
    words = fold_words(split_qualifier(title)[0])
    return tuple(title_key(word) for word in words if word not in _SMALL)


def _with_one_less(words: Words) -> list[Words]:
    """One word alone says too little, unless all that went was its kind. Numbers never go."""
    return [
        words[:index] + words[index + 1 :]
        for index, word in enumerate(words if len(words) <= _MOST_WORDS else ())
        if not _DIGITS.search(word) and (len(words) > 2 or (len(words) == 2 and word in _KINDS))
    ]
