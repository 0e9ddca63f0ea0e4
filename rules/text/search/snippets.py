"""A line or two of a rule, around what was looked for."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping

from rules.text.search.documents import Document
from rules.text.search.passages import best_passage, places_of
from rules.text.search.query import Query
from rules.text.search.tokens import TOKEN
from rules.text.search.tuning import SNIPPET_LEAD, SNIPPET_LENGTH

# Pieces of plain text, each with whether it is a match.
Snippet = tuple[tuple[str, bool], ...]


def make_snippet(document: Document, query: Query, worth: Mapping[str, float]) -> Snippet:
    """The best passage, or the opening words of a rule that only its title found."""
    text, starts = document.text, document.starts
    if not starts:
        return ()
    places = {word.text: places_of(word, document) for word in query.needed}
    start, end = _window(document, starts[best_passage(places, worth)[0]])
    shown = range(bisect_left(starts, start), bisect_left(starts, end))
    spans = sorted(
        (starts[place], _end_of(text, starts[place], word))
        for word, found in places.items()
        for place in found
        if place in shown
    )
    pieces = list(_pieces(text, start, end, spans))
    pieces[0] = ("… " if start and text[start - 1] != "\n" else "") + pieces[0][0], False
    pieces[-1] = pieces[-1][0] + (" …" if end < len(text) else ""), False
    return tuple((piece.replace("\n", " "), is_match) for piece, is_match in pieces if piece)


def _window(document: Document, at: int) -> tuple[int, int]:
    """From a little before `at`, and if possible from the start of a line or sentence."""
    text, starts = document.text, document.starts
    earliest = max(0, at - SNIPPET_LEAD)
    openings = [text.find(mark, earliest, at) + len(mark) for mark in ("\n", ". ", "。")]
    start = min((each for each in openings if each > max(earliest, 1)), default=None)
    if start is None or not earliest:
        start = starts[bisect_left(starts, earliest)] if earliest else 0
    if start + SNIPPET_LENGTH >= len(text):
        return start, len(text)
    end = starts[bisect_right(starts, start + SNIPPET_LENGTH) - 1]
    return start, start + len(text[start : end if end > at else start + SNIPPET_LENGTH].rstrip())


def _end_of(text: str, start: int, word: str) -> int:
    token = TOKEN.match(text, start)
    return token.end() if token and token[1] else start + len(word)


def _pieces(
    text: str, start: int, end: int, spans: list[tuple[int, int]]
) -> Iterator[tuple[str, bool]]:
    """Plain and matching pieces by turns, with a plain one at each end."""
    merged: list[list[int]] = []
    for left, right in spans:
        if merged and left <= merged[-1][1]:
            merged[-1][1] = max(right, merged[-1][1])
        else:
            merged.append([left, right])
    for left, right in merged:
        yield text[start:left], False
        start = min(right, end)
        yield text[left:start], True
    yield text[start:end], False
