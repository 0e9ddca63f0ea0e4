"""Replacing and deleting the parts of a text."""

from dataclasses import replace

from rules.text.binding.emphasis import balance
from rules.text.binding.splices import (
    Splice,
    as_bullets,
    as_inline,
    as_rows,
    read_rows,
    renumbering,
)
from rules.text.changes import Unit
from rules.text.placement import Size
from rules.text.structure import grid
from rules.text.structure.blocks import BlockKind, normalise
from rules.text.structure.outline import ITEM_MARK, LABEL, Outline, Part
from rules.text.structure.quotes import Wording, name_key
from rules.text.structure.tables import format_cell


def replace_part(outline: Outline, part: Part, typed: str) -> Splice:
    """Put new wording in the place of a part. No wording deletes it."""
    new = normalise(typed)
    match part.unit:
        case Unit.SENTENCE:
            return replace_inline(outline, part.start, part.end, new, Size.SENTENCE)
        case Unit.BULLET:
            return _replace_bullet(outline, part, new)
        case Unit.SUBENTRY:
            return _replace_subentry(outline, part, new)
        case Unit.ROW:
            return _replace_row(outline, part, typed)
        case Unit.CELL:
            return _cell_splice(part, format_cell(" ".join(typed.split())))
        case Unit.TABLE if not new:
            return Splice(_with_caption(outline, part), part.end, "", Size.BLOCK)
    return Splice(part.start, part.end, new, Size.BLOCK)


def replace_inline(outline: Outline, start: int, end: int, new: str, size: Size) -> Splice:
    new = as_inline(outline, start, new)
    return Splice(*balance(outline.text, start, end, new, inherit=size is Size.WORDS), size)


def _replace_bullet(outline: Outline, item: Part, new: str) -> Splice:
    text = as_bullets(outline, item, new)
    return Splice(item.start, item.end, text, Size.LINE, mending=renumbering(outline, item))


def _replace_subentry(outline: Outline, part: Part, new: str) -> Splice:
    """The name stays, unless the new wording brings a formatted name of its own."""
    in_list = outline.block_at(part.start).kind is BlockKind.LIST
    if in_list and (mark := ITEM_MARK.match(new)):
        new = new[mark.end() :]
    size = Size.BLOCK if outline.is_whole_blocks(part) and not in_list else Size.LINE
    name = outline.text[part.start : part.body]
    if new and not _has_own_name(new, name):
        value = as_inline(outline, part.start, _without_name(new, part.name))
        if size is Size.LINE and part.body < part.end:
            return Splice(part.body, part.end, value, size)
        new = name + ("" if name.endswith((" ", "：")) else " ") + value
    if in_list:
        return _replace_bullet(outline, part, normalise(new))
    return Splice(part.start, part.end, new, size)


def _has_own_name(new: str, name: str) -> bool:
    label, old = LABEL.match(new), LABEL.search(name)
    if not label or label.end() == len(new):
        return False
    same_style = old is not None and len(label["marks"]) == len(old["marks"])
    same_name = old is not None and name_key(label["name"]) == name_key(old["name"])
    return same_name or (same_style and not new[label.end()].islower())


def _without_name(new: str, name: str) -> str:
    """`Range: 6` and `Range 6` as `6`, but not a sentence that merely opens with the name."""
    found = Wording(new).find(name.rstrip(".:： "), 0, len(new))
    if not found or found[0][0]:
        return new
    rest = new[found[0][1] :]
    is_label = rest.startswith((":", "：", ". ")) or not rest.strip()[:1].isalpha()
    return (is_label and rest.lstrip(":：. ")) or new


def _replace_row(outline: Outline, row: Part, typed: str) -> Splice:
    if not typed.strip():
        return Splice(row.start, row.end, "", Size.LINE)
    rows = read_rows(outline, row, typed)
    own = grid.cells(outline, row)
    if "|" not in typed and name_key(rows[0][0]) != name_key(row.name):
        rows = [[" ".join(typed.split())]]
    if len(rows) == 1 and len(rows[0]) == len(own) - 1 and rows[0][0] != row.name:
        results = " | ".join(map(format_cell, rows[0]))
        return _cell_splice(replace(own[1], end=own[-1].end), results)
    return Splice(row.start, row.end, as_rows(outline, row, rows), Size.LINE)


def _cell_splice(cell: Part, text: str) -> Splice:
    if cell.start == cell.end:
        # An empty cell has only its padding to be claimed by.
        return Splice(cell.start, cell.end + 1, text + " ", Size.LINE)
    return Splice(cell.start, cell.end, text, Size.LINE)


def _with_caption(outline: Outline, table: Part) -> int:
    above = outline.beside(outline.block_at(table.start), -1)
    if above and (label := LABEL.fullmatch(above.text)) and len(label["marks"]) > 1:
        return above.start
    return table.start
