"""Real pairs of editions. Their titles give the answer, for the rules whose titles are unique."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from benchmarks.matching.cases import Case
from rules.importing.books import read_book
from rules.text.citing.catalogue import Candidate
from rules.text.citing.names import exact_key, fold_words
from rules.text.structure.plain import plain_text

# Patterns for the older edition's files and the newer one's.
PAIRS = {
    "SRD": ("srd-5.1/srd-5.1.md", "srd-5.2.1"),
    "Black Hack": ("black-hack/german-1.0.md", "black-hack/german-1.1.md"),
    "Mausritter": ("mausritter/srd-2.3.md", "mausritter/srd-2.3.1.md"),
    "RoboCup": ("robocup-ssl/rules-2022.html", "robocup-ssl/rules-2023.html"),
    "Cairn": ("cairn/1e-srd.md", "cairn/2e-*.md"),
}


@cache
def read_edition(corpus: Path, pattern: str) -> list[Candidate]:
    rules: list[Candidate] = []
    above: list[int] = []
    for key, rule in enumerate(read_book(sorted(corpus.glob(pattern))).rules):
        del above[rule.depth :]
        parent = above[-1] if above else None
        rules.append(Candidate(key, rule.title, rule.number, (), parent, rule.text))
        above.append(key)
    return rules


def real_case(old: Sequence[Candidate], new: Sequence[Candidate]) -> Case:
    """Rules with text are the same if no others have their title, or it and their parent's."""
    pairs: dict[int, int] = {}
    for with_parent in (False, True):
        olds, news = _by_name(old, with_parent), _by_name(new, with_parent)
        for name, keys in olds.items():
            if len(keys) == len(news.get(name, [])) == 1:
                pairs[keys[0]] = news[name][0]
    reworded = {(was, now) for was, now in pairs.items() if _words(old[was]) != _words(new[now])}
    return Case(old, new, set(pairs.items()), reworded, is_complete=False)


def _by_name(rules: Sequence[Candidate], with_parent: bool) -> dict[tuple[str, str], list[int]]:
    names = defaultdict(list)
    for rule in rules:
        if rule.title and rule.text:
            above = rules[rule.parent].title if with_parent and rule.parent is not None else ""
            names[exact_key(above), exact_key(rule.title)].append(rule.key)
    return names


def _words(rule: Candidate) -> list[str]:
    return fold_words(plain_text(rule.text))
