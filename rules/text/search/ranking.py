"""The one ranker: the rules that a query names, then those whose text has its words.

Every match is put in order by what the index knows of it. Only the best few are then read, for
phrases and nearness, so a common word costs little more than a rare one.
"""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from rules.text.contents import Contents
from rules.text.search import tuning
from rules.text.search.documents import Document, Level, damping
from rules.text.search.library import Found, Library
from rules.text.search.passages import best_passage, phrase_share, places_of
from rules.text.search.query import Probe, Query, Word
from rules.text.search.titles import TitleFit

_STRENGTH: dict[int, float] = dict(zip(Level, tuning.STRENGTHS, strict=True))
_BEGUN_STRENGTH = {level: tuning.BEGUN_SHARE * each for level, each in _STRENGTH.items()}


@dataclass(frozen=True, slots=True)
class _Evidence:
    """Where one word is. `below` are the rules under a title that has it."""

    worth: float
    strength: dict[int, float]
    titled: set[int]
    below: set[int]


class Ranking:
    """The matches of one query. Ties go to the lower key, which is usually the earlier rule."""

    def __init__(self, query: Query, library: Library) -> None:
        self._query = query
        self._library = library
        self._fit = TitleFit(query)
        found = library.find([probe for word in query.needed for probe in word.probes])
        self._evidence = [self._weigh(word, found) for word in query.needed]
        self.worth = {w.text: e.worth for w, e in zip(query.needed, self._evidence, strict=True)}
        self._unknown = [w for w in query.needed if not any(found[probe] for probe in w.probes)]
        self.matches = self._matches({key for keys in found.values() for key in keys})

    @property
    def suspects(self) -> list[Word]:
        """The words that may be typos: those found nowhere, or else the rarest, if none match."""
        if self._unknown or self.matches:
            return self._unknown
        return [max(self._query.needed, key=lambda word: self.worth[word.text])]

    def first(self, count: int) -> list[int]:
        """The keys of the best matches, in an order that doesn't depend on `count`."""
        named = self._named()
        if len(named) >= count:
            return named[:count]
        scores = self._rough_scores(self.matches.difference(named))
        rest = _best_first(scores)
        documents = self._library.documents(rest[: tuning.SHORTLIST])
        close = {key: scores[key] + self._close_score(key, doc) for key, doc in documents.items()}
        return [*named, *_best_first(close), *rest[tuning.SHORTLIST :]][:count]

    def _weigh(self, word: Word, found: Mapping[Probe, Found]) -> _Evidence:
        strength = {key: _STRENGTH[level] for key, level in found[word.whole].items()}
        for key, level in found[word.begun].items() if word.begun else ():
            strength[key] = max(strength.get(key, 0), _BEGUN_STRENGTH[level])
        worth = math.log(1 + tuning.NOMINAL_RULES / (len(strength) + 2))
        top = int(Level.TITLE)
        titled = {k for probe in word.probes for k, level in found[probe].items() if level == top}
        below = set()
        if len(self._query.needed) > 1 and not word.is_page:
            below = descendants(self._library.contents, titled)
            least = tuning.ANCESTOR_STRENGTH
            strength |= {key: least for key in below if strength.get(key, 0) < least}
        return _Evidence(worth, strength, titled, below)

    def _matches(self, keys: set[int]) -> set[int]:
        """Of the rules that have a word themselves, those with enough of the others."""
        if self._query.book:
            keys = {key for key in keys if self._library.contents[key].book == self._query.book}
        if not self._query.is_question:
            for each in self._evidence:
                keys &= each.strength.keys()
            return keys
        held = dict.fromkeys(keys, 0.0)
        for each in self._evidence:
            for key in keys & each.strength.keys():
                held[key] += each.worth
        enough = tuning.ENOUGH * max(held.values(), default=0)
        return {key for key, worth in held.items() if worth >= enough}

    def _named(self) -> list[int]:
        """The matches with every word in their own title or one above, best first."""
        contents = self._library.contents
        titled = [each.titled for each in self._evidence]
        keys = self.matches & set().union(*titled)
        for each in self._evidence:
            keys &= each.titled | each.below
        if all(word.is_page for word in self._query.needed):
            return sorted(keys)
        fits: dict[tuple[str, str], float] = {}
        depths: dict[int | None, int] = {}
        order = []
        for key in keys:
            node = contents[key]
            if (heading := (node.number, node.title)) not in fits:
                fits[heading] = self._fit(*heading)
            if node.parent not in depths:
                depths[node.parent] = len(contents.ancestors(node))
            own = sum(key in each for each in titled)
            order.append((-own, -fits[heading], depths[node.parent], key))
        return [key for *_, key in sorted(order)]

    def _rough_scores(self, keys: set[int]) -> dict[int, float]:
        scores = dict.fromkeys(keys, 0.0)
        for each in self._evidence:
            worth, strength = each.worth, each.strength
            for key in keys & strength.keys():
                scores[key] += worth * strength[key]
        return scores

    def _close_score(self, key: int, document: Document) -> float:
        """What reading the rule adds: repeats, a title that the query spells out, and phrases."""
        node = self._library.contents[key]
        places = {word.text: places_of(word, document) for word in self._query.needed}
        half = damping(len(document.starts))
        score = sum(self.worth[w] * len(at) / (len(at) + half) for w, at in places.items())
        if len(self._query.words) == 1:
            return score
        in_title = sum(each.worth for each in self._evidence if key in each.titled)
        score += tuning.TITLE_WEIGHT * in_title * self._fit.share(node.number, node.title) ** 2
        if len(places) > 1:
            score += tuning.PASSAGE_WEIGHT * best_passage(places, self.worth)[1]
        typed = [places.get(w.text) or places_of(w, document) for w in self._query.words]
        # The longer a phrase, the less likely that a rule has it by chance.
        weight = tuning.PHRASE_WEIGHT + tuning.PHRASE_WEIGHT_PER_WORD * len(typed)
        return score + sum(self.worth.values()) * weight * phrase_share(typed) ** 3


def descendants(contents: Contents, keys: Iterable[int]) -> set[int]:
    found: set[int] = set()
    waiting = list(keys)
    while waiting:
        node = contents.get(waiting.pop())
        if node and (children := contents.child_keys(node)) and children[0] not in found:
            found.update(children)
            waiting += children
    return found


def _best_first(scores: Mapping[int, float]) -> list[int]:
    return sorted(sorted(scores), key=scores.__getitem__, reverse=True)
