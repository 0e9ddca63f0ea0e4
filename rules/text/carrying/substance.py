"""Whether two wordings say the same. Punctuation may differ; a number or a negation may not."""

import re
import unicodedata
from functools import lru_cache

from rapidfuzz.distance import OSA, Indel

from rules.text.structure.blocks import CJK
from rules.text.structure.quotes import fold

Terms = tuple[str, ...]

_TERM = re.compile(
    rf"(?<![\w)])[-+](?=\d)|\d+(?:[.,/]\d+)*|[^\W\d_{CJK}]+|[^\W_]|[+%<>=≤≥×÷]|(?<=\d)-(?=\d)"
)
# A reference that follows a renumbering says what it did before.
_REFERENCE = re.compile(r"\b(?:pages?|pp?\.|rules?|sections?|chapters?|§) ?\d+(?:[.-]\d+)*[a-z]?")
_SPELLED_OUT = (
    (re.compile(r"\bcan(?:no|')t\b"), "can not"),
    (re.compile(r"\bwon't\b"), "will not"),
    (re.compile(r"n't\b"), " not"),
    (re.compile(r"(?<=\d),(?=\d{3}\b)"), ""),
    (re.compile(r"(?<=\d)'(?!\w)"), " inches"),
    (re.compile(r"\bre-(?=\w)"), "re"),
    (re.compile(r"&"), " and "),
)
_SPELLING = re.compile(r"(?<=\w{3}o)u(?=r)|(?<=\w{3}l)l(?=ed$|ing$)")
_NUMBERS = (
    *("zero", "one", "two", "three", "four", "five", "six"),
    *("seven", "eight", "nine", "ten", "eleven", "twelve"),
)
_SAME = {word: str(number) for number, word in enumerate(_NUMBERS)} | {
    "may": "can",
    "ft": "feet",
    "foot": "feet",
    "inch": "inches",
    "every": "each",
    "which": "that",
    "upon": "on",
    "whilst": "while",
    "towards": "toward",
    "defence": "defense",
    "centre": "center",
    "grey": "gray",
}
_ARTICLES = frozenset({"a", "an", "the"})
_NEGATIONS = frozenset(
    {"no", "not", "never", "none", "nor", "neither", "without", "unless", "except"}
    | {"nicht", "kein", "keine", "keinen", "nie", "ohne", "pas", "jamais", "nunca", "sin"}
    | {"не", "нет", "ни", "без", "нельзя", "不", "没"}
)
_SHORTEST_MISSPELT = 7


@lru_cache(maxsize=2048)
def terms(markdown: str) -> Terms:
    """The words, numbers and signs that carry a text's meaning, each in one spelling."""
    folded = fold(markdown)
    # "Zone A" isn't "Zone".
    text = re.sub(r"(?<=[\w,] )A\b", "aa", unicodedata.normalize("NFKC", folded)).lower()
    text = _REFERENCE.sub("elsewhere", text)
    for pattern, plainly in _SPELLED_OUT:
        text = pattern.sub(plainly, text)
    words = (word for word in _TERM.findall(text) if word not in _ARTICLES)
    return tuple(_SAME.get(word) or _SPELLING.sub("", word) for word in words)


def is_same(one: str, other: str) -> bool:
    """Whether nothing of substance differs. A mended misprint isn't of substance."""
    ours, theirs = terms(one), terms(other)
    if len(ours) != len(theirs):
        return False
    return all(a == b or _is_misprint(a, b) for a, b in zip(ours, theirs, strict=True))


def _is_misprint(one: str, other: str) -> bool:
    """Only the middle of a long word: its ends hold plurals, tenses and opposites."""
    is_long = min(len(one), len(other)) >= _SHORTEST_MISSPELT and (one + other).isalpha()
    has_same_ends = (one[:2], one[-1]) == (other[:2], other[-1])
    return is_long and has_same_ends and OSA.distance(one, other) == 1


def similarity(one: str, other: str) -> float:
    return Indel.normalized_similarity(terms(one), terms(other))


def negations(markdown: str) -> int:
    return sum(term in _NEGATIONS for term in terms(markdown))


def holds(whole: Terms, part: Terms) -> bool:
    return bool(part) and f" {' '.join(part)} " in f" {' '.join(whole)} "
