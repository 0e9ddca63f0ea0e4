"""Finding quoted words in Markdown, whatever their quote marks, dashes and formatting."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from rules.text.structure.blocks import CJK
from rules.text.structure.plain import MARKUP, plain_text, shown
from rules.text.structure.sentences import split_sentences

ELLIPSES = ("…", "...", "[…]", "[...]")
_SAME = str.maketrans(
    dict.fromkeys('"“”„‟‘’‚‛«»′″', "'")
    | dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("\xa0\u2009\u202f\u3000", " ")
)
_LETTER = rf"[^\W_{CJK}]"
# A number is one word, so that "3" isn't found in "3.5" or "1,300".
_INSIDE_A_WORD = re.compile(rf"(?<={_LETTER}){_LETTER}|(?<=\d)[.,]\d|(?<=\d[.,])\d")
_WORD = re.compile(rf"{_LETTER}+|[^\W_]")


def fold(markdown: str) -> str:
    """Text with every difference taken out that a person quoting it wouldn't notice, but case."""
    return " ".join(plain_text(markdown).translate(_SAME).split())


def name_key(name: str) -> str:
    """A name in the form in which two spellings of it are equal."""
    return fold(name).casefold().strip(" '.:：。").replace(" ", "")


def words_of(markdown: str) -> list[str]:
    return _WORD.findall(fold(markdown).lower())


def without_ellipses(text: str) -> str:
    for ellipsis in ELLIPSES:
        text = text.removeprefix(ellipsis).removesuffix(ellipsis)
    return text.strip()


def is_fragment(text: str) -> bool:
    """Whether an ellipsis says that this is only part of a longer wording."""
    return text.startswith(ELLIPSES) or text.endswith(ELLIPSES)


class Wording:
    """The folded words of a rule, each character tied to its offset in the Markdown."""

    def __init__(self, markdown: str) -> None:
        letters: list[str] = []
        self._places: list[tuple[int, int]] = []
        for letter, start, end in _visible(markdown.translate(_SAME)):
            if letter != " " or (letters and not letters[-1].isspace()):
                letters.append(letter)
                self._places.append((start, end))
        self._text = "".join(letters)
        self._openings = set(_sentence_openings(self._text))

    def find(self, quoted: str, start: int, end: int) -> list[tuple[int, int]]:
        """Each place between two offsets that holds the quoted words, as whole words."""
        wanted = fold(quoted)
        if not wanted:
            return []
        pattern = re.compile(f"(?i:{re.escape(wanted[0])}){re.escape(wanted[1:])}")
        matches = list(self._whole_words(pattern, start, end))
        found = [m for m in matches if m[0] == wanted or m.start() in self._openings]
        # The capital may equally be the quotation's own, at the start of its author's sentence.
        if not found and wanted[0].isupper():
            found = matches
        return [self._place_of(match) for match in found]

    def words(self, start: int, end: int) -> list[tuple[str, int, int]]:
        """Each word between two offsets, in lower case, with its own offsets."""
        matches = _WORD.finditer(self._text, self._index(start), self._index(end))
        return [(match[0].lower(), *self._place_of(match)) for match in matches]

    def opens_sentence(self, offset: int) -> bool:
        return self._index(offset) in self._openings

    def is_a_name(self, offset: int) -> bool:
        """Whether the word at an offset would have its capital even in mid-sentence."""
        word = _WORD.search(self._text, self._index(offset))
        if not word or word[0] == "I" or word[0][1:] != word[0][1:].lower():
            return True
        uses = re.finditer(rf"\b{word[0]}\b", self._text)
        return any(use.start() not in self._openings for use in uses)

    def _whole_words(
        self, pattern: re.Pattern[str], start: int, end: int
    ) -> Iterator[re.Match[str]]:
        index, last = self._index(start), self._index(end)
        while match := pattern.search(self._text, index, last):
            if any(_INSIDE_A_WORD.match(self._text, edge) for edge in match.span()):
                index = match.start() + 1
            else:
                index = match.end()
                yield match

    def _index(self, offset: int) -> int:
        return bisect_left(self._places, (offset, 0))

    def _place_of(self, match: re.Match[str]) -> tuple[int, int]:
        return self._places[match.start()][0], self._places[match.end() - 1][1]


def _visible(markdown: str) -> Iterator[tuple[str, int, int]]:
    """Each character a reader sees. Cells are parted like lines, so no quotation spans two."""
    position = 0
    for markup in MARKUP.finditer(markdown):
        yield from ((markdown[at], at, at + 1) for at in range(position, markup.start()))
        if markup.lastgroup in ("code", "stars"):
            yield from ((markdown[at], at, at + 1) for at in range(*markup.span(markup.lastgroup)))
        elif markup.lastgroup:
            yield "\n" if markup["pipe"] else shown(markup), *markup.span()
        position = markup.end()
    yield from ((markdown[at], at, at + 1) for at in range(position, len(markdown)))


def _sentence_openings(folded: str) -> Iterator[int]:
    for line in re.finditer(r".+", folded):
        for start, end in split_sentences(folded, *line.span()):
            yield start
            if word := _WORD.search(folded, start, end):
                yield word.start()
    yield from (label.end() for label in re.finditer(": ", folded))
