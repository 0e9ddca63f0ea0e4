"""What someone typed, as words to look for."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from rules.text.citing.names import split_qualifier
from rules.text.search.fillers import asking_words, filler_words
from rules.text.search.stems import stem
from rules.text.search.tokens import PAGE, TOKEN, is_unspaced, joined, spelling, words_of
from rules.text.search.tuning import LONGEST_QUERY, MOST_WORDS

UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
QUOTED = re.compile(r'(?<!\S)["“]([^"“”]*)["”]')
PAGE_CITED = re.compile(r"(?<!\w)(?:pp?|pg|pages?|seite|стр)\.? ?(\d{1,4})(?!\.?\d)", re.IGNORECASE)
BEFORE_A_NUMBER = re.compile(r"(?<!\w)(?:rule|section|regulation) (?=\d)", re.IGNORECASE)


@dataclass(frozen=True)
class Probe:
    """One look-up: any of `terms`, or else the other terms that start with `prefix`."""

    terms: tuple[str, ...]
    prefix: str = ""

    @property
    def is_for_titles(self) -> bool:
        """One letter starts some word of nearly every rule's text."""
        return len(self.prefix) == 1

    @cached_property
    def needles(self) -> tuple[str, ...]:
        """What to find in a text that has a space before each term and a tab after it."""
        return (f" {self.prefix}",) if self.prefix else tuple(f" {term}\t" for term in self.terms)


@dataclass(frozen=True)
class Word:
    """A folded word, typed as `token`. `begun` looks for the words that it may grow into."""

    text: str
    token: str
    whole: Probe
    begun: Probe | None = None
    is_optional: bool = False

    @property
    def probes(self) -> tuple[Probe, ...]:
        return (self.whole, self.begun) if self.begun else (self.whole,)

    @property
    def is_page(self) -> bool:
        return self.text.startswith(PAGE)


@dataclass(frozen=True)
class Query:
    """`book` is a code typed beside a page. A question's rule needn't have all its words."""

    text: str
    words: tuple[Word, ...]
    languages: tuple[str, ...]
    book: str = ""
    is_question: bool = False

    @cached_property
    def needed(self) -> tuple[Word, ...]:
        words = [word for word in self.words if not word.is_optional] or self.words
        return tuple({word.text: word for word in words}.values())

    @cached_property
    def spelling(self) -> str:
        return spelling(self.text)

    def reworded(self, corrections: Mapping[str, str]) -> str:
        """The text as typed, with other spellings for some of its folded words."""

        def correct(token: re.Match[str]) -> str:
            words = words_of(token[0])
            if corrections.keys().isdisjoint(words):
                return token[0]
            return "-".join(corrections.get(word, word) for word in words)

        return TOKEN.sub(correct, self.text)


def parse_query(typed: str, languages: tuple[str, ...], codes: Collection[str] = ()) -> Query:
    """Any text is a query, though it may have no words. `codes` are the books'."""
    printable = UNPRINTABLE.sub(" ", typed.lstrip()[:LONGEST_QUERY])
    text = " ".join(QUOTED.sub(r"\1", unicodedata.normalize("NFC", printable)).split())
    text = BEFORE_A_NUMBER.sub("", text)
    pages = [_page(number) for number in PAGE_CITED.findall(text)]
    rest = PAGE_CITED.sub(" ", text)
    words = list(_words(rest, languages))
    books = {spelling(code): code for code in codes if pages}
    book = next((books[word.text] for word in words if word.text in books), "")
    words = [word for word in words if word.text not in books]
    openings = {"-".join(word.text for word in words[:count]) for count in (1, 2)}
    asks = text.endswith(("?", "？")) or bool(openings & asking_words(*languages))
    words = _with_neighbours(words, languages)
    if words and not rest.endswith((" ", "?", "？")):
        words[-1] = _as_begun(words[-1])
    return Query(text, (*pages, *words)[:MOST_WORDS], languages, book, asks)


def _page(number: str) -> Word:
    # Some games do have a rule or a counter called "P1".
    page = f"{PAGE}{int(number)}"
    return Word(page, page, Probe((page, f"p{int(number)}")))


def _words(text: str, languages: tuple[str, ...]) -> Iterator[Word]:
    """What is in closing brackets is optional, so that "Ram (3)" finds "Ram (X)"."""
    fillers = filler_words(*languages)
    qualifier_start = len(split_qualifier(text)[0])
    covered = 0
    for match in TOKEN.finditer(text):
        group = match.lastindex or 0
        token, (start, end) = match[group], match.span(group)
        for word in words_of(token) if end > covered else ():
            is_optional = word in fillers or start >= qualifier_start
            yield Word(word, token, Probe(_with_stems([word], languages)), None, is_optional)
        covered = end


def _with_neighbours(words: list[Word], languages: tuple[str, ...]) -> list[Word]:
    """Let "re-roll" and "fire ball" find "reroll" and "fireball"."""
    compounds = [{joined(words_of(word.token))} for word in words]
    for at, pair in enumerate(pairwise(words)):
        if all(w.text.isalpha() and not w.is_optional and not is_unspaced(w.text) for w in pair):
            for each in compounds[at : at + 2]:
                each.add(joined((pair[0].text, pair[1].text)))
    return [
        replace(word, whole=Probe(_with_stems([word.text, *sorted(others)], languages)))
        for word, others in zip(words, compounds, strict=True)
    ]


def _as_begun(word: Word) -> Word:
    if is_unspaced(word.text):
        return word
    # "4" leads on to rule 4.2, but not to 40.
    prefix = f"{word.text}." if word.text.isdigit() else word.text
    return replace(word, begun=Probe(word.whole.terms, prefix))


def _with_stems(words: Iterable[str], languages: tuple[str, ...]) -> tuple[str, ...]:
    forms = ((word, *(stem(word, language) for language in languages)) for word in words)
    return tuple(dict.fromkeys(term for terms in forms for term in terms))
