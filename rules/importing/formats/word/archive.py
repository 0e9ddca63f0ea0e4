"""A .docx as the zip file that it is, opened with care."""

from collections.abc import Iterator
from io import BytesIO
from xml.etree.ElementTree import Element, fromstring, iterparse, tostring
from zipfile import ZipFile

from rules.errors import InputError
from rules.importing.decoding import MEGABYTE
from rules.importing.formats.limits import MAX_NESTING, too_deep
from rules.importing.formats.word.xml import NAMESPACE, W
from rules.importing.pictures import MAX_PICTURE_BYTES

MAX_XML_BYTES = 200 * MEGABYTE
MAX_MEMBERS = 10_000

# Word's own XML packs to about a twentieth. Only filler packs much tighter.
_TIGHTEST_PACKING = 200
_MAIN_PARTS = ("word/document.xml", "word/document2.xml")
_COPIED = ("word/footnotes.xml", "word/endnotes.xml")
_STRICT = b"http://purl.oclc.org/ooxml/wordprocessingml/main"
_BLOCK_DEPTH = 2


class Archive:
    def __init__(self, data: bytes, name: str) -> None:
        self._name = name
        self._zip = ZipFile(BytesIO(data))
        self._members = {member.filename: member for member in self._zip.infolist()}
        self._main = next((part for part in _MAIN_PARTS if part in self._members), _MAIN_PARTS[0])
        parts = [m for path, m in self._members.items() if path.endswith((".xml", ".rels"))]
        size = sum(part.file_size for part in parts)
        packed = sum(part.compress_size for part in parts)
        is_filler = size > 10 * MEGABYTE and size > packed * _TIGHTEST_PACKING
        if is_filler or size > MAX_XML_BYTES or len(self._members) > MAX_MEMBERS:
            raise InputError(
                f"“{name}” unpacks to far more than a document holds ({size // MEGABYTE:,} MB of "
                f"text in {len(self._members):,} parts). Save a fresh copy, or split it."
            )

    def part(self, path: str) -> Element:
        return fromstring(self._xml(path)) if path in self._members else Element("")

    def picture(self, path: str) -> bytes:
        with self._zip.open(path) as file:
            return file.read(MAX_PICTURE_BYTES + 1)

    def blocks(self) -> Iterator[Element]:
        """The body's paragraphs and tables, one at a time, so that memory stays level."""
        above: list[Element] = []
        for event, element in iterparse(BytesIO(self._xml(self._main)), ("start", "end")):
            if event == "start":
                above.append(element)
                if len(above) > MAX_NESTING:
                    raise too_deep(self._name)
                continue
            above.pop()
            if len(above) == _BLOCK_DEPTH and above[-1].tag == f"{W}body":
                above[-1].remove(element)
                yield element

    def excerpt(self, blocks: list[Element]) -> BytesIO:
        """A document of just these blocks. In place of each picture it holds its path here."""
        document, body = Element(f"{W}document"), Element(f"{W}body")
        document.append(body)
        body.extend(blocks)
        saved = BytesIO()
        with ZipFile(saved, "w") as excerpt:
            excerpt.writestr(_MAIN_PARTS[0], tostring(document, "utf-8"))
            for path in self._members:
                if path in _COPIED or path.startswith("word/_rels/"):
                    excerpt.writestr(path.replace("document2", "document"), self._xml(path))
                elif "media/" in path:
                    excerpt.writestr(path, path)
        return saved

    def _xml(self, path: str) -> bytes:
        # Reading no more than the stated size defeats a header that understates it.
        with self._zip.open(path) as file:
            xml = file.read(min(self._members[path].file_size, MAX_XML_BYTES))
        if b"<!DOCTYPE" in xml:
            raise ValueError("Word never defines entities.")
        return xml.replace(_STRICT, NAMESPACE.encode())
