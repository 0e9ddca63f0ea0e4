"""The page numbers that errata cite, which are seldom the file's own count."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from rules.importing.formats.pdf.furniture import margin_runs
from rules.importing.formats.pdf.model import Box, Page, Run

_NUMBER = re.compile(r"(?<![\w.])\d{1,4}(?!\w|\.\d)")


def split_spreads(pages: list[Page]) -> list[Page]:
    """Cut wide sheets in two, if their halves carry consecutive numbers."""
    wide = {page.sheet: _halves(page) for page in pages if page.box.width > 1.1 * page.box.height}
    facing = sum(
        bool({number + 1 for number in _numbers(margin_runs(left))} & _numbers(margin_runs(right)))
        for left, right in wide.values()
    )
    if facing < len(wide) / 2:
        return pages
    return [half for page in pages for half in wide.get(page.sheet, (page,))]


def _halves(page: Page) -> tuple[Page, Page]:
    fold = page.box.x

    def half(box: Box, left: bool) -> Page:
        return replace(
            page,
            box=box,
            runs=[run for run in page.runs if (run.box.x < fold) == left],
            shapes=[shape for shape in page.shapes if (shape.x < fold) == left],
            figures=[figure for figure in page.figures if (figure.box.x < fold) == left],
            label="",
        )

    return half(page.box._replace(right=fold), True), half(page.box._replace(left=fold), False)


def _numbers(runs: Iterable[Run]) -> set[int]:
    return {int(number) for run in runs for number in _NUMBER.findall(run.text)}


def number_pages(pages: list[Page], furniture: list[list[Run]]) -> str:
    """Give the pages their numbers, and say where those came from if there may be a doubt.

    What is printed wins over the file's labels, which are often just a count from the cover.
    """
    if offsets := _printed_offsets(furniture):
        offset = offsets[min(offsets)]
        for index, page in enumerate(pages):
            offset = offsets.get(index, offset)
            page.number = index + offset if index + offset > 0 else None
        return _explain("the numbers printed on the pages", pages, min(offsets))
    labelled = [index for index, page in enumerate(pages) if _NUMBER.fullmatch(page.label)]
    if labelled:
        for index in labelled:
            pages[index].number = int(pages[index].label)
        return _explain("the PDF's page labels", pages, labelled[0])
    for index, page in enumerate(pages):
        page.number = index + 1
    return (
        "No printed page numbers were found, so pages are counted from the start of the PDF. "
        "Check one against the printed copy."
    )


def _explain(source: str, pages: list[Page], index: int) -> str:
    page = pages[index]
    return (
        f"Page numbers are taken from {source}: page {page.sheet + 1} of the file is "
        f"p. {page.number}."
    )


def _printed_offsets(furniture: list[list[Run]]) -> dict[int, int]:
    """Printed number less index, for each page whose number counts on from a neighbour's."""
    seen = [{number - index for number in _numbers(runs)} for index, runs in enumerate(furniture)]
    votes = Counter(offset for offsets in seen for offset in offsets)
    found = {}
    for index, offsets in enumerate(seen):
        nearby = set().union(*seen[max(0, index - 3) : index], *seen[index + 1 : index + 4])
        if agreed := offsets & nearby:
            found[index] = max(agreed, key=votes.__getitem__)
    return found
