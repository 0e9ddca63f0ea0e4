"""Rows parted by tabs, or lined up with spaces, as pipe tables."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from rules.importing.html.tables import MAX_COLUMNS
from rules.text.structure.tables import format_table

# A tab or a gap after one of these only sets off an item's or a rule's text.
_LABEL = re.compile(r"[^\w\s]|\(?\w{1,3}[.)]|\w{1,4}(?>\.\w{1,4})++\.?")
_GAP = re.compile(r"\S {2,}+\S")
_GUTTER = re.compile(r" {2,}")
_RULE_LINE = re.compile(r"[-=+ ]+")
_WIDEST = 400


def mark_tables(lines: list[str]) -> Iterator[str]:
    for kind, group in groupby(lines, _kind):
        run = list(group)
        rows = _by_tabs(run) if kind == "tabs" else _by_gutters(run) if kind == "gaps" else []
        if len(rows) > 1 and _is_table(rows):
            yield from ["", *format_table(rows).split("\n"), ""]
        elif kind == "gaps" and len(rows := _by_gutters(run[1:])) > 1 and _is_table(rows):
            # The first line is a caption, or a header over several columns.
            yield from [run[0], "", *format_table(rows).split("\n"), ""]
        else:
            yield from run


def _kind(line: str) -> str:
    if "\t" in line.strip():
        return "tabs"
    return "gaps" if len(line) < _WIDEST and _GAP.search(line) and "|" not in line else ""


def _is_table(rows: list[list[str]]) -> bool:
    width = max(map(len, rows))
    is_list = width == 2 and _LABEL.fullmatch(rows[0][0])
    return 1 < width <= MAX_COLUMNS and not is_list


def _by_tabs(lines: list[str]) -> list[list[str]]:
    """People press Tab twice to line a column up, but a spreadsheet means an empty cell by it."""
    rows = [line.split("\t") for line in lines]
    if len(set(map(len, rows))) == 1 and any(row[0].strip() for row in rows):
        return rows
    return [[cell for cell in row if cell.strip()] for row in rows]


def _by_gutters(lines: list[str]) -> list[list[str]]:
    lines = [line for line in lines if not _RULE_LINE.fullmatch(line)]
    width = max(map(len, lines), default=0)
    columns = zip(*(line.ljust(width) for line in lines), strict=True)
    ink = "".join("x" if "".join(column).strip() else " " for column in columns)
    cuts = [0, *(gutter.end() for gutter in _GUTTER.finditer(ink) if gutter.start()), width]
    # Two spaces after a full stop may line up by chance, but not over and over.
    if len(lines) < 2 or (len(lines) - 1) * (len(cuts) - 2) < 2:
        return []
    return [[" ".join(line[a:b].split()) for a, b in pairwise(cuts)] for line in lines]
