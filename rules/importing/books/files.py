"""Which files make up a book, in which order, and what reads each."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from rules.errors import InputError
from rules.importing.books.document import Document
from rules.importing.books.markdown import read_markdown

_READERS: dict[str, Callable[[Path], Document]] = dict.fromkeys(
    (".md", ".markdown", ".mdown", ".mkd"), read_markdown
)
READABLE_SUFFIXES = tuple(_READERS)
_OTHER_DOCUMENTS = frozenset({".txt", ".html", ".htm", ".doc", ".docx", ".odt", ".rtf", ".pdf"})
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
        raise InputError("No file was given. Name a Markdown file, or a folder of them.")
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


def read_document(path: Path) -> Document:
    reader = _READERS.get(path.suffix.lower())
    if reader is None and os.path.lexists(path):
        raise InputError(
            f"“{path.name}” isn't a Markdown file, and only Markdown books can be read. "
            "Convert it, and give it a name that ends in .md."
        )
    return (reader or read_markdown)(path)


def _chapters(folder: Path, skipped: list[Path]) -> list[Path]:
    chapters = []
    for path in _walk(folder):
        suffix = path.suffix.lower()
        if _ABOUT_THE_BOOK.fullmatch(path.name) or suffix in _OTHER_DOCUMENTS:
            skipped.append(path)
        elif suffix in _READERS:
            chapters.append(path)
    if not chapters:
        raise InputError(
            f"“{folder}” holds no Markdown chapters, and only Markdown books can be read. "
            "Put .md files in it, or name the book's file itself."
        )
    return chapters


def _walk(folder: Path) -> Iterator[Path]:
    try:
        entries = sorted(folder.iterdir(), key=natural_order)
    except OSError as error:
        raise InputError(
            f"“{folder}” can't be read ({error.strerror}). Check its permissions."
        ) from None
    for entry in entries:
        if entry.name.startswith("."):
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
        problems.append(f"Skipped, since only Markdown can be read: {', '.join(others)}.")
    return tuple(problems)
