"""A table of errata, with a row for each: its page, what it was and what it is now."""

import re
from dataclasses import replace

from rules.importing.sheets.chunks import Chunk, Shape
from rules.text.tables import parse_table

_COLUMNS = {
    "page": r"pages?|pg\.?|p\.",
    "name": r"rule|section|card|name|heading|location|item",
    "old": r"was|old.*|original.*|current.*|printed|reads|error|from|incorrect",
    "new": r"now|new.*|should .*|correct(?:ed|ion)?(?: text)?|to|change|errat(?:a|um)|fix",
    "why": r"why|reason|notes?|comments?",
}


def rows_as_prose(table: Chunk) -> list[Chunk] | None:
    """Each row as the line that says the same, if this is a table of errata."""
    header, *rows = parse_table(table.text)
    roles = [_role(cell.strip("*_ ")) for cell in header]
    located = "page" in roles or {"name", "old"} <= set(roles)
    if not (rows and located and "new" in roles and all(roles)):
        return None
    top = table.last - len(rows)
    chunks: list[Chunk] = []
    for line, row in enumerate(rows, top + 1):
        cells = dict(zip(roles, row, strict=True))
        chunk = Chunk(Shape.PROSE, _sentence(cells), line if chunks else table.first, line)
        chunks.append(chunk)
        if cells.get("why"):
            chunks.append(replace(chunk, text=f"Why: {cells['why']}"))
    return chunks


def _role(title: str) -> str:
    return next((role for role, words in _COLUMNS.items() if re.fullmatch(words, title, re.I)), "")


def _sentence(cells: dict[str, str]) -> str:
    page = cells.get("page", "")
    page = f"Page {page}" if page[:1].isdigit() else page
    citation = " – ".join(filter(None, (page, cells.get("name")))) or "(no rule)"
    if not cells.get("old"):
        return f"{citation}: {cells['new']}"
    old, new = (cells[role].strip('“”"') for role in ("old", "new"))
    return f"{citation}: Change “{old}” to “{new}”." if new else f"{citation}: Delete “{old}”."
