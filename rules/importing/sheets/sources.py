"""The text that a sheet is read from, whatever it came as."""

from rules.importing.decoding import decode_text
from rules.importing.formats import Converted, convert
from rules.importing.formats.conversion import convert_html
from rules.importing.formats.kinds import Format, format_of


def source_of(data: bytes, name: str) -> Converted:
    """The text that a sheet's line numbers refer to. Text and Markdown keep their own lines."""
    if format_of(data, name) in (Format.TEXT, Format.MARKDOWN):
        return Converted(decode_text(data, name))
    return convert(data, name)


def rich_paste(html: str) -> Converted:
    """The same, for the HTML that a clipboard holds."""
    return convert_html(html, "Pasted text")
