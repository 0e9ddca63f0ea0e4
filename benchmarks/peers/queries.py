"""What people type when they want one rule, made from the book's own titles by seed."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from random import Random
from string import ascii_lowercase

from benchmarks.peers.book import Rule

_WORD = re.compile(r"\w+(?:[.,'’-]\w+)*")
_LONG_WORD = re.compile(r"[^\W\d]{5,}")
_SHORTEST_PREFIX = 4


@dataclass(frozen=True)
class Query:
    """`right` are the slugs of the rules with the title, or the number, that it was made from."""

    kind: str
    text: str
    right: frozenset[str]


def make_queries(rules: Sequence[Rule], count: int, random: Random) -> list[Query]:
    """The kinds take turns. Whether a title suits a kind never depends on any site's answer."""
    named = defaultdict(set)
    for rule in rules:
        for name in filter(None, {rule.title, rule.number}):
            named[" ".join(_WORD.findall(name.lower()))].add(rule.slug)
    kinds: dict[str, Callable[[str], str]] = {
        "typo": lambda name: _mistyped(name, named, random),
        "prefix": lambda name: _unfinished(name, named, random),
        "number": lambda name: name if re.search(r"\d", name) else "",
    }
    supplies = [
        [
            Query(kind, text, frozenset(named[name]))
            for name in random.sample(sorted(named), len(named))
            if (text := alter(name))
        ]
        for kind, alter in kinds.items()
    ]
    turns = cycle([cycle(supply) for supply in supplies if supply])
    return [next(supply) for supply in islice(turns, count)]


def _mistyped(name: str, names: Collection[str], random: Random) -> str:
    """One letter of one word is dropped, doubled, swapped or wrong."""
    if not (words := list(_LONG_WORD.finditer(name))):
        return ""
    word = random.choice(words)
    at = random.randrange(word.start(), word.end() - 1)
    first, second = name[at], name[at + 1]
    slips = [second, 2 * first + second, second + first, random.choice(ascii_lowercase) + second]
    typed = name[:at] + random.choice(slips) + name[at + 2 :]
    return "" if typed in names else typed


def _unfinished(name: str, names: Collection[str], random: Random) -> str:
    """Cut inside a word, but late enough that no other title starts so."""
    rivals = [other for other in names if other != name and other[:2] == name[:2]]
    cuts = [
        name[:end]
        for end in range(max(_SHORTEST_PREFIX, len(name) // 2), len(name))
        if name[end - 2 : end + 1].isalpha() and not any(r.startswith(name[:end]) for r in rivals)
    ]
    return random.choice(cuts) if cuts else ""
