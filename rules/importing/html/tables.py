"""An HTML table's cells, laid out as the plain grid that a pipe table can hold."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import takewhile
from typing import TypeGuard

from rules.importing.html.tree import Element
from rules.text.structure.blocks import join_blocks
from rules.text.structure.tables import BARE_PIPE

MAX_COLUMNS = 60
_MAX_REPEATED_LENGTH = 200

Inline = Callable[[Element], str]


@dataclass(frozen=True, slots=True)
class _Row:
    cells: list[Element]
    header: bool


def table_to_markdown(table: Element, inline: Inline) -> str:
    """The caption in bold, any text that strayed outside the cells, then the table."""
    outside = Element("")
    rows = [row for row in _rows(table, outside) if row.cells]
    captions = [inline(child) for child in table.children if _is_caption(child)]
    blocks = [text if "*" in text else f"**{text}**" for text in captions if text]
    blocks.append(inline(outside))
    if rows:
        headers = len(list(takewhile(lambda row: row.header, rows)))
        grid = _lay_out(rows, headers, inline)
        blocks.append(_format(grid, headers if headers < len(rows) else 1))
    return join_blocks(*blocks)


def _is_caption(node: Element | str) -> TypeGuard[Element]:
    return isinstance(node, Element) and node.name == "caption"


def _rows(parent: Element, outside: Element, in_head: bool = False) -> Iterator[_Row]:
    cells: list[Element] = []
    for child in parent.children:
        if isinstance(child, str):
            outside.children.append(child)
        elif child.name in ("td", "th"):
            cells.append(child)
        elif child.name in ("tr", "thead", "tbody", "tfoot"):
            yield from _rows(child, outside, in_head or child.name == "thead")
        elif child.name != "caption" or parent.name != "table":
            outside.children.append(child)
    yield _Row(cells, in_head or all(cell.name == "th" for cell in cells))


def _lay_out(rows: list[_Row], headers: int, inline: Inline) -> list[list[str]]:
    """A cell that spans rows is repeated in each, so that every row can be read alone."""
    grid = []
    hanging: dict[int, tuple[str, int]] = {}  # column -> the text, and the last row it reaches

    def fill(line: list[str], index: int) -> None:
        while len(line) in hanging and hanging[len(line)][1] >= index:
            line.append(hanging[len(line)][0])

    for index, row in enumerate(rows):
        line: list[str] = []
        for cell in row.cells:
            fill(line, index)
            text = BARE_PIPE.sub(r"\\|", inline(cell))
            last = index + _span(cell, "rowspan") - 1
            for part in [text] + [""] * (min(_span(cell, "colspan"), MAX_COLUMNS - len(line)) - 1):
                if last > index and len(line) < MAX_COLUMNS:
                    repeated = index >= headers and len(part) <= _MAX_REPEATED_LENGTH
                    hanging[len(line)] = (part if repeated else "", last)
                line.append(part)
        fill(line, index)
        grid.append(line)
    return grid


def _span(cell: Element, name: str) -> int:
    value = cell.attribute(name) if cell.source else ""
    return max(1, int(value[:4])) if value.isdecimal() else 1


def _format(grid: list[list[str]], headers: int) -> str:
    width = max(map(len, grid))
    if width > MAX_COLUMNS:
        return "\n\n".join("; ".join(filter(None, line)) for line in grid)
    grid = [line + [""] * (width - len(line)) for line in grid]
    header = ["<br>".join(filter(None, (line[i] for line in grid[:headers]))) for i in range(width)]
    lines = [header, ["---"] * width, *grid[headers:]]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
