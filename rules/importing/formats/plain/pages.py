"""Form feeds as page marks, without the numbers and running heads around them."""

import re
from collections import Counter

from rules.importing.formats.converted import PAGE_MARK

_FOLIO = re.compile(r"[-–—\[ ]*+(?:(?:page|seite|p\.) )?([0-9]{1,4})(?: of \d++)?[-–—\] ]*+", re.I)
_DIGITS = re.compile(r"\d+")
_FEWEST_REPEATS = 3
_MOST_PAGES = 20_000


def mark_pages(text: str) -> str:
    if not 0 < text.count("\f") < _MOST_PAGES:
        return text.replace("\f", "\n")
    pages = [page.strip("\n").split("\n") for page in text.rstrip().split("\f")]
    offset = _take_folios(pages)
    _drop_running_heads(pages)
    lines = []
    for number, page in enumerate(pages, 1 + offset):
        words = "\n".join(page).strip("\n")
        # A sentence may run on over the page, and anything else starts afresh.
        if not words.lstrip()[:1].islower():
            lines.append("")
        lines += [f"{PAGE_MARK}{number} -->", words] if number > 0 else [words]
    return "\n".join(lines)


def _edges(page: list[str]) -> set[int]:
    filled = [index for index, line in enumerate(page) if line.strip()]
    return {*filled[:1], *filled[-1:]}


def _take_folios(pages: list[list[str]]) -> int:
    """Remove the printed page numbers, and say how far they are from a count of the pages."""
    folios = [
        (int(folio[1]) - number, page, index)
        for number, page in enumerate(pages, 1)
        for index in _edges(page)
        if (folio := _FOLIO.fullmatch(page[index].strip()))
    ]
    offset, agreeing = next(iter(Counter(folio[0] for folio in folios).most_common(1)), (0, 0))
    if agreeing < 2:
        return 0
    for own, page, index in folios:
        if own == offset:
            page[index] = ""
    return offset


def _drop_running_heads(pages: list[list[str]]) -> None:
    edges = [
        (_shape(page[index], number), page, index)
        for number, page in enumerate(pages)
        for index in _edges(page)
    ]
    uses = Counter(shape for shape, _, _ in edges)
    for shape, page, index in edges:
        if uses[shape] >= max(_FEWEST_REPEATS, len(pages) // 3):
            page[index] = ""


def _shape(line: str, page: int) -> str:
    """A number that keeps step with the pages is the same on each."""
    if "  " not in line.strip():
        return line.strip()
    return _DIGITS.sub(lambda digits: str(int(digits[0][:5]) - page), " ".join(line.split()))
