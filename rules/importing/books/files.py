"""Which files make up a book, in which order, and what reads each."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from rules.errors import InputError
from rules.importing.books.document import Document
from rules.importing.books.markdown import read_markdown
from rules.importing.formats import Progress, convert
from rules.importing.formats.kinds import OTHER_DOCUMENTS, SUFFIXES, Format, read_file

# From the format that keeps the most of a book's structure to the one that keeps the least.
_PREFERRED = (Format.MARKDOWN, Format.DOCX, Format.HTML, Format.PDF, Format.TEXT)
_ABOUT_THE_BOOK = re.compile(
    r"(?i:readme|source|licen[cs](?:e|ing)|copying)(?:\.\w+)*|(?:README|LICEN[CS]E)[-_].*"
)


@dataclass(frozen=True, slots=True)
class BookFiles:
    """`folder` holds all the files; pictures may come from anywhere inside it."""

    paths: tuple[Path, ...]
    folder: Path
    problems: tuple[str, ...]


def find_files(paths: Sequence[Path]) -> BookFiles:
    """Files are taken in the order given, and a folder's in the natural order of their names."""
    if not paths:
        raise InputError("No file was given. Name the book's file, or a folder of chapters.")
    found: list[Path] = []
    skipped: list[Path] = []
    folders = []
    for path in paths:
        is_folder = os.path.isdir(path)  # noqa: PTH112 - Path.is_dir raises on an overlong name.
        if is_folder:
            found += _chapters(path, skipped)
        elif len(paths) > 1 and _ABOUT_THE_BOOK.fullmatch(path.name):
            skipped.append(path)
        else:
            found.append(path)
        folders.append((path if is_folder else path.parent).resolve())
    shared = Path(os.path.commonpath(folders))
    return BookFiles(tuple(dict.fromkeys(found)), shared, _explain(skipped))


def read_document(path: Path, progress: Progress) -> Document:
    return read_markdown(path, convert(read_file(path), path.name, progress))


def _chapters(folder: Path, skipped: list[Path]) -> list[Path]:
    """Those of one format, since a folder often holds the same book in several."""
    documents = [
        path
        for path in _walk(folder)
        if path.suffix.lower() in {*SUFFIXES, *OTHER_DOCUMENTS}
        or _ABOUT_THE_BOOK.fullmatch(path.name)
    ]
    formats = {
        path: SUFFIXES.get(path.suffix.lower())
        for path in documents
        if not _ABOUT_THE_BOOK.fullmatch(path.name)
    }
    best = next((format_ for format_ in _PREFERRED if format_ in formats.values()), None)
    if best is None:
        raise InputError(
            f"“{folder}” holds no chapters that can be read. Put .md, .docx, .html, .pdf or .txt "
            "files in it, or name the book's file itself."
        )
    skipped += [path for path in documents if formats.get(path) is not best]
    return [path for path in documents if formats.get(path) is best]


def _walk(folder: Path) -> Iterator[Path]:
    try:
        entries = sorted(folder.iterdir(), key=natural_order)
    except OSError as error:
        raise InputError(
            f"“{folder}” can't be read ({error.strerror}). Check its permissions."
        ) from None
    for entry in entries:
        # Word keeps a lock file beside an open document, and a browser a folder beside a page.
        if entry.name.startswith((".", "~$")) or entry.name.endswith("_files"):
            continue
        if entry.is_file():
            yield entry
        elif entry.is_dir() and not entry.is_symlink():
            yield from _walk(entry)


def natural_order(path: Path) -> tuple[bool, list[str | int], bool, str]:
    """An index first, 2 before 10, and a chapter before the folder of the same name."""
    is_folder = path.is_dir()
    name = (path.name if is_folder else path.stem).casefold()
    parts = [int(part) if part.isdecimal() else part for part in re.split(r"(\d+)", name)]
    return name not in ("index", "_index"), parts, is_folder, path.name


def _explain(skipped: list[Path]) -> tuple[str, ...]:
    about = [path.name for path in skipped if _ABOUT_THE_BOOK.fullmatch(path.name)]
    others = [path.name for path in skipped if not _ABOUT_THE_BOOK.fullmatch(path.name)]
    problems = []
    if about:
        problems.append(
            f"Skipped as notes about the book: {', '.join(about)}. Rename any that is a chapter."
        )
    if others:
        problems.append(
            f"Skipped, since a folder is read in one format: {', '.join(others)}. "
            "Name any that is a chapter."
        )
    return tuple(problems)
