"""Where a query's words stand in a rule's text."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise

from rules.text.search import tuning
from rules.text.search.documents import Document
from rules.text.search.query import Word


def places_of(word: Word, document: Document) -> set[int]:
    places = document.places(word.whole)
    return places | document.places(word.begun) if word.begun else places


def best_passage(places: Mapping[str, set[int]], worth: Mapping[str, float]) -> tuple[int, float]:
    """Where the most worth stands closest together, and that worth, less a little for gaps."""
    if len(places) == 1:
        [(word, found)] = places.items()
        return (min(found), worth[word]) if found else (0, 0)
    marks = sorted((place, word) for word, found in places.items() for place in found)
    inside: Counter[str] = Counter()
    best, first, total = (0, 0.0), 0, 0.0
    for place, word in marks:
        total += 0 if inside[word] else worth[word]
        inside[word] += 1
        while place - marks[first][0] > tuning.NEAR or inside[marks[first][1]] > 1:
            leaving = marks[first][1]
            inside[leaving] -= 1
            total -= 0 if inside[leaving] else worth[leaving]
            first += 1
        score = round(total * (1 - tuning.GAP_COST * (place - marks[first][0])), 6)
        if score > best[1]:
            best = marks[first][0], score
    return best


def phrase_share(places: Sequence[set[int]]) -> float:
    """The longest run of the words in the order typed, from 0 (no two) to 1 (all of them)."""
    longest, runs = 0, dict.fromkeys(places[0], 0)
    for before, found in pairwise(places):
        # Both halves of "re-roll" are at one place.
        steps = ((place, place - 1 if place - 1 in before else place) for place in found)
        runs = {place: runs.get(last, -1) + 1 for place, last in steps}
        longest = max(longest, max(runs.values(), default=0))
    return longest / max(1, len(places) - 1)
