"""Tables of contents, which would otherwise repeat every heading as text."""

import re
from collections.abc import Iterator

from rules.importing.formats.contents import CONTENTS_TITLES
from rules.importing.formats.pdf.model import Page, Run, around, rows_of
from rules.importing.formats.pdf.words import letters

_DOTTED = re.compile(r"(?:[.·_] ?){3}|…")


def drop_contents(pages: list[Page]) -> None:
    """A price list has dots and numbers too, but its entries don't come again as headings."""
    last_seen = {letters(run.text): page.sheet for page in pages for run in page.runs}
    continuing = False
    for page in pages:
        titles = [run for run in page.runs if letters(run.text) in CONTENTS_TITLES]
        announced = continuing or bool(titles)
        entries = [entry for entry in _entries(page) if announced or _is_dotted(entry)]
        later = sum(last_seen.get(letters(entry[0].text), 0) > page.sheet for entry in entries)
        continuing = len(entries) >= (2 if announced else 4) and later >= len(entries) / 2
        if continuing:
            area = around(run.box for entry in entries for run in entry)
            page.runs = [run for run in page.runs if not (area.holds(run.box) or run in titles)]


def _entries(page: Page) -> Iterator[list[Run]]:
    """Words, and then a page number that is set apart from them."""
    for row in rows_of(page.runs):
        entry: list[Run] = []
        for run in row:
            if letters(run.text):
                entry = []
            entry.append(run)
            apart = len(entry) > 1 or _is_dotted(entry)
            if apart and run.text[-1].isdecimal() and letters(entry[0].text):
                yield entry
                entry = []


def _is_dotted(entry: list[Run]) -> bool:
    return any(_DOTTED.search(run.text) for run in entry)
