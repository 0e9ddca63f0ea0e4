"""HTML as browsers, word processors and clipboards write it, read for how it looks.

A page is parsed to a `tree`, laid out as `lines` of styled runs, and those are written as Markdown.
"""

from rules.importing.formats.web.reader import read_html

__all__ = ["read_html"]
