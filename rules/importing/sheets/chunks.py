"""Lines gathered into chunks: a paragraph with its wraps joined, a list item, a table, a box."""

import re
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import pairwise

from rules.errors import InputError
from rules.importing.sheets.markers import read_field
from rules.importing.sheets.vocabulary import ANY_VERB, EXPLAINS
from rules.text.blocks import BREAK
from rules.text.tables import format_table, is_delimiter

_Line = tuple[int, str]

_VERBATIM = re.compile(r":{3,}")
_CODE = re.compile(r"`{3,}(?=[^`]*$)|~{3,}")
_HEADING = re.compile(r"(#{1,6})\s+(?=\S)")
_BULLET = re.compile(r"(?:[-*+]|[0-9]{1,3}[.)])\s+(?=\S)|[•◦▪‣●]\s*(?=\S)")
_LONE_BULLET = re.compile(r"[-•◦▪‣●]")
_RULE_LINE = re.compile(r"([-*_=])(?: *+\1){2,}+")
_DEFINITION = re.compile(r"\[[^\[\]]{1,100}\]: *(?:data:|https?:|\S*\.(?:png|jpe?g|gif|webp)$)\S*")
_FINISHED = re.compile(r"[.!?:。][)\]”\"’'*_]{0,4}$")
_UNFINISHED = re.compile(r"(?:[,(]|\b(?:the|an?|of|and|or|in|pp?\.|pg\.))$")
_OPENS_ANEW = re.compile(
    r"[*_\[(✦]{0,3}(?:[QA][:.]|(?i:p(?:ages?|gs?|p)?\.?\s?[0-9])|[0-9]+\.[0-9.]+ [A-Z(]|!\["
    r"|[A-Z][^\s.:]*(?: [^\s.:]+){0,5}(?::| \((?i:p|rule)[^()]{1,40}\)[*_]{0,2}(?:[:.]|$)))"
)
_WIDEST_WRAP = 130


class Shape(Enum):
    PROSE = auto()
    HEADING = auto()
    TABLE = auto()
    BOX = auto()
    CODE = auto()
    VERBATIM = auto()
    RULE_LINE = auto()
    DEFINITION = auto()


@dataclass(frozen=True, slots=True)
class Chunk:
    """`mark` is a list item's bullet or a heading's hashes.

    A chunk is `parted` if a blank line is above it, and `inline` if it began in mid-line.
    """

    shape: Shape
    text: str
    first: int
    last: int
    indent: int = 0
    mark: str = ""
    parted: bool = True
    inline: bool = False

    @property
    def is_bullet(self) -> bool:
        return self.shape is Shape.PROSE and bool(self.mark)

    def remainder(self, text: str) -> "Chunk":
        """What is left of this chunk once its opening has been read."""
        return replace(self, shape=Shape.PROSE, text=text, mark="", inline=True)


def split_chunks(text: str) -> list[Chunk]:
    lines = deque(enumerate(text.split("\n"), 1))
    width = _wrap_width([line for _, line in lines])
    chunks: list[Chunk] = []
    while lines:
        if not lines[0][1].strip():
            lines.popleft()
            continue
        first, line = lines[0]
        chunk = _read_chunk(lines, width)
        indent = len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip())
        parted = not chunks or chunks[-1].last < first - 1
        chunks.append(replace(chunk, indent=indent, parted=parted))
    return chunks


