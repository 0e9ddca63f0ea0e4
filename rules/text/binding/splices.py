"""A change worked out against one text, and new wording shaped to fit the place it goes."""

import re
from dataclasses import dataclass, field

from rules.text.placement import Mending, MissError, Size
from rules.text.structure import grid
from rules.text.structure.blocks import BREAK, INDENT, BlockKind, normalise, split_blocks
from rules.text.structure.outline import ITEM_MARK, Outline, Part
from rules.text.structure.quotes import name_key
from rules.text.structure.tables import format_cell, format_row, is_delimiter, split_row
from rules.text.wording import count

ALREADY_APPLIED = "This edition already has the new wording, so the change is already applied."
_KEY_AND_RESULT = re.compile(r"(.{1,40}?)(?::| [-–—]) (.+)", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Splice:
    """Write `text` in place of the characters from `start` to `end`.

    Where those are equal it is an insert, which belongs with the unit that ends there, or with the
    one that starts there if it `leads`. One that `keeps` the characters only claims them.
    """

    start: int
    end: int
    text: str
    size: Size
    leads: bool = False
    keeps: bool = False
    mending: Mending = field(default_factory=Mending)


def as_inline(outline: Outline, offset: int, new: str) -> str:
    """New wording as it has to be written within the paragraph, item, cell or box at an offset."""
    kind = outline.block_at(offset).kind
    if kind is BlockKind.PARAGRAPH:
        blocks = split_blocks(new)
        if not blocks:
            return new
        before, after = ("" if blocks[i].kind is kind else "\n\n" for i in (0, -1))
        return before + new + after
    line = _on_one_line(new)
    return format_cell(line) if kind is BlockKind.TABLE else line


def as_bullets(outline: Outline, beside: Part, new: str) -> str:
    """New wording, typed with marks or without, as items at the level of another."""
    mark = ITEM_MARK.match(outline.text, beside.start)
    indent, own = (mark["indent"], mark[0]) if mark else ("", "- ")
    lines: list[str] = []
    introduced = False
    for block in split_blocks(new):
        if block.kind is not BlockKind.LIST:
            lines.append(own + _on_one_line(block.text))
            introduced = block.text.endswith((":", "："))
        elif introduced:
            lines += [indent + INDENT + line for line in block.text.split("\n")]
        else:
            lines += [
                indent + line if line.startswith(" ") else own + line.partition(" ")[2]
                for line in block.text.split("\n")
            ]
    return "\n".join(lines)


def as_new_list(new: str) -> str:
    return new if ITEM_MARK.match(new) else normalise(f"- {_on_one_line(new)}")


def renumbering(outline: Outline, item: Part) -> Mending:
    first = ITEM_MARK.match(outline.block_at(item.start).text)
    return Mending(counts_from=int(first["number"]) if first and first["number"] else 1)


def read_rows(outline: Outline, beside: Part, typed: str) -> list[list[str]]:
    """The cells of new rows, typed as a table, as `a | b`, or as `a: b` for two columns."""
    columns = [name_key(cell.name) for cell in grid.cells(outline, beside)]
    if "|" not in typed:
        line = _on_one_line(normalise(typed))
        pair = _KEY_AND_RESULT.fullmatch(line) if len(columns) == 2 else None
        return [list(pair.groups()) if pair else [line]]
    rows = [split_row(line) for line in typed.split("\n") if not is_delimiter(line)]
    return [row for row in rows if any(row) and list(map(name_key, row)) != columns]


def as_rows(outline: Outline, beside: Part, rows: list[list[str]]) -> str:
    width = len(grid.cells(outline, beside))
    if not rows or any(len(row) != width for row in rows):
        raise MissError(
            f"That table has {count(width)} columns. Give the whole row, with | between its cells."
        )
    return "\n".join(map(format_row, rows))


def _on_one_line(new: str) -> str:
    return BREAK.join(filter(None, new.replace(BREAK + "\n", "\n").split("\n")))
