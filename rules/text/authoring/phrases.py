"""How much of a text was reworded, and the few words to quote when it was little."""

from collections.abc import Iterator
from dataclasses import dataclass

from rapidfuzz.distance import LCSseq

from rules.text.diff import diff_words, split_words
from rules.text.structure.quotes import words_of

_MOST_PHRASES = 2
_MOST_WORDS = 5
_LEAST_KEPT = 0.4
# The words of context to quote before and after, fewest first.
_MARGINS = ((0, 0), (0, 1), (1, 0), (1, 1), (0, 2), (2, 0), (2, 2), (3, 3))


@dataclass(frozen=True, slots=True)
class Phrase:
    """Some words and what they become, with the tokens on either side of them."""

    before: list[str]
    old: str
    new: str
    after: list[str]

    @property
    def result(self) -> str:
        return "".join([*self.before, self.new, *self.after])

    def quotations(self) -> Iterator[tuple[str, str]]:
        """The old and the new words, with more and more of their surroundings."""
        for left, right in _MARGINS:
            lead = "".join(reversed(_margin(self.before[::-1], left)))
            tail = "".join(_margin(self.after, right))
            old, new = (f"{lead}{words}{tail}".strip() for words in (self.old, self.new))
            if words_of(old):
                yield old, new


def changed_phrases(old: str, new: str) -> list[Phrase]:
    """The one or two short phrases in which two texts differ; none when they differ by more."""
    before, after = split_words(old), split_words(new)
    phrases = [
        Phrase(
            before[: edit.old.start],
            "".join(before[edit.old.start : edit.old.stop]),
            "".join(after[edit.new.start : edit.new.stop]),
            before[edit.old.stop :],
        )
        for edit in diff_words(before, after, str)
        if edit.changed
    ]
    sides = (side for phrase in phrases for side in (phrase.old, phrase.new))
    if len(phrases) > _MOST_PHRASES or any(len(words_of(side)) > _MOST_WORDS for side in sides):
        return []
    return phrases


def is_rewritten(old: str, new: str) -> bool:
    """Whether little of either text is in the other. Adding or cutting alone is no rewrite."""
    before, after = words_of(old), words_of(new)
    shorter = min(len(before), len(after))
    return shorter > 1 and LCSseq.similarity(before, after) < _LEAST_KEPT * shorter


def _margin(tokens: list[str], words: int) -> list[str]:
    """The first tokens, up to the last of so many words within the same line and cell."""
    end = 0
    for index, token in enumerate(tokens):
        if not words or token in "\n|<>":
            break
        if token[-1].isalnum():
            end, words = index + 1, words - 1
    return tokens[:end]
