"""The text that a sheet is read from, whatever it came as."""

import re
from dataclasses import replace

from rules.importing.formats import Converted, convert
from rules.importing.formats.conversion import convert_html
from rules.importing.formats.kinds import Format, format_of

_PAGE_MARK = re.compile(r"^<!-- page \d+ -->\n+", re.MULTILINE)


def source_of(data: bytes, name: str) -> Converted:
    """The text that a sheet's line numbers refer to. Text and Markdown keep their own lines."""
    source = convert(data, name, is_book=False)
    if format_of(data, name) is not Format.PDF:
        return source
    # A sheet's own pages mean nothing: it cites the book's.
    return replace(source, markdown=_PAGE_MARK.sub("", source.markdown))


def rich_paste(html: str) -> Converted:
    """The same, for the HTML that a clipboard holds."""
    return convert_html(html, "Pasted text", is_book=False)
