"""A .docx in, Markdown and its pictures out."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any
from xml.etree.ElementTree import Element

import mammoth
from mammoth.docx.files import InvalidFileReferenceError

from rules.errors import InputError
from rules.importing.drafts import Doubt, DraftPicture
from rules.importing.formats.converted import Converted, Progress
from rules.importing.formats.web import read_html
from rules.importing.formats.word.archive import Archive
from rules.importing.formats.word.labels import Labels
from rules.importing.formats.word.styles import PAGE_BOOKMARK, Styles
from rules.importing.formats.word.xml import W
from rules.importing.pictures import encode_picture

# Mammoth needs many times a document's size in memory, so it is given a part at a time.
_BLOCKS_AT_ONCE = 1000
_NEWER_COPY = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Choice"
_PAGE = re.compile(rf'<a id="{PAGE_BOOKMARK}(\d+)"></a>')
_NOTE_USE = re.compile(r'<sup><a href="#(foot|end)note-(\d+)" id="[\w-]+">\[\d+\]</a></sup>')
_NOTE = re.compile(r'<li id="(foot|end)note-(\d+)">(.*?)</li>', re.DOTALL)
_INSIDE_A_NOTE = re.compile(r'</?p>| ?<a href="#\w+-ref-\d+">↑</a>')


def read_docx(data: bytes, name: str, is_book: bool, progress: Progress | None = None) -> Converted:
    try:
        reading = _Reading(Archive(data, name), progress)
        html = "".join(reading.parts())
    except (InputError, MemoryError):
        raise
    except Exception as error:
        # Zip, XML and Mammoth each have many ways to fail on a broken file.
        raise InputError(
            f"“{name}” is damaged, or isn't a Word document. Open it and save a fresh .docx."
        ) from error
    converted = read_html(html, name, is_book)
    pictures = {p.digest: p for p in reading.pictures.values() if p}
    doubts = list(converted.doubts)
    if reading.has_tracked_changes:
        doubts.append(Doubt(f"“{name}” has tracked changes. It was read with them all accepted."))
    return replace(converted, pictures=tuple(pictures.values()), doubts=tuple(doubts))


class _Reading:
    def __init__(self, archive: Archive, progress: Progress | None) -> None:
        self.pictures: dict[str, DraftPicture | None] = {}
        self.has_tracked_changes = False
        self._archive = archive
        self._progress = progress
        labels = Labels(archive.part("word/numbering.xml"))
        self._styles = Styles(archive.part("word/styles.xml"), labels)

    def parts(self) -> list[str]:
        parts = list(self._convert())
        return ["<!-- page 1 -->", *parts] if self._styles.pages > 1 else parts

    def _convert(self) -> Iterator[str]:
        blocks, count = self._archive.blocks(), 0
        while batch := list(islice(blocks, _BLOCKS_AT_ONCE)):
            for block in batch:
                _drop_repeats(block)
                self.has_tracked_changes |= block.find(f".//{W}delText") is not None
                for paragraph in list(block.iter(f"{W}p")):
                    self._styles.restyle(paragraph)
                    count += 1
            html = mammoth.convert_to_html(
                self._archive.excerpt(batch),
                style_map=self._styles.style_map,
                convert_image=mammoth.images.img_element(self._picture),
            ).value
            html = _NOTE.sub(_note, _NOTE_USE.sub(r"[^\1\2]", html))
            yield _PAGE.sub(r"<!-- page \1 -->", html)
            if self._progress:
                self._progress(f"Read {count:,} paragraphs")

    def _picture(self, image: Any) -> dict[str, str]:
        """One that can't be read is left as empty embedded data, which raises a doubt there."""
        try:
            with image.open() as stand_in:
                path = stand_in.read().decode()
        except (InvalidFileReferenceError, KeyError):
            return {"src": "data:,"}
        if path not in self.pictures:
            try:
                self.pictures[path] = encode_picture(self._archive.picture(path), path)
            except InputError:
                self.pictures[path] = None
        picture = self.pictures[path]
        return {"src": f"/pictures/{picture.digest}" if picture else f"data:{path},"}


def _drop_repeats(block: Element) -> None:
    """Word saves a text box twice, and notes a page break in each cell of a row that it cuts."""
    for copy in list(block.iter(_NEWER_COPY)):
        copy.clear()
    for row in block.iter(f"{W}tr"):
        for run in row.findall(f".//{W}lastRenderedPageBreak/..")[1:]:
            run[:] = [child for child in run if child.tag != f"{W}lastRenderedPageBreak"]


def _note(note: re.Match[str]) -> str:
    return f"<p>[^{note[1]}{note[2]}]: {_INSIDE_A_NOTE.sub(' ', note[3])}</p>"
