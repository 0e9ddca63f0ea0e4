"""Reading a book from what a browser sends: loose files, pasted text, or both."""

import re
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO
from urllib.parse import quote

from rules.errors import InputError
from rules.importing.books.files import natural_order
from rules.importing.books.reader import read_book
from rules.importing.decoding import MAX_TEXT_BYTES, MEGABYTE, read_text
from rules.importing.drafts import Doubt, DraftBook
from rules.importing.formats import Progress
from rules.importing.pictures import MAX_PICTURE_BYTES, encode_picture

MAX_UPLOAD_BYTES = 100 * MEGABYTE
MAX_FILES = 300
QUICK_BYTES = 100_000
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp")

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

    @property
    def is_document(self) -> bool:
        """Whether it is packed, so that its size says little about its text."""
        return self.name.lower().endswith((".pdf", ".docx"))


def is_quick_to_read(files: Sequence[SentFile]) -> bool:
    """Whether it is so little that a request can read it with nobody kept waiting."""
    is_small = sum(file.size for file in files) <= QUICK_BYTES
    return is_small and not any(file.is_document for file in files)


def read_upload(files: Sequence[SentFile]) -> DraftBook:
    with TemporaryDirectory() as folder:
        save_upload(files, Path(folder))
        return read_saved(Path(folder))


def save_upload(files: Sequence[SentFile], folder: Path) -> None:
    """Copy them into an empty folder, never holding a whole one in memory."""
    _check(files)
    for file in files:
        _save(file, folder)


def read_saved(folder: Path, progress: Progress | None = None) -> DraftBook:
    """Chapters are read in the natural order of their names, and find pictures by name alone."""
    paths = sorted(folder.iterdir(), key=natural_order)
    pictures = [path for path in paths if path.name.lower().endswith(PICTURE_SUFFIXES)]
    chapters = [path for path in paths if path not in pictures]
    for count, path in enumerate(pictures, 1):
        if progress:
            progress(f"Checking picture {count} of {len(pictures)}")
        _encode_in_place(path)
    draft = read_book(chapters, progress, loose_pictures=True)
    unused = _unmentioned([path.name for path in pictures], chapters)
    return replace(draft, doubts=(*draft.doubts, *unused))


def _check(files: Sequence[SentFile]) -> None:
    """Everything that can be refused without reading a byte."""
    if len(files) > MAX_FILES:
        raise InputError(f"That is {len(files)} files, and the limit is {MAX_FILES}. Join some.")
    for file in files:
        _check_file(file)
    if all(file.is_picture for file in files):
        raise InputError("There is no text here. Choose the book's file, or paste its text.")
    texts = [file for file in files if not file.is_picture and not file.is_document]
    limits = ((texts, MAX_TEXT_BYTES, "of text"), (files, MAX_UPLOAD_BYTES, "with pictures"))
    for counted, limit, what in limits:
        if sum(file.size for file in counted) > limit:
            raise InputError(
                f"This is too large: a book may have {limit // MEGABYTE} MB {what}. "
                "Add it as several books."
            )


def _check_file(file: SentFile) -> None:
    if not file.size:
        raise InputError(f"“{file.name}” is empty. Check that it is the right file and was saved.")
    if file.is_picture and file.size > MAX_PICTURE_BYTES:
        raise InputError(
            f"“{file.name}” is too large: a picture may have {MAX_PICTURE_BYTES // MEGABYTE} MB. "
            "Scale it down."
        )


def _save(file: SentFile, folder: Path) -> None:
    name = _UNSAFE_NAME.sub("_", file.name)
    if len(name.encode()) > _LONGEST_NAME_BYTES:
        raise InputError(f"The name of “{name[:40]}…” is too long. Shorten it.")
    path = folder / name
    if path.exists():
        raise InputError(f"Two files are called “{name}”. Rename one of them.")
    with path.open("wb") as saved:
        shutil.copyfileobj(file.content, saved)


def _encode_in_place(path: Path) -> None:
    """A bad picture is refused, while it is still easy to choose another."""
    path.write_bytes(encode_picture(path.read_bytes(), path.name).data)


def _unmentioned(pictures: list[str], chapters: list[Path]) -> list[Doubt]:
    text = "\n".join(map(_text_in, chapters)) if pictures else ""
    names = ", ".join(f"“{n}”" for n in pictures if n not in text and quote(n) not in text)
    return [Doubt(f"Left out, since the text never shows them: {names}.")] if names else []


def _text_in(path: Path) -> str:
    """A PDF or a Word file isn't text, and carries its own pictures."""
    try:
        return read_text(path)
    except InputError:
        return ""
