"""Telling a table of data from one that only arranges a page, and finding its header."""

from collections.abc import Iterator

from rules.importing.formats.web.tree import text_of
from rules.importing.html.tables import Inline, table_to_markdown
from rules.importing.html.tree import Element

_LONGEST_HEADER = 40
_LONGEST_CELL = 4000


def is_for_layout(table: Element) -> bool:
    rows = list(_rows(table))
    cells = [cell for row in rows for cell in row]
    if table.attribute("role") == "presentation" or any(_holds(c, {"table"}) for c in cells):
        return True
    if any(cell.name == "th" for cell in cells):
        return False
    texts = [text_of(cell).strip() for cell in cells]
    has_headings = any(_holds(cell, {"h1", "h2", "h3"}) for cell in cells)
    if len(rows) == 1 and (sum(map(bool, texts)) < 2 or has_headings):
        return True
    is_one_column = all(len(row) == 1 for row in rows) and has_headings
    return is_one_column or any(len(text) > _LONGEST_CELL for text in texts)


def write_table(table: Element, inline: Inline, *, guess_header: bool) -> str:
    """Word processors seldom mark a header, but people make it bold, or at least name columns."""
    rows = list(_rows(table))
    if len(rows) > 1 and all(cell.name == "td" for cell in rows[0]):
        texts = [inline(cell) for cell in rows[0]]
        is_bold = all(text.startswith("**") and text.endswith("**") for text in texts if text)
        if any(texts) and (is_bold or (guess_header and all(map(_names_a_column, texts)))):
            for cell in rows[0]:
                cell.name = "th"
    return table_to_markdown(table, inline)


def _names_a_column(text: str) -> bool:
    return 0 < len(text) <= _LONGEST_HEADER and not any(map(str.isdigit, text))


def _rows(parent: Element) -> Iterator[list[Element]]:
    children = [child for child in parent.children if isinstance(child, Element)]
    if cells := [child for child in children if child.name in ("td", "th")]:
        yield cells
    for child in children:
        if child.name in ("tr", "thead", "tbody", "tfoot"):
            yield from _rows(child)


def _holds(element: Element, names: set[str]) -> bool:
    return any(
        isinstance(child, Element) and (child.name in names or _holds(child, names))
        for child in element.children
    )
