"""Lines gathered into chunks: a paragraph with its wraps joined, a list item, a table, a box."""

import re
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto

from rules.errors import InputError
from rules.importing.sheets.lines.grids import (
    Row,
    take_bare_cells,
    take_margin_rows,
    take_piped_cells,
)
from rules.importing.sheets.lines.tidying import Line
from rules.importing.sheets.lines.wraps import Wraps
from rules.text.structure.blocks import FENCE
from rules.text.structure.tables import format_table, is_delimiter

_VERBATIM = re.compile(r":{3,}")
_HEADING = re.compile(r"(#{1,6})\s+(?=\S)")
_BULLET = re.compile(r"(?:[-*+]|[0-9]{1,3}[.)])\s+(?=\S)|[•◦▪‣●]\s*(?=\S)")
_LONE_BULLET = re.compile(r"[-•◦▪‣●]")
_RULE_LINE = re.compile(r"([-*_=])(?> *+\1){2,}+")
_DEFINITION = re.compile(r"\[[^\[\]]{1,100}\]: *(?:data:|https?:|\S*\.(?:png|jpe?g|gif|webp)$)\S*")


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

    A chunk is `parted` if a blank line is above it, and `inline` if it began in mid-line. A table
    whose rows take several lines each has their `row_ends`.
    """

    shape: Shape
    text: str
    first: int
    last: int
    indent: int = 0
    mark: str = ""
    parted: bool = True
    inline: bool = False
    row_ends: tuple[int, ...] = ()

    @property
    def is_bullet(self) -> bool:
        return self.shape is Shape.PROSE and bool(self.mark)

    def remainder(self, text: str) -> "Chunk":
        """What is left of this chunk once its opening has been read."""
        return replace(self, shape=Shape.PROSE, text=text, mark="", inline=True)


def split_chunks(numbered: list[Line]) -> list[Chunk]:
    lines = deque(numbered)
    wraps = Wraps([line for _, line in lines])
    chunks: list[Chunk] = []
    parted = True
    while lines:
        line = lines[0][1].expandtabs(4)
        if line.strip():
            indent = len(line) - len(line.lstrip())
            chunks.append(replace(_read_chunk(lines, wraps), indent=indent, parted=parted))
        else:
            lines.popleft()
        parted = not line.strip()
    return chunks


def _read_chunk(lines: deque[Line], wraps: Wraps) -> Chunk:
    number, raw = lines[0]
    line = raw.strip()
    if _VERBATIM.fullmatch(line):
        return _read_verbatim(lines, line)
    if fence := FENCE.match(line):
        return _read_code(lines, fence[0])
    if line.startswith(">"):
        return _read_run(lines, Shape.BOX, lambda text: text.lstrip().startswith(">"))
    if line == "|":
        rows, last = take_piped_cells(lines)
        return _table(rows, number, last)
    if rows := take_bare_cells(lines):
        return _table(rows, number, rows[-1][-1][0])
    if line.startswith("|") or ("|" in line and len(lines) > 1 and is_delimiter(lines[1][1])):
        return _read_run(lines, Shape.TABLE, lambda text: "|" in text)
    if _is_tabbed(raw) and len(lines) > 1 and _is_tabbed(lines[1][1]):
        table = _read_run(lines, Shape.TABLE, _is_tabbed)
        cells = [row.split("\t") for row in table.text.split("\n")]
        return replace(table, text=format_table(cells))
    if rows := take_margin_rows(lines):
        return _table(rows, number, rows[-1][-1][0])
    lines.popleft()
    if _RULE_LINE.fullmatch(line):
        return Chunk(Shape.RULE_LINE, line, number, number)
    if _DEFINITION.fullmatch(line):
        return Chunk(Shape.DEFINITION, line, number, number)
    if heading := _HEADING.match(line):
        return Chunk(Shape.HEADING, line[heading.end() :], number, number, mark=heading[1])
    return _read_prose(lines, (number, raw), wraps)


def _is_tabbed(line: str) -> bool:
    return "\t" in line.strip() and not _BULLET.match(line.strip())


def _read_run(lines: deque[Line], shape: Shape, belongs: Callable[[str], bool]) -> Chunk:
    own = [lines.popleft()]
    while lines and belongs(lines[0][1]):
        own.append(lines.popleft())
    return Chunk(shape, "\n".join(line.strip(" ") for _, line in own), own[0][0], own[-1][0])


def _read_verbatim(lines: deque[Line], fence: str) -> Chunk:
    first = lines.popleft()[0]
    own = []
    while lines and lines[0][1].strip() != fence:
        own.append(lines.popleft()[1])
    if not lines:
        raise InputError(
            f"Line {first}: this “{fence}” is never closed. End its text with another."
        )
    return Chunk(Shape.VERBATIM, "\n".join(own), first, lines.popleft()[0])


def _read_code(lines: deque[Line], fence: str) -> Chunk:
    own = [lines.popleft()]
    while lines:
        own.append(lines.popleft())
        if own[-1][1].lstrip().startswith(fence):
            break
    return Chunk(Shape.CODE, "\n".join(line for _, line in own), own[0][0], own[-1][0])


def _table(rows: list[Row], first: int, last: int) -> Chunk:
    if not rows:
        return Chunk(Shape.RULE_LINE, "", first, last)
    text = format_table([[cell for _, cell in row] for row in rows])
    ends = (*(row[-1][0] for row in rows[:-1]), last)
    return Chunk(Shape.TABLE, text, first, last, row_ends=ends)


def _read_prose(lines: deque[Line], opening: Line, wraps: Wraps) -> Chunk:
    first, previous = opening
    last, mark, text = first, "", previous.lstrip()
    if _is_lone_bullet(text, lines[0][1] if lines else ""):
        last, previous = lines.popleft()
        mark, text = "- ", previous.lstrip()
    elif bullet := _BULLET.match(text):
        mark, text = bullet[0].strip() + " ", text[bullet.end() :]
    pieces = []
    while lines:
        line, below = lines[0][1], lines[1][1] if len(lines) > 1 else ""
        plain = _is_plain(line) or (wraps.is_cut(previous, line) and _only_looks_listed(line, mark))
        if not mark and _is_lone_bullet(line, below) and below.lstrip()[0].islower():
            # A scraper may put a bullet after the first line of its item.
            if not wraps.is_cut(previous, below):
                break
            mark = "- "
            lines.popleft()
        elif not (plain and wraps.continues(previous, line.strip(), below)):
            break
        last, previous = lines.popleft()
        pieces.append(wraps.joined(text, previous.lstrip()))
        text = previous.lstrip()
    return Chunk(Shape.PROSE, "".join([*pieces, text.rstrip()]), first, last, mark=mark)


def _is_lone_bullet(line: str, below: str) -> bool:
    return bool(_LONE_BULLET.fullmatch(line.strip())) and _is_plain(below)


def _only_looks_listed(line: str, mark: str) -> bool:
    """A wrap may put a dash, a plus or a sentence's last number first."""
    bullet = _BULLET.match(line.lstrip())
    if not bullet or bullet[0][0] not in "-+0123456789":
        return False
    return not (mark[:1] == bullet[0][0] or (mark[:1].isdigit() and bullet[0][0].isdigit()))


def _is_plain(raw: str) -> bool:
    line = raw.strip()
    if not line or line.startswith((">", "|")) or _is_tabbed(raw):
        return False
    marks = (_VERBATIM, FENCE, _HEADING, _BULLET, _RULE_LINE, _DEFINITION)
    return not any(mark.match(line) for mark in marks) and not _LONE_BULLET.fullmatch(line)
