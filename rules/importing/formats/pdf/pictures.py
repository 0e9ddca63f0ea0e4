"""Which pictures belong to the text, and their pixels."""

from collections import defaultdict
from contextlib import closing
from io import BytesIO
from typing import Any

import pypdfium2

from rules.errors import InputError
from rules.importing.decoding import MEGABYTE
from rules.importing.drafts import DraftPicture
from rules.importing.formats.pdf.model import Box, Figure, Page
from rules.importing.pictures import encode_picture

MAX_PICTURES = 300
MAX_TOTAL_BYTES = 30 * MEGABYTE
_SMALLEST_SIDE = 24
_PIXELS_PER_POINT = 2
_LONGEST_SIDE = 1400
_MOST_COLOURS_IN_A_DIAGRAM = 4096


def drop_ornaments(pages: list[Page]) -> list[list[Box]]:
    """Leave out backgrounds, specks and what decorates page after page, and say where they were."""
    dropped = []
    sheets: dict[object, set[int]] = defaultdict(set)
    for page in pages:
        for figure in page.figures:
            sheets[_identity(figure)].add(page.sheet)
    for page in pages:
        kept: list[Figure] = []
        for figure in sorted(page.figures, key=lambda figure: -figure.box.area):
            repeated = len(sheets[_identity(figure)]) >= max(2, min(4, len(pages) / 2))
            small = min(figure.box.width, figure.box.height) < _SMALLEST_SIDE
            shown = any(other.box.holds(figure.box) for other in kept)
            if not (repeated or small or shown or _is_background(figure, page)):
                kept.append(figure)
        dropped.append([figure.box for figure in page.figures if figure not in kept])
        page.figures = kept
    return dropped


def has_icons(page: Page) -> bool:
    """Whether a small picture stands among a line's words, as a game's symbols do."""
    return any(
        figure.box.height < _SMALLEST_SIDE
        and run.box.top < figure.box.y < run.box.bottom
        and abs(figure.box.left - run.box.right) < run.size
        for figure in page.figures
        for run in page.runs
    )


def _identity(figure: Figure) -> object:
    return figure.key or tuple(map(round, figure.box))


def _is_background(figure: Figure, page: Page) -> bool:
    if not figure.key:
        return False
    over = [run for run in page.runs if figure.box.holds(run.box)]
    return sum(run.is_prose for run in over) > 1 or (
        bool(over) and figure.box.area > 0.8 * page.box.area
    )


def drop_labels(page: Page) -> None:
    """A drawing's labels are in its picture, and make no sense as lines of text."""
    drawings = [figure.box for figure in page.figures if not figure.key]
    page.runs = [run for run in page.runs if not any(box.holds(run.box) for box in drawings)]


class Album:
    """Pictures as the page shows them, with their masks, cropping and labels."""

    def __init__(self, document: Any) -> None:
        self.pictures: dict[str, DraftPicture] = {}
        self.unreadable: list[int] = []
        self.surplus: list[int] = []
        self._document = document
        self._bytes = 0

    def take(self, figure: Figure) -> str:
        """The picture's Markdown, or nothing if it can't be had."""
        if len(self.pictures) >= MAX_PICTURES or self._bytes >= MAX_TOTAL_BYTES:
            self.surplus.append(figure.sheet)
            return ""
        try:
            picture = encode_picture(self._render(figure), "picture")
        except (pypdfium2.PdfiumError, InputError, ValueError):
            self.unreadable.append(figure.sheet)
            return ""
        self.pictures[picture.digest] = picture
        self._bytes += len(picture.data)
        return f"![](/pictures/{picture.digest})"

    def _render(self, figure: Figure) -> bytes:
        box = figure.box
        scale = min(_PIXELS_PER_POINT, _LONGEST_SIDE / max(box.width, box.height))
        with closing(self._document[figure.sheet]) as page:
            width, height = page.get_size()
            crop = box.left, height - box.bottom, width - box.right, box.top
            image = page.render(scale, crop=crop, draw_annots=False).to_pil().convert("RGB")
        colours = image.getcolors(_MOST_COLOURS_IN_A_DIAGRAM)
        if colours and len(colours) == 1:
            raise ValueError("PDFium draws nothing for an image that it can't decode.")
        output = BytesIO()
        image.save(output, "PNG" if colours else "JPEG", quality=92, compress_level=1)
        return output.getvalue()
