"""Sheets as text: one reader for marked and unmarked prose, and a writer that it reads back.

Reading goes from lines, rid of `noise` and `wraps`, to `chunks`, from chunks to `parts` (headings,
markers and changes, each with the text under it), and by `guessing` to an `outline` of sections,
mods and entries. One change is read by `openings` (its citation) and `clauses` (its instruction).
"""

from rules.importing.sheets.reader import read_sheet
from rules.importing.sheets.sources import rich_paste, source_of
from rules.importing.sheets.writer import write_sheet

__all__ = ["read_sheet", "rich_paste", "source_of", "write_sheet"]
