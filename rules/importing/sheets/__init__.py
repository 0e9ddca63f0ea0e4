"""Sheets as text: one reader for marked and unmarked prose, and a writer that it reads back.

`sources` makes text of a file or a paste. The `reader` takes that through three packages: `lines`
gives chunks, `splitting` gives parts, and `outlining` gives sections, mods and entries. All of them
may ask what one line says, of `instructions` and of the `citations` under it. `details` is the
front matter.

The `writer` goes the other way, with `phrasing` for the words of a change.
"""

from rules.importing.sheets.reader import read_sheet
from rules.importing.sheets.sources import rich_paste, source_of
from rules.importing.sheets.writer import write_sheet

__all__ = ["read_sheet", "rich_paste", "source_of", "write_sheet"]
