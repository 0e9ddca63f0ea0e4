"""Choosing a file's reader, and where it runs."""

import re

from rules.importing.decoding import MAX_TEXT_BYTES, decode_text, too_large
from rules.importing.formats.converted import Converted, Progress
from rules.importing.formats.kinds import Format, format_of
from rules.importing.formats.limits import MAX_NESTING, too_deep
from rules.importing.formats.plain.reader import read_plain
from rules.importing.formats.sandbox import run_limited
from rules.importing.formats.web import read_html

# A post is read faster than a subprocess starts.
_SMALL_HTML = 100_000
_CHARSET = re.compile(
    rb"""<(?:meta[^<>]{0,200}charset|\?xml[^<>]{0,50}encoding)=["']?([\w-]+)""", re.I
)
_CHARSET_WITHIN = 4096
_DEEP_MARKDOWN = re.compile(rf"^(?: {{0,3}}+(?:>|[-*+] |\d\. )){{{MAX_NESTING + 1}}}", re.MULTILINE)


def convert(
    data: bytes, name: str, progress: Progress | None = None, *, is_book: bool = True
) -> Converted:
    """Markdown is only decoded, as is a sheet's plain text, so that their lines stay as they are.

    Only in a book are headings guessed from short or bold lines, and contents lists dropped.
    """
    match format_of(data, name):
        case Format.PDF:
            converted = run_limited(_read_pdf, data, name, progress=progress)
        case Format.DOCX:
            converted = run_limited(_read_docx, data, name, is_book, progress=progress)
        case Format.HTML:
            declared = _CHARSET.search(data, 0, _CHARSET_WITHIN)
            html = decode_text(data, name, declared=declared[1].decode() if declared else "")
            converted = convert_html(html, name, is_book=is_book)
        case Format.TEXT if is_book:
            converted = Converted(read_plain(decode_text(data, name, keep_pages=True)))
        case _:
            converted = Converted(decode_text(data, name))
    if _DEEP_MARKDOWN.search(converted.markdown):
        raise too_deep(name)
    # Marks add to a text that was within the limit, so only a gross excess is refused.
    if len(converted.markdown) > 2 * MAX_TEXT_BYTES:
        raise too_large(f"The text of {name}", MAX_TEXT_BYTES)
    return converted


def convert_html(html: str, name: str, *, is_book: bool) -> Converted:
    if len(html) > MAX_TEXT_BYTES:
        raise too_large(name, MAX_TEXT_BYTES)
    if len(html) <= _SMALL_HTML:
        return read_html(html, name, is_book)
    return run_limited(read_html, html, name, is_book)


# These import late, so that only the subprocess ever loads PDFium and Mammoth.


def _read_pdf(data: bytes, name: str, progress: Progress | None = None) -> Converted:
    from rules.importing.formats.pdf import pdf_to_markdown

    return pdf_to_markdown(data, name, progress)


def _read_docx(
    data: bytes, name: str, is_book: bool, progress: Progress | None = None
) -> Converted:
    from rules.importing.formats.word.reader import read_docx

    return read_docx(data, name, is_book, progress)
