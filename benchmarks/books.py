"""The real rulebook, and larger ones made from it."""

import os
import re
from collections import Counter
from pathlib import Path
from random import Random

_HEADING = re.compile(r"^(#{1,6} .*)$", re.MULTILINE)


def real_book() -> Path:
    book = Path(os.environ.get("ERRATA_CORPUS", "")) / "corpus" / "srd-5.2.1"
    if not book.is_dir():
        raise SystemExit("Set ERRATA_CORPUS to the folder that holds corpus/srd-5.2.1.")
    return book


def chapters(book: Path) -> dict[str, str]:
    paths = sorted(path for path in book.glob("*.md") if path.stem != "SOURCE")
    return {path.name: path.read_text(encoding="utf-8-sig") for path in paths}


def rare_and_common_words(text: str, count: int, random: Random) -> tuple[list[str], list[str]]:
    """Of five letters or more: some that the text has at most five times, and its commonest."""
    counts = Counter(re.findall(r"\b[a-z]{5,}\b", text.lower()))
    rare = random.sample([word for word, times in counts.items() if times <= 5], count)
    return rare, [word for word, _ in counts.most_common(count)]


def enlarge(book: Path, times: int, folder: Path) -> Path:
    """The book as it is, then copies under other titles, so that the same sheets apply to it."""
    folder.mkdir()
    for name, text in chapters(book).items():
        for copy in range(1, times + 1):
            retitled = _HEADING.sub(rf"\1 Mk{copy}", text) if copy > 1 else text
            (folder / f"{copy}-{name}").write_text(retitled, encoding="utf-8")
    return folder
