"""Reasons gathered at the end of a sheet, each under the name of what it explains."""

import re
from collections import Counter, defaultdict
from typing import Generic, TypeVar

from rules.importing.sheets.lines.markers import AUTHOR

_Named = TypeVar("_Named")

APPENDIX = re.compile(
    rf"(?:appendix(?: \w)?\W+)?(?:{AUTHOR} "
    r"(?:notes|commentary|comments|thoughts|diary)|commentary|rationales?|reason(?:s|ing)(?: .*)?"
    r"|explanations|(?:notes on|behind|why(?: we made)?) (?:the|these) \w+\??)|appendix",
    re.IGNORECASE,
)
_LABEL = re.compile(r"[*_]{0,3}(\w[^:\n]{0,99}?)(?:[*_]{0,3}(?::| [-–—])[*_]{0,3}|\.?\*\*\.?)\s+")
_WORDS = re.compile(r"[^\W_]+")
_BRACKETS = re.compile(r" \([^()]*\)$")
_SMALL_WORDS = frozenset({"a", "an", "and", "for", "in", "of", "on", "the", "to", "rule", "rules"})
_MOST_ALIKE = 20


def read_label(text: str) -> tuple[str, str] | None:
    """The name that opens a paragraph, and the rest of it."""
    match = _LABEL.match(text)
    return (match[1], text[match.end() :]) if match and len(match[1].split()) <= 10 else None


class Names(Generic[_Named]):
    """Finds things by a name that their author may not have repeated exactly."""

    def __init__(self) -> None:
        self._exact: dict[frozenset[str], _Named] = {}
        self._holding: defaultdict[str, list[frozenset[str]]] = defaultdict(list)

    def add(self, name: str, named: _Named) -> None:
        words = _words(name)
        if words and words not in self._exact:
            self._exact[words] = named
            for word in words:
                self._holding[word].append(words)

    def find(self, name: str) -> _Named | None:
        words = _words(name)
        if words in self._exact:
            return self._exact[words]
        shared = Counter(
            known for word in sorted(words) for known in self._holding[word][:_MOST_ALIKE]
        ).most_common(2)
        if not shared or (len(shared) > 1 and shared[0][1] == shared[1][1]):
            return None
        best, count = shared[0]
        return self._exact[best] if 2 * count > len(words) or best <= words else None


def _words(name: str) -> frozenset[str]:
    words = _WORDS.findall(_BRACKETS.sub("", name[:200]).casefold())
    return frozenset(word.removesuffix("s") for word in words if word not in _SMALL_WORDS)
