"""An index as JSON, for static/js/offline/search.js."""

import string
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from rules.text.contents import Node
from rules.text.search import tuning
from rules.text.search.documents import Document, Level
from rules.text.search.fillers import asking_words, filler_words
from rules.text.search.inflections import stem_tables
from rules.text.search.patterns import javascript_patterns
from rules.text.search.tokens import LETTERS, PAGE, joined, tokenise, words_of

# None of these needs escaping in JSON or HTML. The first half end a number, and the rest go on.
_DIGITS = string.ascii_letters + string.digits + "-_"
_BASE = len(_DIGITS) // 2
# Where `casefold` goes further than JavaScript's `toLowerCase`.
_CASES = {letter: letter.casefold() for letter in "ßς\u0345"}


def export_index(
    rules: Iterable[tuple[Node, Document]], languages: Sequence[str], codes: Collection[str]
) -> dict[str, Any]:
    """Rules are numbered in the order of their keys, so ties fall as they do on the server."""
    ordered = sorted(rules, key=lambda rule: rule[0].key)
    numbers: dict[int | None, int] = {node.key: at for at, (node, _) in enumerate(ordered)}
    postings: dict[str, list[tuple[int, Level]]] = defaultdict(list)
    words: set[str] = set()
    tokens: set[str] = set()
    for number, (_, document) in enumerate(ordered):
        levels, spelled = document.analyse()
        words |= spelled
        tokens.update(tokenise(f"{document.heading}\n{document.text}"))
        for term, level in levels.items():
            postings[term].append((number, level))
    # JavaScript compares strings by their UTF-16.
    terms = sorted(postings, key=lambda term: term.encode("utf-16-be"))
    stemmed = words | {joined(words_of(token)) for token in tokens}
    return {
        "rules": [
            [n.key, numbers.get(n.parent), n.book, n.number, n.title, each.language, each.text]
            for n, each in ordered
        ],
        "terms": " ".join(terms),
        "postings": " ".join(_packed(postings[term]) for term in terms),
        "isWord": "".join("1" if term in words else "0" for term in terms),
        "stems": {language: stem_tables(stemmed, language) for language in languages},
        "codes": list(codes),
        "asking": sorted(asking_words(*languages)),
        "fillers": sorted(filler_words(*languages)),
        "patterns": javascript_patterns(),
        "letters": _CASES | {chr(code): plain for code, plain in LETTERS.items()},
        "pageSign": PAGE,
        "digits": _DIGITS,
        "tuning": {name: value for name, value in vars(tuning).items() if name.isupper()},
    }


def _packed(postings: Iterable[tuple[int, Level]]) -> str:
    """Each rule's distance from the last, with its level, lowest digit first."""
    digits, last = [], 0
    for number, level in postings:
        value, last = (number - last) * len(Level) + level - 1, number
        while value >= _BASE:
            value, digit = divmod(value, _BASE)
            digits.append(_DIGITS[_BASE + digit])
        digits.append(_DIGITS[value])
    return "".join(digits)
