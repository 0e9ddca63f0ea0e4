"""Reading an event's scoring out of a post: its margin table, and what the text adds to it."""

from rules.importing.margins.tables import MarginRow, MarginTable, read_tables
from rules.importing.margins.terms import Term, read_terms

__all__ = ["MarginRow", "MarginTable", "Term", "read_tables", "read_terms"]
