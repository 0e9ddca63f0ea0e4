"""Opening a PDF, and reading its pages and bookmarks out of PDFium."""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from rules.errors import InputError
from rules.importing.formats.pdf.characters import Placer, mend, read_runs
from rules.importing.formats.pdf.drawings import find_drawings
from rules.importing.formats.pdf.graphics import read_graphics
from rules.importing.formats.pdf.markers import attach_markers
from rules.importing.formats.pdf.model import Box, Figure, Page

MAX_PAGES = 3000
_MAX_BOOKMARKS = 50_000
_MAX_RUNS = 5000
_WORKING_TITLE = re.compile(r"^(?:untitled|microsoft word|document\d*$)|\.[a-z]{3,4}$|_", re.I)


@dataclass(frozen=True, slots=True)
class Bookmark:
    title: str
    level: int
    sheet: int


@contextmanager
def open_pdf(data: bytes, name: str) -> Iterator[Any]:
    try:
        document = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise InputError(
                f"“{name}” is encrypted. Open it with its password, save a copy without one, "
                "and use that."
            ) from None
        raise InputError(
            f"“{name}” is damaged, or isn't a PDF. Download or export it again."
        ) from None
    with closing(document):
        if len(document) > MAX_PAGES:
            raise InputError(
                f"“{name}” has {len(document):,} pages, and a PDF may have {MAX_PAGES:,}. "
                "Split it into parts."
            )
        yield document


def read_page(document: Any, sheet: int) -> Page | None:
    """None for a page that is damaged, or has far more scraps of text than any book's."""
    try:
        with closing(document[sheet]) as page, closing(page.get_textpage()) as text:
            box, rotation = Box(0, 0, *page.get_size()), page.get_rotation()
            place = _placer(Box(*page.get_bbox()), rotation)
            graphics = read_graphics(page.raw, place)
            runs = read_runs(text.raw, place, rotation, graphics.walls)
        label = document.get_page_label(sheet)
    except (pypdfium2.PdfiumError, UnicodeError):
        return None
    if len(runs) > _MAX_RUNS:
        return None
    runs = [run for run in runs if 0 < run.box.x < box.right and 0 < run.box.y < box.bottom]
    runs = attach_markers(runs, graphics.dots, graphics.walls)
    figures = [Figure(_within(image, box), sheet, key) for image, key in graphics.images]
    figures += [Figure(_within(drawn, box), sheet) for drawn in find_drawings(graphics, runs)]
    return Page(sheet, box, runs, graphics.shapes, figures, label)


def _within(box: Box, page: Box) -> Box:
    return Box(
        max(box.left, 0), max(box.top, 0), min(box.right, page.right), min(box.bottom, page.bottom)
    )


def _placer(crop: Box, rotation: int) -> Placer:
    x0, y0, x1, y1 = crop
    placers: dict[int, Placer] = {
        0: lambda left, low, right, high: Box(left - x0, y1 - high, right - x0, y1 - low),
        90: lambda left, low, right, high: Box(low - y0, left - x0, high - y0, right - x0),
        180: lambda left, low, right, high: Box(x1 - right, low - y0, x1 - left, high - y0),
        270: lambda left, low, right, high: Box(y1 - high, x1 - right, y1 - low, x1 - left),
    }
    return placers[rotation]


def read_title(document: Any) -> str:
    """Programs fill this in with a file's name unless they are told otherwise."""
    try:
        title = " ".join(_mended(document.get_metadata_value("Title")).split())
    except UnicodeError:
        return ""
    return "" if _WORKING_TITLE.search(title) else title


def _mended(text: str) -> str:
    return "".join(mend(ord(character)) for character in text)


def read_bookmarks(document: Any) -> list[Bookmark]:
    bookmarks = []
    for entry in islice(document.get_toc(), _MAX_BOOKMARKS):
        try:
            target, title = entry.get_dest(), entry.get_title()
        except UnicodeError:
            continue
        if target and (sheet := target.get_index()) is not None:
            bookmarks.append(Bookmark(_mended(title), entry.level + 1, sheet))
    return bookmarks
