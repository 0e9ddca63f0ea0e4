"""The lines, rectangles, images and drawings on a page."""

import ctypes
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from rules.importing.formats.pdf.characters import Placer
from rules.importing.formats.pdf.model import Box

_MAX_OBJECTS = 20_000
_MAX_KEPT = 1500
_MAX_NESTING = 8
_THIN = 3.5


@dataclass(frozen=True, slots=True)
class Graphics:
    """`dots` may be bullets, and `strokes` are curved or slanted, as parts of a drawing are."""

    shapes: list[Box] = field(default_factory=list)
    dots: list[Box] = field(default_factory=list)
    strokes: list[Box] = field(default_factory=list)
    images: list[tuple[Box, str]] = field(default_factory=list)

    @property
    def walls(self) -> list[Box]:
        return [box for box in self.shapes if box.width <= _THIN]


def read_graphics(page: Any, place: Placer) -> Graphics:
    found = Graphics()
    top = (pdfium.FPDFPage_GetObject(page, i) for i in range(pdfium.FPDFPage_CountObjects(page)))
    for item, kind, matrix in islice(_walk(top, pypdfium2.PdfMatrix(), 0), _MAX_OBJECTS):
        sides = [ctypes.c_float() for _ in range(4)]
        if not pdfium.FPDFPageObj_GetBounds(item, *sides):
            continue
        box = place(*matrix.on_rect(*(side.value for side in sides)))
        if kind == pdfium.FPDF_PAGEOBJ_IMAGE:
            found.images.append((box, _likeness(item)))
        elif _is_inked(item):
            _sort_path(item, box, found)
    for kept in (found.shapes, found.dots, found.strokes, found.images):
        del kept[_MAX_KEPT:]
    return found


def _walk(items: Iterator[Any], matrix: Any, depth: int) -> Iterator[tuple[Any, int, Any]]:
    for item in items:
        kind = pdfium.FPDFPageObj_GetType(item)
        if kind in (pdfium.FPDF_PAGEOBJ_PATH, pdfium.FPDF_PAGEOBJ_IMAGE):
            yield item, kind, matrix
        elif kind == pdfium.FPDF_PAGEOBJ_FORM and depth < _MAX_NESTING:
            own = pdfium.FS_MATRIX()
            pdfium.FPDFPageObj_GetMatrix(item, own)
            count = pdfium.FPDFFormObj_CountObjects(item)
            inside = (pdfium.FPDFFormObj_GetObject(item, index) for index in range(count))
            yield from _walk(inside, pypdfium2.PdfMatrix.from_raw(own).multiply(matrix), depth + 1)


def _likeness(image: Any) -> str:
    length = pdfium.FPDFImageObj_GetImageDataRaw(image, None, 0)
    data = ctypes.create_string_buffer(length)
    pdfium.FPDFImageObj_GetImageDataRaw(image, data, length)
    return f"{length} {zlib.crc32(data)}"


def _is_inked(path: Any) -> bool:
    """Word processors and browsers paint white behind ordinary paragraphs."""
    filled, stroked = ctypes.c_int(), ctypes.c_int()
    pdfium.FPDFPath_GetDrawMode(path, filled, stroked)
    if stroked.value:
        return True
    *colour, alpha = channels = [ctypes.c_uint() for _ in range(4)]
    if not pdfium.FPDFPageObj_GetFillColor(path, *channels):
        return bool(filled.value)
    return bool(filled.value and alpha.value) and min(part.value for part in colour) < 253


def _sort_path(path: Any, box: Box, found: Graphics) -> None:
    if 2 <= box.width <= 7 and abs(box.width - box.height) < 1:
        found.dots.append(box)
    elif min(box.width, box.height) <= _THIN or _is_rectangular(path):
        if max(box.width, box.height) > 8:
            found.shapes.append(box)
    else:
        found.strokes.append(box)


def _is_rectangular(path: Any) -> bool:
    """Whether a path goes mostly straight across and straight down. Corners may be rounded."""
    count = pdfium.FPDFPath_CountSegments(path)
    if count > 40:
        return False
    x, y = ctypes.c_float(), ctypes.c_float()
    last, square, other = (0.0, 0.0), 0.0, 0.0
    for index in range(count):
        segment = pdfium.FPDFPath_GetPathSegment(path, index)
        pdfium.FPDFPathSegment_GetPoint(segment, x, y)
        kind = pdfium.FPDFPathSegment_GetType(segment)
        short, long = sorted((abs(x.value - last[0]), abs(y.value - last[1])))
        if kind == pdfium.FPDF_SEGMENT_LINETO and short < 0.02 * long:
            square += long
        elif kind != pdfium.FPDF_SEGMENT_MOVETO:
            other += long
        last = x.value, y.value
    return square > 2 * other
