"""Pipe tables as rows of cells. A cell is Markdown in which a pipe is just a pipe."""

import re
from collections.abc import Sequence

BARE_PIPE = re.compile(r"(?<!\\)\|")
_DASHES = re.compile(r":?-+:?")


def split_row(line: str) -> list[str]:
    """The cells of one row, whose outer pipes are optional."""
    cells = BARE_PIPE.split(line.strip())
    if len(cells) > 1 and not cells[0]:
        del cells[0]
    if len(cells) > 1 and not cells[-1]:
        del cells[-1]
    return [cell.strip().replace("\\|", "|") for cell in cells]


def is_delimiter(line: str) -> bool:
    """Whether this is the `| --- | --- |` line under a header."""
    return "|" in line and "-" in line and all(map(_DASHES.fullmatch, split_row(line)))


def parse_table(text: str) -> list[list[str]]:
    """Rows of equal width, header first. A table with no header gets an empty one."""
    lines = [line for line in text.split("\n") if line.strip()]
    if len(lines) > 1 and is_delimiter(lines[1]):
        del lines[1]
    else:
        lines.insert(0, "")
    return _squared([split_row(line) for line in lines])


def format_table(rows: Sequence[Sequence[str]]) -> str:
    header, *body = _squared(rows)
    return "\n".join(map(format_row, [header, ["---"] * len(header), *body]))


def format_row(cells: Sequence[str]) -> str:
    return "| " + " | ".join(map(format_cell, cells)) + " |"


def format_cell(cell: str) -> str:
    return cell.strip().replace("<br>\n", "<br>").replace("\n", " ").replace("|", "\\|")


def _squared(rows: Sequence[Sequence[str]]) -> list[list[str]]:
    width = max([1, *map(len, rows)])
    return [[*row, *[""] * (width - len(row))] for row in rows or [[]]]
