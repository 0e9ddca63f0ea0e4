"""What a file is, by its content first and its name second."""

import re
from enum import StrEnum
from pathlib import Path, PurePath

from rules.errors import InputError
from rules.importing.decoding import MAX_TEXT_BYTES, read_bytes, too_large
from rules.importing.formats.limits import MAX_DOCUMENT_BYTES


class Format(StrEnum):
    MARKDOWN = "md"
    TEXT = "txt"
    HTML = "html"
    DOCX = "docx"
    PDF = "pdf"

    @property
    def limit(self) -> int:
        return MAX_DOCUMENT_BYTES if self in (Format.DOCX, Format.PDF) else MAX_TEXT_BYTES


SUFFIXES = (
    dict.fromkeys((".md", ".markdown", ".mdown", ".mkd"), Format.MARKDOWN)
    | dict.fromkeys((".txt", ".text"), Format.TEXT)
    | dict.fromkeys((".html", ".htm", ".xhtml"), Format.HTML)
    | {".docx": Format.DOCX, ".pdf": Format.PDF}
)

_SAVE_AS = "Save it as .docx, .pdf, .html, .txt or .md."
_AS_DOCX = "Open it and save it as .docx."
_PICTURE = "a picture. Give the text itself: run the picture through OCR, or type it."
_ARCHIVE = "an archive. Unpack it, and give the files inside."
_OPEN_DOCUMENT = f"an OpenDocument file. {_AS_DOCX}"
_OLD_WORD = "an old or password-protected Office file. Open it and save it as .docx, unprotected."
_EBOOK = "an e-book. Convert it to .docx or .html, for instance with Calibre."
_RICH_TEXT = f"a Rich Text file. {_AS_DOCX}"
_SIGNATURES = {
    rb"\xd0\xcf\x11\xe0": _OLD_WORD,
    rb"\{\\rtf": _RICH_TEXT,
    rb"PK\x03\x04.{26}mimetypeapplication/epub|.{60}BOOKMOBI": _EBOOK,
    rb"PK\x03\x04.{26}mimetypeapplication/vnd\.oasis": _OPEN_DOCUMENT,
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*": _PICTURE,
    rb"....ftyp(?:avif|hei|hev|m[is]f1)|BM....\0{4}": _PICTURE,
    rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a|\xfd7zXZ|BZh\d1AY|.{257}ustar[\0 ][0 ]|PK\x05\x06": _ARCHIVE,
    rb"bplist00": "a web archive. Save the page as HTML only.",
    rb"(?:From: <Saved by|MIME-Version: 1).{0,600}multipart/related": (
        "a web archive. Save the page as HTML only."
    ),
}
_ZIP_MEMBERS = {
    b"xl/workbook": "a spreadsheet. Copy its cells and paste them, or save it as .html.",
    b"ppt/presentation": "a presentation. Save it as .pdf.",
    b"Index/Document.iwa": "a Pages document. Export it to Word (.docx).",
    b"META-INF/container.xml": _EBOOK,
    b"META-INF/manifest.xml": _OPEN_DOCUMENT,
}
# Files that are text inside, and would be read as their own source code.
_BY_NAME = {
    ".svg": _PICTURE,
    ".fodt": _OPEN_DOCUMENT,
    ".gdoc": "only a link to Google Docs. Open it, and download the document as .docx.",
} | dict.fromkeys(
    (".json", ".xml", ".tex", ".yaml", ".yml", ".js", ".css", ".csv", ".py"),
    f"data or code, not a document. {_SAVE_AS}",
)
OTHER_DOCUMENTS = frozenset({".doc", ".odt", ".rtf", ".epub", ".pages", ".mobi", ".mht", ".mhtml"})

_HEAD = 2048
_PDF = re.compile(rb"%PDF-|.{1,1024}?%PDF-\d\.\d\s++%[\x80-\xff]", re.DOTALL)
_PAGE = re.compile(rb"(?>\s++|<\?xml[^>]*+>|<!--.*?-->)*+<(?:!doctype html|html)\b", re.I | re.S)
_OPENING_TAG = re.compile(rb"\s*+<(?:h[1-6]|p|div|meta|body|section|article|table)\b", re.I)
_WORD_PART = re.compile(rb"word/document\d?\.xml")


def read_file(path: Path) -> bytes:
    return read_bytes(path, MAX_DOCUMENT_BYTES)


def format_of(data: bytes, name: str) -> Format:
    """Refuses a file that we can't read, or that is over its format's limit."""
    found = _identify(data, name)
    if len(data) > found.limit:
        raise too_large(name, found.limit)
    return found


def _identify(data: bytes, name: str) -> Format:
    head, suffix = data[:_HEAD], PurePath(name).suffix.lower()
    for signature, what in _SIGNATURES.items():
        if re.match(signature, head, re.DOTALL):
            raise InputError(f"“{name}” is {what}")
    if head.startswith(b"PK\x03\x04"):
        return _identify_zip(data, name, suffix)
    if _PDF.match(head):
        return Format.PDF
    named = SUFFIXES.get(suffix)
    # Without its byte order mark and zero bytes, the ASCII of any Unicode encoding is plain.
    opening = head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")
    if named in (Format.DOCX, Format.PDF) and data:
        what = "a web page, such as a sign-in page" if _PAGE.match(opening) else "something else"
        raise InputError(
            f"“{name}” isn't a {suffix} file inside: it is damaged, or {what} with that name. "
            "Download or save it again."
        )
    if _PAGE.match(opening):
        return Format.HTML
    if suffix in _BY_NAME:
        raise InputError(f"“{name}” is {_BY_NAME[suffix]}")
    if named is None and _OPENING_TAG.match(opening):
        return Format.HTML
    return named if named and data else Format.TEXT


def _identify_zip(data: bytes, name: str, suffix: str) -> Format:
    """Members' names are stored as they are, so nothing has to be unpacked."""
    if _WORD_PART.search(data):
        return Format.DOCX
    what = next((what for member, what in _ZIP_MEMBERS.items() if member in data), _ARCHIVE)
    if what == _ARCHIVE and suffix == ".docx":
        return Format.DOCX
    raise InputError(f"“{name}” is {what}")
