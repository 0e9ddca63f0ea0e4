"""PDF to Markdown: characters become runs, then columns, then blocks, in `reader`'s order."""

from rules.importing.formats.pdf.reader import pdf_to_markdown

__all__ = ["pdf_to_markdown"]
