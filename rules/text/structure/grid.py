"""The tables of a rule as parts that can be cited: by caption, row key and column."""

import re
from itertools import pairwise

from rules.text.changes import Unit
from rules.text.structure.blocks import Block, BlockKind
from rules.text.structure.outline import Outline, Part
from rules.text.structure.quotes import fold, name_key

_CELL = re.compile(r"(?<=\| )(?:\\.|[^|\\\n])*?(?= \|)")
_LONGEST_CAPTION = 80


def tables(outline: Outline, within: Part) -> list[Part]:
    return [
        Part(Unit.TABLE, block.start, block.end, block.start, _caption(outline, block))
        for block in outline.blocks_in(within, BlockKind.TABLE)
    ]


def rows(outline: Outline, within: Part) -> list[Part]:
    """The rows below the header, each named by its first cell."""
    found = [row for table in tables(outline, within) for row in _lines(outline, table.start)[2:]]
    return [row for row in found if within.start <= row.start < within.end]


def cells(outline: Outline, row: Part) -> list[Part]:
    """The cells of a row, each named by its column."""
    header = outline.block_at(row.start).text.partition("\n")[0]
    return [
        Part(Unit.CELL, cell.start(), cell.end(), cell.start(), name)
        for cell, name in zip(
            _CELL.finditer(outline.text, row.start, row.end), _CELL.findall(header), strict=False
        )
    ]


def profile_cells(outline: Outline, within: Part) -> list[Part]:
    """The cells that one name is enough for: by column in a lone row, or by the label beside."""
    found = []
    for table in tables(outline, within):
        header, _, *body = _lines(outline, table.start)
        if len(body) == 1:
            found += cells(outline, body[0])
        for row in body if len(body) == 1 else [header, *body]:
            found += _labelled_cells(outline, row, is_header=row is header)
    return found


def is_headed(outline: Outline, table: Part, name: str) -> bool:
    header = _lines(outline, table.start)[0]
    return holds(outline, header, name)


def holds(outline: Outline, row: Part, name: str) -> bool:
    """Whether any cell of a row says exactly this."""
    return name_key(name) in map(name_key, _CELL.findall(outline.text_of(row)))


def _labelled_cells(outline: Outline, row: Part, *, is_header: bool) -> list[Part]:
    own = cells(outline, row)
    pairs = [(outline.text_of(label), value) for label, value in pairwise(own)]
    if is_header:
        # Two columns with no header of their own often have their first pair in the header row.
        pairs = [pair for pair in pairs if len(own) == 2 and outline.text_of(pair[1])[:1].isdigit()]
    return [
        Part(Unit.CELL, value.start, value.end, value.body, label)
        for label, value in pairs
        if len(own) == 2 or label.startswith("**")
    ]


def _lines(outline: Outline, offset: int) -> list[Part]:
    block = outline.block_at(offset)
    lines = []
    start = block.start
    for line in block.text.split("\n"):
        key = _CELL.search(line)
        lines.append(Part(Unit.ROW, start, start + len(line), start, key[0] if key else ""))
        start += len(line) + 1
    return lines


def _caption(outline: Outline, table: Block) -> str:
    above = outline.beside(table, -1)
    if above and above.kind in (BlockKind.PARAGRAPH, BlockKind.HEADING):
        caption = fold(above.text)
        return caption if len(caption) <= _LONGEST_CAPTION else ""
    return ""
