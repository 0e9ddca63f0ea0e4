"""How well a query names a rule."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from rules.text.citing.names import split_qualifier
from rules.text.search import tuning
from rules.text.search.fillers import filler_words
from rules.text.search.query import Query
from rules.text.search.tokens import spelling, terms_of, tokenise, words_of


@dataclass(frozen=True, slots=True)
class _Heading:
    """`words` has the terms of each word that matters: not "the", and not a closing "(X)"."""

    spellings: tuple[str, ...]
    short_spelling: str
    words: tuple[tuple[str, ...], ...]


@lru_cache(maxsize=2048)
def _heading(number: str, title: str, languages: tuple[str, ...]) -> _Heading:
    name = split_qualifier(title)[0]
    tokens = tokenise(name or number)
    fillers = filler_words(*languages)
    telling = [token for token in tokens if not fillers.issuperset(words_of(token))] or tokens
    return _Heading(
        spellings=tuple(map(spelling, filter(None, [title, number, f"{number} {title}"]))),
        short_spelling=spelling(name),
        words=tuple(_terms(token, languages) for token in telling),
    )


def _terms(token: str, languages: Iterable[str]) -> tuple[str, ...]:
    return tuple({term for language in languages for term in terms_of(token, language)})


class TitleFit:
    """Scores headings against one query."""

    def __init__(self, query: Query) -> None:
        self._query = query
        self._terms = {term for word in query.words for term in word.whole.terms}
        self._prefixes = tuple(word.begun.prefix for word in query.words if word.begun)

    def __call__(self, number: str, title: str) -> float:
        """Most for the very title or number, then its words in any form, then a part."""
        heading = _heading(number, title, self._query.languages)
        typed = self._query.spelling
        if typed in heading.spellings:
            return tuning.FIT_EXACT
        if typed == heading.short_spelling:
            return tuning.FIT_UNQUALIFIED
        share = self._share(heading)
        if share == 1:
            return tuning.FIT_INFLECTED
        # Of "Ramp" and "Rampage", "ram" has typed more of the first.
        begun = [len(typed) / len(each) for each in heading.spellings if each.startswith(typed)]
        return share + (tuning.FIT_BEGUN + tuning.FIT_BEGUN_BY_LENGTH * max(begun) if begun else 0)

    def share(self, number: str, title: str) -> float:
        """How much of the heading the query has, from 0 to 1."""
        return self._share(_heading(number, title, self._query.languages))

    def _share(self, heading: _Heading) -> float:
        found = 0.0
        for terms in heading.words:
            if not self._terms.isdisjoint(terms):
                found += 1
            elif any(term.startswith(self._prefixes) for term in terms):
                found += tuning.FIT_BEGUN_WORD
        return found / len(heading.words) if found else 0
