"""A rule as search sees it."""

import re
import unicodedata
from array import array
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

from rules.text.plain import plain_text
from rules.text.search.tokens import TOKEN, terms_of, tokenise, words_of

# A word that follows this mark is a page that the rule is on.
PAGE = "@"

_TYPICAL_LENGTH = 120
_OFTEN = 0.68
_LABEL = re.compile(r"^(?:> ?)?(?: *- |\| )?(?:[*_]{1,3}|#{1,6} )([^*_\n]{1,80})", re.MULTILINE)


class Level(IntEnum):
    """How much a rule is about a term. A label is the bold or italic name of a sub-entry."""

    MENTION = 1
    OFTEN = 2
    LABEL = 3
    TITLE = 4


@dataclass(frozen=True)
class Document:
    """`heading` is the rule's number and title, and `markdown` all else that finds it."""

    heading: str
    markdown: str
    language: str
    pages: tuple[int, ...] = ()

    @cached_property
    def text(self) -> str:
        return unicodedata.normalize("NFC", plain_text(self.markdown))

    @cached_property
    def labels(self) -> list[str]:
        return list(dict.fromkeys(_LABEL.findall(self.markdown)))

    @property
    def weight(self) -> int:
        """Roughly its bytes in memory, with everything worked out."""
        return 900 + 7 * len(self.markdown)

    def analyse(self) -> tuple[dict[str, Level], set[str]]:
        """Each term at its highest level, and the words as spelled."""
        tokens = Counter(tokenise(self.text))
        counts: dict[str, int] = {}
        for token, count in tokens.items():
            for term in terms_of(token, self.language):
                counts[term] = counts.get(term, 0) + count
        often = max(2, damping(tokens.total()) * _OFTEN / (1 - _OFTEN))
        levels = {t: Level.OFTEN if n >= often else Level.MENTION for t, n in counts.items()}
        heading = tokenise(self.heading)
        levels |= dict.fromkeys(self._terms(tokenise("\n".join(self.labels))), Level.LABEL)
        levels |= dict.fromkeys(self._terms(heading), Level.TITLE)
        levels |= {f"{PAGE}{page}": Level.TITLE for page in self.pages}
        return levels, {word for token in (*tokens, *heading) for word in words_of(token)}

    @cached_property
    def line(self) -> str:
        """Every token's terms in order, a line each, so that `str.find` does the searching."""
        return "".join(
            [f" {' '.join(terms_of(token, self.language))} \n" for token in tokenise(self.text)]
        )

    @cached_property
    def starts(self) -> "array[int]":
        """Where each token starts in `text`."""
        return array("I", [match.start() for match in TOKEN.finditer(self.text)])

    def _terms(self, tokens: Iterable[str]) -> list[str]:
        return [term for token in tokens for term in terms_of(token, self.language)]


def damping(length: int) -> float:
    """How many mentions make a text of this many tokens half about a word, as in BM25."""
    return 1.2 * (0.4 + 0.6 * length / _TYPICAL_LENGTH)
