"""Tables that lost their shape on the way: one cell to a line, with or without pipes between."""

import re
from collections import deque
from itertools import islice, takewhile

from rules.importing.margins.reshaping import MOST_LINES, may_open_a_table, reshaped
from rules.importing.sheets.lines.columns import column_role, lists_errata
from rules.importing.sheets.lines.tidying import Line

Row = list[Line]

_PAGE_CELL = re.compile(r"(?:p(?:ages?|g)?\.? ?)?[0-9][0-9A-Z.,&– -]{0,15}", re.IGNORECASE)
_MOST_COLUMNS = 8
_MOST_LINES_IN_CELL = 4


def take_piped_cells(lines: deque[Line]) -> tuple[list[Row], int]:
    """The rows between lone pipes, two of which running end a row, and the last line's number."""
    last = lines.popleft()[0]
    rows: list[Row] = [[]]
    while lines and lines[0][1].strip():
        ahead = [line.strip() for _, line in islice(lines, _MOST_LINES_IN_CELL + 1)]
        # Past the first cell of a row, text is surely a cell, and may have been wrapped.
        length = ahead.index("|") if "|" in ahead else None
        if length is None or "" in ahead[:length] or (length > 1 and not rows[-1]):
            break
        if length:
            cell = [lines.popleft() for _ in range(length)]
            rows[-1].append((cell[-1][0], " ".join(ahead[:length])))
        else:
            rows.append([])
        last = lines.popleft()[0]
    return [row for row in rows if row], last


def take_bare_cells(lines: deque[Line]) -> list[Row]:
    """The rows of a table of errata that has only the names of its columns to show for it."""
    if not _names_column(lines[0]):
        return []
    header = list(takewhile(_names_column, _ahead(lines, _MOST_COLUMNS)))
    roles = [column_role(text.strip()) for _, text in header]
    if "page" not in roles or not lists_errata(roles):
        return []
    rows = []
    row = header
    while row is header or (
        len(row) == len(header) and _PAGE_CELL.fullmatch(row[roles.index("page")][1].strip())
    ):
        rows.append(row)
        while lines and lines[0][0] <= row[-1][0]:
            lines.popleft()
        row = _ahead(lines, len(header))
    return rows


def take_margin_rows(lines: deque[Line]) -> list[Row]:
    """The rows of a margin table that has only spaces, commas or the like between its cells."""
    if not may_open_a_table(lines[0][1].strip()):
        return []
    ahead = _ahead(lines, MOST_LINES)
    cells, count = reshaped([text.strip() for _, text in ahead])
    if not cells:
        return []
    step = count // len(cells)
    ends = [number for number, _ in ahead[step - 1 : count : step]]
    while lines and lines[0][0] <= ends[-1]:
        lines.popleft()
    return [[(end, cell) for cell in row] for end, row in zip(ends, cells, strict=True)]


def _names_column(line: Line) -> bool:
    return len(line[1]) < 25 and ":" not in line[1] and bool(column_role(line[1].strip()))


def _ahead(lines: deque[Line], count: int) -> Row:
    return list(islice((line for line in lines if line[1].strip()), count))
