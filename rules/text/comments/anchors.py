"""The words that a comment is about, and where they are after the text has been edited.

Texts here are plain: paragraphs are parted by a blank line, and items and rows by a line break.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from rules.text.comments.lineage import (
    PARAGRAPH,
    Paragraphs,
    Prose,
    edited_paragraph,
    heir,
    sole_partner,
)
from rules.text.icons import ICON

_ALIKE = str.maketrans("‘’“”–—", "''\"\"--")
# Enough to tell apart the places where a sentence repeats some words.
_WORDS_COMPARED = 12


@dataclass(frozen=True, slots=True)
class Anchor:
    """A stretch of one paragraph of `text`.

    It keeps the whole text, since only that tells its words from a twin of theirs elsewhere.
    """

    text: str
    start: int
    end: int

    @property
    def quote(self) -> str:
        return self.text[self.start : self.end]

    @property
    def paragraph(self) -> int:
        """Counted from 0."""
        return self.text.count("\n\n", 0, self.start)

    @property
    def around(self) -> tuple[str, str]:
        """What its paragraph says before and after it."""
        before, after = self.text[: self.start], self.text[self.end :]
        return before.rpartition("\n\n")[2], after.partition("\n\n")[0]


def anchors_in(
    text: str, words: str = "", paragraph: int | None = None, before: str = ""
) -> list[Anchor]:
    """Every place that someone may mean by these words, or by a paragraph with no words.

    Case, spacing, icons and the style of quotation marks don't matter. `before` is what leads up
    to the words, as far as it is known, and tells repeats apart.
    """
    spans = [found.span() for found in PARAGRAPH.finditer(text)]
    spans = [span for index, span in enumerate(spans) if paragraph in (None, index)]
    if not words.strip():
        return [Anchor(text, *span) for span in spans]
    found = [place for span in spans for place in _places(text, span, words, before)]
    led_up_to = [anchor for anchor, is_led_up_to in found if is_led_up_to]
    anchors = led_up_to or [anchor for anchor, _ in found]
    prose = Prose(text)
    whole = [Anchor(text, *prose.whole_words(each.start, each.end)) for each in anchors]
    return [each for each in anchors if each in whole] or list(dict.fromkeys(whole))


def _places(
    text: str, span: tuple[int, int], words: str, before: str
) -> Iterator[tuple[Anchor, bool]]:
    letters, offsets = _letters(text[slice(*span)])
    wanted, lead = _letters(words)[0], _letters(before)[0]
    for match in re.finditer(re.escape(wanted), letters) if wanted else ():
        start, end = offsets[match.start()], offsets[match.end() - 1] + 1
        is_led_up_to = bool(lead) and letters.endswith(lead, 0, match.start())
        yield Anchor(text, span[0] + start, span[0] + end), is_led_up_to


def _letters(text: str) -> tuple[str, list[int]]:
    """What a selection and its source have in common, and the offset of each character of it."""
    text = ICON.sub(lambda icon: " " * len(icon[0]), text).translate(_ALIKE)
    pairs = [
        (letter, offset)
        for offset, character in enumerate(text)
        for letter in unicodedata.normalize("NFKD", character).casefold()
        if not letter.isspace()
    ]
    return "".join(letter for letter, _ in pairs), [offset for _, offset in pairs]


def locate(anchor: Anchor, text: str) -> Anchor | None:
    """The same words in a later text, or `None` if they are gone or can't be told from others.

    They must stand unaltered in the sentence that theirs has become, wherever that now is. Only
    a whole paragraph is followed through a small edit of its own words.
    """
    if text == anchor.text:
        return anchor
    return _same_words(anchor, text) or _same_paragraph(anchor, text)


def _same_paragraph(anchor: Anchor, text: str) -> Anchor | None:
    if any(anchor.around):
        return None
    new = Paragraphs(text)
    if (now := edited_paragraph(Paragraphs(anchor.text), new, anchor.paragraph)) is None:
        return None
    return Anchor(text, new.offsets[now.span[0]][0], new.offsets[now.span[-1]][1])


def _same_words(anchor: Anchor, text: str) -> Anchor | None:
    old, new = Prose(anchor.text), Prose(text)
    quoted = old.words_between(anchor.start, anchor.end)
    words = old.words[quoted.start : quoted.stop]
    if not words or not new.starts_of(words, range(len(new.words))):
        return None
    sentence = old.sentence_of(quoted.start)
    if (become := heir(old, new, sentence)) is None:
        return None
    start = sole_partner(
        quoted.start,
        old.starts_of(words, old.sentences[sentence].span),
        new.starts_of(words, new.sentences[become].span),
        partial(_shared_context, old.words, new.words, len(words)),
    )
    if start is None:
        return None
    return Anchor(text, new.offsets[start][0], new.offsets[start + len(words) - 1][1])


def _shared_context(old: Sequence[str], new: Sequence[str], length: int, a: int, b: int) -> float:
    """How many words match on the way out from two places, each `length` words long."""
    most = _WORDS_COMPARED
    leading = old[max(a - most, 0) : a][::-1], new[max(b - most, 0) : b][::-1]
    trailing = old[a + length : a + length + most], new[b + length : b + length + most]
    return 1 + _run(*leading) + _run(*trailing)


def _run(one: Sequence[str], other: Sequence[str]) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(one), len(other)))
