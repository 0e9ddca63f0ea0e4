"""Choosing a file's reader, and where it runs."""

from rules.importing.decoding import decode_text
from rules.importing.formats.converted import Converted, Progress
from rules.importing.formats.kinds import Format, format_of
from rules.importing.formats.sandbox import run_limited
from rules.importing.html import html_to_markdown


def convert(data: bytes, name: str, progress: Progress | None = None) -> Converted:
    """A Markdown file is only decoded."""
    match format_of(data, name):
        case Format.PDF:
            return run_limited(_read_pdf, data, name, progress=progress)
        case Format.HTML:
            return convert_html(decode_text(data, name), name)
        case _:
            return Converted(decode_text(data, name))


def convert_html(html: str, name: str) -> Converted:
    return Converted(html_to_markdown(html))


def _read_pdf(data: bytes, name: str, progress: Progress | None = None) -> Converted:
    # Imported here, so that only the subprocess ever loads PDFium.
    from rules.importing.formats.pdf import pdf_to_markdown

    return pdf_to_markdown(data, name, progress)
