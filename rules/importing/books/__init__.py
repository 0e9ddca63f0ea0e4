"""Rulebooks: each file becomes Markdown, and the Markdown becomes an outline of rules."""

from rules.importing.books.reader import read_book

__all__ = ["read_book"]
