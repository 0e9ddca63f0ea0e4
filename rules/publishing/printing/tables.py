"""Sizing a table's columns. Paper can't scroll, so one that is too wide is cut into several."""

import math
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import TypedDict

from rules.text.markup.tree import Node

# In ems. The widest is what a page holds in the smallest type that is still easy to read.
_WIDEST_TABLE = 56
_WIDEST_WORD = 16
_WIDEST_CELL = 45
_PADDING = 1.0
_PICTURE = 5.0


class Column(TypedDict):
    """Its width in ems if every cell is wrapped as far as it can be, and if none is."""

    least: float
    most: float


def fitted_tables(table: Node) -> Iterator[tuple[Node, list[Column]]]:
    """The table, or its columns in groups that fit a page, each led by the first column."""
    columns = list(zip_longest(*(row.children for row in table.children), fillvalue=Node("td")))
    sizes = [_measure(column) for column in columns]
    groups = [[0]] if columns else []
    # Groups of about one width get type of about one size.
    total = sum(size["least"] for size in sizes)
    even = total / (math.ceil(total / _WIDEST_TABLE) or 1)
    for index in range(1, len(columns)):
        width = sum(sizes[each]["least"] for each in groups[-1])
        if width > even + sizes[0]["least"] or width + sizes[index]["least"] > _WIDEST_TABLE:
            groups.append([0])
        groups[-1].append(index)
    for group in groups:
        rows = zip(*(columns[index] for index in group), strict=True)
        children = tuple(Node("tr", children=cells) for cells in rows)
        yield replace(table, children=children), [sizes[index] for index in group]


def _measure(cells: Sequence[Node]) -> Column:
    texts = ["".join(run.text for run in cell.runs) for cell in cells]
    word = max((_ems(word) for text in texts for word in text.split()), default=1)
    longest = max((_ems(each) for text in texts for each in text.splitlines()), default=1)
    if any(run.html.startswith("<img") for cell in cells for run in cell.runs):
        word = max(word, _PICTURE)
    # Prose set one word to a line is no use, however short its words.
    least = min(max(word, longest / 10), _WIDEST_WORD)
    return Column(least=least + _PADDING, most=max(min(longest, _WIDEST_CELL), least) + _PADDING)


def _ems(text: str) -> float:
    """A little over the width of these characters in bold type."""
    return sum(map(_em, text))


def _em(character: str) -> float:
    if character in " .,:;'’!|ijlt()-":
        return 0.36
    if character in "mwMW—%@\ufffc" or unicodedata.east_asian_width(character) in "WF":
        return 1.0
    return 0.74 if character.isupper() else 0.55
