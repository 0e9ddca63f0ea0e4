"""How the end of one line meets the start of the next."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from rules.text.structure.blocks import CJK_LETTER

_WORD = re.compile(r"[^\W_]++(?>-[^\W_]++)*+")
_AFTER_HYPHEN = re.compile(r"(?<=\w-)\w")
_NOT_LETTER = re.compile(r"[\W\d_]+")
# As in “two- or three-player”.
_CONJUNCTIONS = frozenset({"and", "or", "und", "oder", "bzw", "и", "или"})


def letters(text: str) -> str:
    return _NOT_LETTER.sub("", text).casefold()


def ends_sentence(text: str) -> bool:
    return text.rstrip(" )]\"'”’»“」）").endswith((".", "!", "?", ":", "…", "。", "！", "？", "："))


def is_unspaced(character: str) -> bool:
    """Whether it is of a script that wraps anywhere, with no space at the break."""
    return bool(CJK_LETTER.match(character))


class Vocabulary:
    """A book's own words, which tell “line-of-sight” from “move-ment” at the end of a line."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._counts: Counter[str] = Counter()
        broken: list[tuple[str, str]] = []
        head, count, lower_compounds = "", 0, 0
        for line in lines:
            count += 1
            lower_compounds += sum(letter.islower() for letter in _AFTER_HYPHEN.findall(line))
            words = _WORD.findall(line.casefold())
            if head and words:
                broken.append((head, words.pop(0)))
            head = words.pop() if words and line.endswith("-") else ""
            self._counts.update(words)
        self._pairs = Counter(
            pair for word in self._counts.elements() for pair in pairwise(word.split("-"))
        )
        self._prefixes = {first for first, _ in self._pairs}
        whole = sum(self._counts[first + second] > 0 for first, second in broken)
        self._hyphenates = whole > len(broken) / 8 or len(broken) > max(1, count / 12)
        # German closes up its compounds, where English often hyphenates them.
        self._closes_up = self._hyphenates and lower_compounds < self._counts.total() // 1000

    def seam(self, before: str, after: str) -> tuple[bool, str]:
        """Whether the first line loses its last character, and what goes between the two."""
        if is_unspaced(before[-1]) or is_unspaced(after[0]):
            return False, ""
        if len(before) < 2 or before[-2] == " " or before[-1] not in "-–—/":
            return False, " "
        heads, tail = _WORD.findall(before), _WORD.match(after)
        if before[-1] != "-" or not heads or not tail:
            return False, ""
        first, second = heads[-1].rpartition("-")[2], tail[0].partition("-")[0]
        if tail[0] in _CONJUNCTIONS and not self._counts[(first + second).casefold()]:
            return False, " "
        return self._is_one_word(first, second), ""

    def _is_one_word(self, first: str, second: str) -> bool:
        if not (first[-1].isalpha() and second[0].isalpha()):
            return False
        if second[0].isupper() and not (first + second).isupper():
            return False
        first, second = first.casefold(), second.casefold()
        closed, hyphenated = self._counts[first + second], self._pairs[first, second]
        if closed or hyphenated:
            return closed >= hyphenated
        known = [len(half) > 2 and half in self._counts for half in (first, second)]
        compound = known[1] and (known[0] or first in self._prefixes)
        return self._closes_up or (self._hyphenates and not compound)
