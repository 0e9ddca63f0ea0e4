"""A rule as search sees it."""

import re
import unicodedata
from array import array
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property, lru_cache
from itertools import repeat

from rules.text.search import tuning
from rules.text.search.query import Probe
from rules.text.search.tokens import PAGE, TOKEN, terms_of, tokenise, words_of
from rules.text.structure.plain import plain_text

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
        return 500 + 5 * len(self.markdown)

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

    def level(self, probe: Probe) -> int:
        """The highest level at which the probe finds a term, as the index would; 0 for none."""
        terms = self._summary[0]
        best = 0
        for needle in probe.needles:
            if (at := terms.find(needle)) >= 0:
                best = max(best, int(terms[terms.index("\t", at) + 1]))
        return 0 if best and best < Level.TITLE and probe.is_for_titles else best

    @property
    def words(self) -> list[str]:
        return self._summary[1].split()

    def places(self, probe: Probe) -> set[int]:
        """The ordinals of the tokens of `text` that the probe finds."""
        lines = self._tokens[1]
        found: set[int] = set()
        for needle in () if probe.is_for_titles else probe.needles:
            place = counted = 0
            while (at := lines.find(needle, counted + 1)) >= 0:
                place += lines.count("\n", counted, at)
                counted = at
                found.add(place - 1)
        return found

    @property
    def starts(self) -> "array[int]":
        """Where each token starts in `text`."""
        return self._tokens[0]

    # Terms are held in long strings: a tenth of the memory of sets, and `str.find` is quick.
    @cached_property
    def _summary(self) -> tuple[str, str]:
        levels, words = self.analyse()
        highest_first = sorted(levels.items(), key=lambda item: -item[1])
        return "".join(f" {term}\t{level}" for term, level in highest_first), " ".join(words)

    @cached_property
    def _tokens(self) -> tuple["array[int]", str]:
        """Where each token starts, and a line of terms for each."""
        matches = list(TOKEN.finditer(self.text))
        lines = map(_line_of, [match[1] or match[2] for match in matches], repeat(self.language))
        return array("I", map(re.Match.start, matches)), "".join(lines)

    def _terms(self, tokens: Iterable[str]) -> list[str]:
        return [term for token in tokens for term in terms_of(token, self.language)]


@lru_cache(maxsize=4096)
def _line_of(token: str, language: str) -> str:
    return "\n " + "\t ".join(terms_of(token, language)) + "\t"


def damping(length: int) -> float:
    """How many mentions make a text of this many tokens half about a word, as in BM25."""
    share = tuning.LENGTH_SHARE
    return tuning.SATURATION * (1 - share + share * length / tuning.TYPICAL_LENGTH)
