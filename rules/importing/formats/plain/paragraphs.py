"""Undoing hard wraps, so that each paragraph or list item is one line."""

import re
from collections.abc import Iterable, Iterator

from rules.importing.formats.converted import PAGE_MARK
from rules.importing.formats.plain.headings import UNDERLINE
from rules.importing.formats.titles import BULLET
from rules.text.structure.blocks import CJK_LETTER

_NUMBERED = re.compile(r"\(?(?:[A-Z]?[0-9]{1,3}|[a-z])[.)] |\[?[A-Z]?[0-9]{1,3}(?>\.\w{1,4})++\S? ")
_STOPS = tuple(".!?:。！？")
_BROKEN_WORD = re.compile(r"[^\W\d_]-$")
_WORD = re.compile(r"[^\W\d_]++(?>-[^\W\d_]++)*+")
_NARROWEST, _WIDEST = 30, 135
# Wrapping by a proportional font, or by hand, leaves a ragged edge.
_SLACK = 0.88


def join_paragraphs(source: Iterable[str]) -> Iterator[str]:
    """Blank lines are kept as they are, since they show where headings stand."""
    lines = [line.expandtabs(4).rstrip() for line in source]
    width = _wrap_width(lines)
    words = {word.lower() for line in lines for word in _WORD.findall(line)}
    pieces: list[str] = []
    marks: list[str] = []
    last = ""
    for line in lines:
        if line.startswith(PAGE_MARK):
            marks.append(line)
            continue
        if _continues(last, line, width):
            pieces[-1] = _ready_for(pieces[-1], line.lstrip(), words)
            pieces += [*marks, line.lstrip()]
            marks = []
        else:
            yield from ["".join(pieces), *marks]
            pieces, marks = [_opening(line)], []
        last = line
    yield "".join(pieces)


def _wrap_width(lines: list[str]) -> int:
    """Zero unless many lines stop, in mid-sentence, close to one width."""
    prose = [line for line in lines if _columns(line) >= _NARROWEST and not line.startswith("|")]
    lengths = sorted(map(_columns, prose))
    width = lengths[int(len(lengths) * 0.95)] if lengths else 0
    cut = sum(_columns(line) >= width * 0.8 and not _ends_sentence(line) for line in prose)
    return width if width <= _WIDEST and cut * 4 > len(prose) else 0


def _columns(line: str) -> int:
    return len(line) if line.isascii() else len(line) + len(CJK_LETTER.findall(line))


def _ends_sentence(line: str) -> bool:
    return line.rstrip('"”’»)）」*_').endswith(_STOPS)


def _continues(last: str, line: str, width: int) -> bool:
    text = line.lstrip()
    if not last or not text or "|" in (last[0], text[0]) or BULLET.match(text):
        return False
    if UNDERLINE.fullmatch(text) or UNDERLINE.fullmatch(last.lstrip()):
        return False
    has_ended = _ends_sentence(last)
    word = text[0] if CJK_LETTER.match(text) else text.partition(" ")[0]
    reach = _columns(last) + 1 + len(word)
    if number := _NUMBERED.match(text):
        is_reference = last[-1].islower() and text[number.end() : number.end() + 1].islower()
        return (
            bool(width)
            and not has_ended
            and reach > width * _SLACK
            and (is_reference or "." in number[0][:-2])
        )
    if width and reach > width * _SLACK:
        return True
    is_long = len(last) >= _NARROWEST
    return is_long and not has_ended and (text[0].islower() or last.endswith(","))


def _ready_for(piece: str, following: str, words: set[str]) -> str:
    """A word broken over two lines is mended if the book has it whole elsewhere."""
    if _BROKEN_WORD.search(piece[-2:]):
        start, end = _WORD.findall(piece[-60:])[-1], _WORD.match(following)
        return piece[:-1] if end and f"{start}{end[0]}".lower() in words else piece
    return piece if CJK_LETTER.match(piece[-1]) and CJK_LETTER.match(following) else f"{piece} "


def _opening(line: str) -> str:
    text = line.lstrip()
    indent = line[: len(line) - len(text)]
    if UNDERLINE.fullmatch(text):
        return text
    if bullet := BULLET.match(text):
        return f"{indent}- {text[bullet.end() :]}"
    return line if _NUMBERED.match(text) else text
