"""The real rulebook, and larger ones made from it."""

import os
import re
from pathlib import Path

_HEADING = re.compile(r"^(#{1,6} .*)$", re.MULTILINE)


def real_book() -> Path:
    book = Path(os.environ.get("ERRATA_CORPUS", "")) / "corpus" / "srd-5.2.1"
    if not book.is_dir():
        raise SystemExit("Set ERRATA_CORPUS to the folder that holds corpus/srd-5.2.1.")
    return book


def chapters(book: Path) -> dict[str, str]:
    paths = sorted(path for path in book.glob("*.md") if path.stem != "SOURCE")
    return {path.name: path.read_text(encoding="utf-8-sig") for path in paths}


def enlarge(book: Path, times: int, folder: Path) -> Path:
    """The book as it is, then copies under other titles, so that the same sheets apply to it."""
    folder.mkdir()
    for name, text in chapters(book).items():
        for copy in range(1, times + 1):
            retitled = _HEADING.sub(rf"\1 Mk{copy}", text) if copy > 1 else text
            (folder / f"{copy}-{name}").write_text(retitled, encoding="utf-8")
    return folder
