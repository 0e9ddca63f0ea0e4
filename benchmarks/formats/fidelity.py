"""Each format of a real book against another, usually its Markdown."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from rapidfuzz.distance import LCSseq

from benchmarks.report import Figure
from rules.importing.books import read_book
from rules.text.structure.blocks import CJK
from rules.text.structure.plain import plain_text

# Each file, and the one that it is measured against.
TWINS = {
    "fate-condensed/fate-condensed.html": "fate-condensed.md",
    "fate-condensed/fate-condensed-publisher.html": "fate-condensed.md",
    "srd-5.1/srd-5.1.docx": "srd-5.1.md",
    "srd-5.1/srd-5.1.txt": "srd-5.1.md",
    "srd-5.1/srd-5.1.pdf": "srd-5.1.md",
    "black-hack/english-1.2.pdf": "english-1.2.md",
    "black-hack/german-1.0.pdf": "german-1.0.md",
    "black-hack/german-1.1.pdf": "german-1.1.md",
    "black-hack/japanese-1.1.pdf": "japanese-1.1.md",
    "robocup-ssl/rules-2022.pdf": "rules-2022.html",
    "robocup-ssl/rules-2023.pdf": "rules-2023.html",
}
TARGETS = {"headings": 95, "words": 99}

_WORD = re.compile(rf"(?=\w)[{CJK}]|[^\W_{CJK}]+")
_PICTURE = re.compile(r"!\[[^\]]*\]\([^)]*\)")


def fidelity(path: Path, twin: Path, show_missing: bool) -> Iterator[Figure]:
    for what, target in TARGETS.items():
        expected, found = _read(twin)[what], _read(path)[what]
        kept = _common_in_order(expected, found)
        detail = f"{kept:,} of {len(expected):,}; {len(found) - kept:,} others"
        share = 100 * kept / len(expected)
        yield Figure(f"{path.name}: {what}", share, "%", detail=detail, at_least=target)
        if show_missing:
            print("  missing:", (Counter(expected) - Counter(found)).most_common(40))
            print("  others:", (Counter(found) - Counter(expected)).most_common(40))


@cache
def _read(path: Path) -> dict[str, list[str]]:
    """A book's title counts among its words, since a format may or may not make it a rule."""
    book = read_book([path])
    headings, words = [], _words(book.title)
    for index, rule in enumerate(book.rules):
        heading = _words(f"{rule.number} {rule.title}")
        if index or rule.title not in (book.title, "Introduction"):
            headings.append("".join(heading))
            words += heading
        words += _words(plain_text(_PICTURE.sub("", rule.text)))
    return {"headings": headings, "words": words}


def _words(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFKC", text).casefold())


def _common_in_order(expected: list[str], found: list[str]) -> int:
    # The comparison is fastest on small numbers, so the commonest words get those.
    ranks = {word: rank for rank, (word, _) in enumerate(Counter(expected).most_common())}
    return LCSseq.similarity([ranks[w] for w in expected], [ranks[w] for w in found if w in ranks])
