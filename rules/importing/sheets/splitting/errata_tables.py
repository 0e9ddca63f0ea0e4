"""A table of errata, with a row for each: its page, what it was and what it is now."""

import re
from collections.abc import Iterator

from rules.importing.sheets.lines.chunks import Chunk, Shape
from rules.importing.sheets.lines.columns import column_role, lists_errata
from rules.text.structure.tables import parse_table

_EMPTY = frozenset({"-", "–", "—", "n/a", "(none)", "(missing)", "(blank)"})
_DELETED = re.compile(r"[(\[](?:deleted?|removed?|cut)[)\]]|deleted|removed", re.IGNORECASE)
_NUMBERED = re.compile(r"[0-9]+(?:\.\w+)+")


def rows_as_prose(table: Chunk) -> list[Chunk] | None:
    """Each row as the lines that say the same, if this is a table of errata or of questions."""
    header, *rows = parse_table(table.text)
    if rows and not any(header):
        header, *rows = rows
    roles = list(map(column_role, header))
    if not (rows and lists_errata(roles)):
        return None
    ends = table.row_ends[-len(rows) :] or range(table.last - len(rows) + 1, table.last + 1)
    chunks: list[Chunk] = []
    first, page = table.first, ""
    for last, row in zip(ends, rows, strict=False):
        cells = _cells(roles, header, row)
        # A page is often given once for all the rows that are on it.
        page = cells["page"] = cells.get("page") or page
        lines = (min(first, last), last)
        chunks += [Chunk(Shape.PROSE, text, *lines) for text in _lines(cells)]
        first = last + 1
    return chunks


def _cells(roles: list[str], header: list[str], row: list[str]) -> dict[str, str]:
    cells: dict[str, str] = {}
    for role, title, cell in zip(roles, header, row, strict=False):
        if cell and cell.lower() not in _EMPTY and role != "count":
            text, key = (cell, role) if role else (f"{title}: {cell}", "why")
            joint = " – " if key == "name" else "; "
            cells[key] = cells[key] + joint + text if key in cells else text
    return cells


def _lines(cells: dict[str, str]) -> Iterator[str]:
    citation = _citation(cells)
    if "question" in cells:
        yield from [citation] if citation else []
        yield f"Q: {cells['question']}"
        yield f"A: {cells.get('answer', '')}"
    else:
        yield f"{citation or '(no rule)'}: {_instruction(cells)}"
    if "why" in cells:
        yield f"Why: {cells['why']}"


def _citation(cells: dict[str, str]) -> str:
    page, name = cells["page"].strip("*_"), cells.get("name", "")
    if page[:1].isdigit():
        page = f"Rule {page}" if _NUMBERED.fullmatch(page) else f"Page {page}"
    marks = "".join(f" ({cells[role]})" for role in ("book", "version") if role in cells)
    if "book" in cells:
        marks = marks.replace(cells["book"], f"book “{cells['book']}”, {page}".rstrip(", "), 1)
    return " – ".join(filter(None, (page, name))) + marks


def _instruction(cells: dict[str, str]) -> str:
    if "old" not in cells:
        return cells.get("new") or f"Should read: {cells.get('wording', '')}"
    old = cells["old"].strip('“”"')
    new = (cells.get("new") or cells.get("wording", "")).strip('“”"')
    return (
        f"Change “{old}” to “{new}”." if new and not _DELETED.fullmatch(new) else f"Delete “{old}”."
    )
