"""How much of a private text some changes to it say again, though their author left it alone."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from rules.text.changes import Instruction
from rules.text.diff import split_words
from rules.text.structure.plain import plain_text
from rules.text.structure.sentences import split_sentences

_CELL_OR_LINE = re.compile(r"[|\n]")
_LABEL = re.compile(r"[-> ]*\*{1,3}[^*]+(?:[.:]\*{1,3}|\*{1,3}[.:])")
_MARKER = re.compile(r"[-> ]*(?:[0-9]+\. )?")
# An author expects each sentence that they touch to be public, unless it is very long.
_LONG_SENTENCE = 50
_FEW_WORDS = 3
_MUCH_MORE = 3

Words = tuple[str, ...]


def repeated_words(old: str, new: str, changes: Sequence[Instruction]) -> int:
    """The unaltered words in `changes`, which turn `old` into `new`. 0 if that is no surprise."""
    before, after = Counter(_pieces(old)), Counter(_pieces(new))
    said = Counter(piece for change in changes for piece in _pieces(change.text))
    untouched = _words((said - (after - before)) & before).total()
    altered = (_words(after) - _words(before)).total()
    repeated = _words(said).total() - altered
    is_long = repeated > max(_LONG_SENTENCE * (after - before).total(), _MUCH_MORE * altered)
    return max(repeated, untouched) if untouched > _FEW_WORDS or is_long else 0


def _pieces(markdown: str) -> Iterator[Words]:
    """The words of each sentence, cell and opening name."""
    for stretch in map(str.strip, _CELL_OR_LINE.split(markdown)):
        label = _LABEL.match(stretch)
        rest = stretch[label.end() :] if label else _MARKER.sub("", stretch, count=1)
        sentences = [rest[start:end] for start, end in split_sentences(rest)]
        for text in [label[0], *sentences] if label else sentences:
            if words := tuple(word for word in split_words(plain_text(text)) if word[0].isalnum()):
                yield words


def _words(pieces: Counter[Words]) -> Counter[str]:
    return Counter(word for piece in pieces.elements() for word in piece)