def _wrap_width(lines: list[str]) -> int | None:
    """The column at which the text was hard-wrapped, if it was."""
    broken = sorted(
        len(line)
        for line, following in pairwise(lines)
        if len(line) > 30 and following.lstrip()[:1].islower() and not line.endswith(BREAK)
    )
    width = broken[len(broken) * 3 // 4] if len(broken) > 1 else None
    return width if width and width <= _WIDEST_WRAP else None


def _read_chunk(lines: deque[_Line], width: int | None) -> Chunk:
    number, raw = lines[0]
    line = raw.strip()
    if _VERBATIM.fullmatch(line):
        return _read_verbatim(lines, line)
    if fence := _CODE.match(line):
        return _read_code(lines, fence[0])
    if line.startswith(">"):
        return _read_run(lines, Shape.BOX, lambda text: text.lstrip().startswith(">"))
    if line == "|":
        return _read_scraped_table(lines)
    if line.startswith("|") or ("|" in line and len(lines) > 1 and is_delimiter(lines[1][1])):
        return _read_run(lines, Shape.TABLE, lambda text: "|" in text)
    if _is_tabbed(raw) and len(lines) > 1 and _is_tabbed(lines[1][1]):
        table = _read_run(lines, Shape.TABLE, _is_tabbed)
        rows = [row.split("\t") for row in table.text.split("\n")]
        return replace(table, text=format_table(rows))
    lines.popleft()
    if _RULE_LINE.fullmatch(line):
        return Chunk(Shape.RULE_LINE, line, number, number)
    if _DEFINITION.fullmatch(line):
        return Chunk(Shape.DEFINITION, line, number, number)
    if heading := _HEADING.match(line):
        return Chunk(Shape.HEADING, line[heading.end() :], number, number, mark=heading[1])
    return _read_prose(lines, (number, raw), width)


def _is_tabbed(line: str) -> bool:
    return "\t" in line.strip() and not _BULLET.match(line.strip())


def _read_run(lines: deque[_Line], shape: Shape, belongs: Callable[[str], bool]) -> Chunk:
    own = [lines.popleft()]
    while lines and belongs(lines[0][1]):
        own.append(lines.popleft())
    return Chunk(shape, "\n".join(line.strip(" ") for _, line in own), own[0][0], own[-1][0])


def _read_verbatim(lines: deque[_Line], fence: str) -> Chunk:
    first = lines.popleft()[0]
    own = []
    while lines and lines[0][1].strip() != fence:
        own.append(lines.popleft()[1])
    if not lines:
        raise InputError(
            f"Line {first}: this “{fence}” is never closed. End its text with another."
        )
    return Chunk(Shape.VERBATIM, "\n".join(own), first, lines.popleft()[0])


def _read_code(lines: deque[_Line], fence: str) -> Chunk:
    own = [lines.popleft()]
    while lines:
        own.append(lines.popleft())
        if own[-1][1].lstrip().startswith(fence):
            break
    return Chunk(Shape.CODE, "\n".join(line for _, line in own), own[0][0], own[-1][0])


def _read_scraped_table(lines: deque[_Line]) -> Chunk:
    """A table with one cell to a line, between lone pipes. Two pipes running end a row."""
    first = last = lines.popleft()[0]
    rows: list[list[str]] = [[]]
    while lines and lines[0][1].strip():
        if lines[0][1].strip() == "|":
            rows.append([])
        elif len(lines) > 1 and lines[1][1].strip() == "|":
            rows[-1].append(lines.popleft()[1])
        else:
            break
        last = lines.popleft()[0]
    filled = [row for row in rows if row]
    if not filled:
        return Chunk(Shape.RULE_LINE, "", first, last)
    return Chunk(Shape.TABLE, format_table(filled), first, last)


def _read_prose(lines: deque[_Line], opening: _Line, width: int | None) -> Chunk:
    first, previous = opening
    last, mark, text = first, "", previous.lstrip()
    if _LONE_BULLET.fullmatch(text.strip()) and lines and _is_plain(lines[0][1]):
        last, previous = lines.popleft()
        mark, text = "- ", previous.lstrip()
    elif bullet := _BULLET.match(text):
        mark, text = bullet[0].strip() + " ", text[bullet.end() :]
    pieces = []
    while lines and _is_plain(lines[0][1]) and _continues(previous, lines[0][1].strip(), width):
        pieces.append(_wrapped(text))
        last, previous = lines.popleft()
        text = previous.lstrip()
    return Chunk(Shape.PROSE, "".join([*pieces, text.rstrip()]), first, last, mark=mark)


def _wrapped(text: str) -> str:
    """A line, and what joins it to the next."""
    if text.endswith(("  ", "\\", BREAK)):
        return text + "\n"
    text = text.rstrip()
    return text if text.endswith("-") and text[-2:-1].isalpha() else text + " "


def _is_plain(raw: str) -> bool:
    line = raw.strip()
    if not line or line.startswith((">", "|")) or _is_tabbed(raw):
        return False
    marks = (_VERBATIM, _CODE, _HEADING, _BULLET, _RULE_LINE, _DEFINITION)
    return not any(mark.match(line) for mark in marks) and not _LONE_BULLET.fullmatch(line)


def _continues(previous: str, line: str, width: int | None) -> bool:
    """Whether a line is the rest of the one above."""
    tail = previous.rstrip()[-20:]
    length = len(previous.rstrip())
    if read_field(previous.strip()):
        return False
    if tail.endswith(BREAK) or (_UNFINISHED.search(tail) and length > 30):
        return tail.endswith(BREAK) or not re.match(r"[*_]*[QA]:", line)
    if _OPENS_ANEW.match(line):
        return False
    if _FINISHED.search(tail):
        full = width is not None and length + len(line.split()[0]) >= width
        return full and not (tail.endswith(":") or ANY_VERB.match(line) or EXPLAINS.match(line))
    if line[0].islower():
        return True
    return not ANY_VERB.match(line) and length >= (width * 0.55 if width else 70)
