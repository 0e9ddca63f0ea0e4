"""Reading a book from what a browser sends: loose files, pasted text, or both."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO
from urllib.parse import quote

from rules.errors import InputError
from rules.importing.books.files import READABLE_SUFFIXES, natural_order
from rules.importing.books.reader import read_book
from rules.importing.decoding import MAX_TEXT_BYTES, MEGABYTE, read_text
from rules.importing.drafts import Doubt, DraftBook
from rules.importing.pictures import MAX_PICTURE_BYTES, encode_picture

MAX_UPLOAD_BYTES = 100 * MEGABYTE
MAX_FILES = 300
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp")
PASTED_NAME = "Pasted text.md"

_UNSAFE_NAME = re.compile(r'[\x00-\x1f/\\:*?"<>|\ud800-\udfff]')
_LONGEST_NAME_BYTES = 200


@dataclass(frozen=True, slots=True)
class SentFile:
    name: str
    size: int
    content: IO[bytes]

    @property
    def is_picture(self) -> bool:
        return self.name.lower().endswith(PICTURE_SUFFIXES)


def read_upload(files: Sequence[SentFile]) -> DraftBook:
    """Chapters are read in the natural order of their names, and find pictures by name alone."""
    _check(files)
    with TemporaryDirectory() as folder:
        paths = {file: _save(file, Path(folder)) for file in files}
        chapters = sorted((paths[f] for f in files if not f.is_picture), key=natural_order)
        draft = read_book(chapters, loose_pictures=True)
        unused = _unmentioned([file.name for file in files if file.is_picture], chapters)
    return replace(draft, doubts=(*draft.doubts, *unused))


def _check(files: Sequence[SentFile]) -> None:
    """Everything that can be refused without reading a byte."""
    if len(files) > MAX_FILES:
        raise InputError(f"That is {len(files)} files, and the limit is {MAX_FILES}. Join some.")
    for file in files:
        _check_file(file)
    texts = [file for file in files if not file.is_picture]
    if not texts:
        raise InputError("There is no text here. Choose the book's file, or paste its text.")
    limits = ((texts, MAX_TEXT_BYTES, "of text"), (files, MAX_UPLOAD_BYTES, "with pictures"))
    for counted, limit, what in limits:
        if sum(file.size for file in counted) > limit:
            raise InputError(
                f"This is too large: a book may have {limit // MEGABYTE} MB {what}. "
                "Add it as several books."
            )


def _check_file(file: SentFile) -> None:
    if not file.is_picture and not file.name.lower().endswith(READABLE_SUFFIXES):
        raise InputError(
            f"“{file.name}” can't be read: only Markdown files (.md) and PNG, JPEG, GIF, WebP "
            "and BMP pictures can. Copy its text and paste that instead."
        )
    if not file.size:
        raise InputError(f"“{file.name}” is empty. Check that it is the right file and was saved.")
    if file.is_picture and file.size > MAX_PICTURE_BYTES:
        raise InputError(
            f"“{file.name}” is too large: a picture may have {MAX_PICTURE_BYTES // MEGABYTE} MB. "
            "Scale it down."
        )


def _save(file: SentFile, folder: Path) -> Path:
    name = _UNSAFE_NAME.sub("_", file.name)
    if len(name.encode()) > _LONGEST_NAME_BYTES:
        raise InputError(f"The name of “{name[:40]}…” is too long. Shorten it.")
    path = folder / name
    if path.exists():
        raise InputError(f"Two files are called “{name}”. Rename one of them.")
    data = file.content.read()
    # A bad picture is refused now, while it is still easy to choose another.
    path.write_bytes(encode_picture(data, file.name).data if file.is_picture else data)
    return path


def _unmentioned(pictures: list[str], chapters: list[Path]) -> list[Doubt]:
    text = "\n".join(map(read_text, chapters)) if pictures else ""
    names = ", ".join(f"“{n}”" for n in pictures if n not in text and quote(n) not in text)
    return [Doubt(f"Left out, since the text never shows them: {names}.")] if names else []
