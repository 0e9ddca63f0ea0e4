"""Stems as tables, for a search that has no stemmer.

A stem matters only if the book has it. So the real stemmer is shown the book's words and stems
with many endings, and the tables say which keep the stem: "collided" finds a book's "collide".
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from importlib import import_module
from typing import Any

from rapidfuzz.distance import Prefix
from snowballstemmer.among import Among  # type: ignore[import-untyped]

from rules.text.search.stems import algorithm_for, stem, stem_all
from rules.text.search.tokens import fold, is_unspaced

# About a second's stemming. A book large enough to reach it shows which endings are common.
_MOST_TRIALS = 900_000
_FEWEST_ENDINGS = 20
_VOWELS = "aeiouyаеиоуыьэюяй"


def stem_tables(words: Collection[str], language: str) -> dict[str, Any]:
    """`forms` has the book's own words by their stems, and `paradigms` tell the stems of others."""
    forms = defaultdict(list)
    by_algorithm: dict[str, dict[str, str]] = defaultdict(dict)
    for word in sorted(words):
        if (its_stem := stem(word, language)) != word:
            forms[its_stem].append(word)
        if word.isalpha() and not is_unspaced(word) and (name := algorithm_for(word, language)):
            by_algorithm[name][word] = its_stem
    return {
        "forms": ",".join(" ".join([key, *each]) for key, each in forms.items()),
        "paradigms": [_paradigms(stems, name) for name, stems in by_algorithm.items()],
    }


def _paradigms(stems: dict[str, str], algorithm: str) -> dict[str, Any]:
    """Each group is a joint, a "1" or "0" for each ending, and the roots that take those so."""
    roots = {each: each for each in stems.values()} | stems
    bases = [(root, *base) for root in sorted(roots) for base in _bases(root, roots[root])]
    # The Ukrainian stemmer isn't compiled.
    trials = _MOST_TRIALS // (20 if algorithm == "ukrainian" else 1)
    endings = _endings(stems, algorithm)[: max(trials // len(bases), _FEWEST_ENDINGS)]
    groups = defaultdict(list)
    for root, joint, base in bases:
        wanted = roots[root]
        found = stem_all([base + ending for ending in endings], algorithm)
        if wanted in found:
            taken = "".join(["1" if each == wanted else "0" for each in found])
            groups[joint, taken].append(root)
    return {"endings": endings, "groups": [[*key, " ".join(each)] for key, each in groups.items()]}


def _bases(root: str, its_stem: str) -> Iterator[tuple[str, str]]:
    """What an ending may be put on: "jump-ed", "mov-ed" and "stopp-ed"."""
    yield "whole", root
    if len(root) < 3:
        return
    if root[-1] in _VOWELS:
        yield "clipped", root[:-1]
    elif root == its_stem and root[-2] in _VOWELS:
        yield "doubled", root + root[-1]


def _endings(stems: dict[str, str], algorithm: str) -> list[str]:
    """The book's own, commonest first, then the others that the stemmer knows, shortest first."""
    seen = Counter(word[Prefix.similarity(word, root) :] for word, root in stems.items())
    listed = {fold(each) for each in _looked_for(algorithm)}
    # A stemmer needs no table to take off one letter.
    known = sorted(listed.union(*listed), key=lambda ending: (len(ending), ending))
    endings = [*(ending for ending, _ in seen.most_common()), *known]
    return [ending for ending in dict.fromkeys(endings) if ending.isalpha()]


def _looked_for(algorithm: str) -> Iterable[str]:
    """The strings in a Snowball stemmer's tables. Most are endings, and the rest do no harm."""
    module = import_module(f"snowballstemmer.{algorithm}_stemmer")
    stemmer = getattr(module, f"{algorithm.title()}Stemmer")
    tables = (each for each in vars(stemmer).values() if isinstance(each, list | tuple))
    return (entry.s for table in tables for entry in table if isinstance(entry, Among))
