"""A PDF as Markdown, with its doubts."""

from collections.abc import Iterator
from typing import Any

from rules.errors import InputError
from rules.importing.drafts import Doubt
from rules.importing.formats.converted import Converted, Progress
from rules.importing.formats.pdf.characters import UNREADABLE
from rules.importing.formats.pdf.contents import drop_contents
from rules.importing.formats.pdf.document import open_pdf, read_bookmarks, read_page, read_title
from rules.importing.formats.pdf.flow import read_flow
from rules.importing.formats.pdf.folios import number_pages, split_spreads
from rules.importing.formats.pdf.furniture import take_furniture
from rules.importing.formats.pdf.model import Page, main_style, runs_in
from rules.importing.formats.pdf.pictures import Album, has_icons
from rules.importing.formats.pdf.words import Vocabulary
from rules.importing.formats.pdf.writer import Writer

_MAX_LISTED = 8
_CAPTION_LENGTH = 80


def pdf_to_markdown(data: bytes, name: str, progress: Progress | None = None) -> Converted:
    """PDFium isn't thread-safe, and may crash on a bad file: give this a process of its own."""
    report = progress or (lambda message: None)
    with open_pdf(data, name) as document:
        pages, damaged = _read_pages(document, report)
        scanned = [page.sheet for page in pages if _is_scan(page)]
        _require_text(pages, scanned, name)
        report("Putting the text in reading order")
        body = main_style(span for page in pages for run in page.runs for span in run.spans)
        pages = split_spreads(pages)
        numbering = number_pages(pages, take_furniture(pages, body.size))
        drop_contents(pages)
        symbols = [page.sheet for page in pages if any(UNREADABLE in r.text for r in page.runs)]
        icons = [page.sheet for page in pages if has_icons(page)]
        blocks = read_flow(pages, read_bookmarks(document), body)
        vocabulary = Vocabulary(run.text for run in runs_in(blocks))
        album = Album(document)
        markdown = Writer(vocabulary, album.take).write(blocks)
        title = read_title(document)
    problems = {
        "Damaged, and left out": damaged,
        "Only a picture, so any words there weren't read": scanned,
        f"Symbols that have no text are shown as {UNREADABLE}": symbols,
        "Small pictures among the words, such as icons, were left out": icons,
        "A picture couldn't be read, and was left out": album.unreadable,
        "Pictures were left out, past the most that one PDF may bring": album.surplus,
    }
    doubts = [f"{what}: {_listed(sheets)}." for what, sheets in problems.items() if sheets]
    pictures = tuple(album.pictures.values())
    return Converted(markdown + "\n", pictures, tuple(map(Doubt, [numbering, *doubts])), title)


def _read_pages(document: Any, report: Progress) -> tuple[list[Page], list[int]]:
    """The pages that could be read, and the sheets that couldn't."""
    pages, damaged = [], []
    for sheet in range(len(document)):
        if sheet % 10 == 0:
            report(f"Reading page {sheet + 1} of {len(document)}")
        if page := read_page(document, sheet):
            pages.append(page)
        else:
            damaged.append(sheet)
    return pages, damaged


def _lines(pages: list[Page]) -> Iterator[str]:
    return (run.text for page in pages for run in page.runs)


def _is_scan(page: Page) -> bool:
    """A scanner or a shop may stamp a line of real text on each page."""
    covered = sum(figure.box.area for figure in page.figures) > 0.5 * page.box.area
    return covered and sum(len(run.text) for run in page.runs) < _CAPTION_LENGTH


def _require_text(pages: list[Page], scanned: list[int], name: str) -> None:
    if not pages:
        raise InputError(f"“{name}” is damaged: no page can be read. Download or export it again.")
    length = sum(map(len, _lines(pages)))
    advice = "Run it through text recognition (OCR), or use a copy whose text can be selected."
    if len(scanned) > 0.8 * len(pages) or (not length and any(page.figures for page in pages)):
        raise InputError(f"“{name}” is scanned: its pages are pictures, with no text. {advice}")
    if not length or sum(line.count(UNREADABLE) for line in _lines(pages)) > length / 4:
        raise InputError(f"“{name}” has no text that can be read. {advice}")


def _listed(sheets: list[int]) -> str:
    numbers = [str(sheet + 1) for sheet in sorted(set(sheets))]
    more = f" and {len(numbers) - _MAX_LISTED} more" if len(numbers) > _MAX_LISTED else ""
    return f"page{'s' * (len(numbers) > 1)} {', '.join(numbers[:_MAX_LISTED])}{more} of the file"
