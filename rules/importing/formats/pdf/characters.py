"""A page's characters, gathered into runs."""

import ctypes
import math
import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

import pypdfium2.raw as pdfium

from rules.importing.formats.pdf.model import Box, Run, Span, Style, is_walled

# Turns PDFium's left, bottom, right and top into a box on the page as it is shown.
Placer = Callable[[float, float, float, float], Box]

UNREADABLE = "\ufffd"
_WIDE_GAP = 0.85
_SOFT_HYPHENS = (2, 0xAD)
_BOLD = re.compile(r"bold|black|heavy|demi|-Bd|-Blk|-Medi(?:Ital)?$|^CMBX|W[6-9]$", re.IGNORECASE)
_ITALIC = re.compile(r"ital|obli|-\w*It$|^CMTI", re.IGNORECASE)
_DINGBATS = re.compile("dings|dingbat", re.IGNORECASE)
_ITALIC_FLAG, _BOLD_FLAG = 1 << 6, 1 << 18
# PDFium reports a hyphen at the end of a line as 2. Word's bullets are in the private use area.
_MENDED = {2: "-", 0xFFFE: "-", 0xAD: "-", 0x2010: "-", 0x2011: "-", 0xF0B7: "•", 0xF0A7: "•"}
# The radicals that fonts share a glyph with, where Unicode doesn't say which kanji that is.
_MENDED |= dict(
    zip(map(ord, "⺟⺠⻁⻄⻑⻘⻝⻣⻤⻨⻩⻫⻭⻯⻲"), "母民虎西長青食骨鬼麦黄斉歯竜亀", strict=True)
)


@lru_cache(maxsize=8192)
def mend(code: int) -> str:
    """The text that a character code stands for: ligatures spelt out, radicals as kanji."""
    if code in _MENDED:
        return _MENDED[code]
    if not 0 < code <= 0x10FFFF:
        return UNREADABLE
    character = chr(code)
    if character.isspace():
        return " "
    if 0xFB00 <= code <= 0xFB06 or 0x2F00 <= code <= 0x2FDF:
        return unicodedata.normalize("NFKC", character)
    category = unicodedata.category(character)
    return UNREADABLE if category in ("Cc", "Co") else "" if category == "Cf" else character


def read_runs(text_page: Any, place: Placer, rotation: int, walls: list[Box]) -> list[Run]:
    """Text that isn't level, such as a watermark or a thumb tab, is left out."""
    runs: list[Run] = []
    pen: _Pen | None = None
    for index, text, spaced, box, style in _characters(text_page, place, rotation):
        if pen is None or not pen.reaches(box, style, walls):
            if pen:
                runs.append(pen.finish())
            pen = _Pen(box)
        if style not in pen.baselines:
            pen.baselines[style] = _baseline(text_page, index, place)
        pen.write(text, spaced, box, style)
    if pen:
        runs.append(pen.finish())
    return runs


class _Pen:
    """The run that is being written."""

    def __init__(self, box: Box) -> None:
        self.baselines: dict[Style, float] = {}
        self._left = box.left
        self._last = box
        self._spans: list[tuple[list[str], Style]] = []

    def reaches(self, box: Box, style: Style, walls: list[Box]) -> bool:
        last, size = self._last, self._spans[-1][1].size
        if not (last.left - 0.5 * size < box.left < last.right + _WIDE_GAP * size):
            return False
        if walls and box.left - last.right > 0.3 * size and is_walled(last, box, walls):
            return False
        if box.top == last.top:
            return True
        alike = 0.5 < style.size / size < 2
        return alike and abs(box.y - last.y) < 0.55 * max(size, style.size)

    def write(self, text: str, spaced: bool, box: Box, style: Style) -> None:
        if self._spans and self._is_parted(text, spaced, box, style):
            self._spans[-1][0].append(" ")
        if not self._spans or self._spans[-1][1] != style:
            self._spans.append(([], style))
        self._spans[-1][0].append(text)
        self._last = box

    def _is_parted(self, text: str, spaced: bool, box: Box, style: Style) -> bool:
        """PDFium guesses at spaces. It sees some where letters touch, and misses narrow ones."""
        gap = (box.left - self._last.right) / style.size
        texts, before = self._spans[-1]
        if spaced:
            # A slanted letter or an f may overhang a real space.
            overhangs = before.italic or style.italic or texts[-1].endswith("f")
            return gap > 0.12 if text == "-" else gap > 0.04 or overhangs
        if gap < 0.05:
            return False
        changes = text.isupper() or (text.islower() and before[1:] != style[1:])
        return texts[-1].islower() and changes

    def finish(self) -> Run:
        spans = [Span(_whole("".join(texts)), style) for texts, style in self._spans]
        run = Run.of(self._last, spans)
        # Fonts disagree about their own heights, but not about the baseline.
        baseline = self.baselines[run.style]
        box = Box(
            self._left, baseline - 0.75 * run.size, self._last.right, baseline + 0.2 * run.size
        )
        return Run(box, run.spans, run.text, run.style)


def _whole(text: str) -> str:
    """Put together surrogate pairs, and letters with their accents."""
    return unicodedata.normalize(
        "NFC", text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    )


def _characters(
    text_page: Any, place: Placer, rotation: int
) -> Iterator[tuple[int, str, bool, Box, Style]]:
    """Each visible character's index, text, whether a space precedes it, box and style."""
    styles: dict[bytes, Style | None] = {}
    rect = pdfium.FS_RECTF()
    spaced, box = False, Box(0, 0, 0, 0)
    for index in range(pdfium.FPDFText_CountChars(text_page)):
        text = mend(code := pdfium.FPDFText_GetUnicode(text_page, index))
        if text == " ":
            spaced = True
            continue
        owner = pdfium.FPDFText_GetTextObject(text_page, index)
        if (address := bytes(owner)) not in styles:
            styles[address] = _style(text_page, index, owner, rotation) if owner else None
        if text and (style := styles[address]):
            pdfium.FPDFText_GetLooseCharBox(text_page, index, rect)
            last, box = box, place(rect.left, rect.bottom, rect.right, rect.top)
            if code in _SOFT_HYPHENS and box.width < 0.1 * style.size:
                box = last
                continue
            if code in _SOFT_HYPHENS and not last.touches(box, style.size):
                # PDFium misplaces these on a page that has been imposed on another.
                box = last._replace(left=last.right, right=last.right + box.width)
            yield index, "•" if style.family == "•" else text, spaced, box, style
            spaced = False


def _baseline(text_page: Any, index: int, place: Placer) -> float:
    x, y = ctypes.c_double(), ctypes.c_double()
    pdfium.FPDFText_GetCharOrigin(text_page, index, x, y)
    return place(x.value, y.value, x.value, y.value).top


def _style(text_page: Any, index: int, owner: Any, rotation: int) -> Style | None:
    matrix = pdfium.FS_MATRIX()
    pdfium.FPDFText_GetMatrix(text_page, index, matrix)
    slope = (math.degrees(math.atan2(matrix.b, matrix.a)) - rotation + 180) % 360 - 180
    scale = abs(matrix.a * matrix.d - matrix.b * matrix.c) / (math.hypot(matrix.a, matrix.b) or 1)
    size = abs(pdfium.FPDFText_GetFontSize(text_page, index)) * scale
    if not (abs(slope) < 8 and 2 < size < 1000):
        return None
    name, flags = ctypes.create_string_buffer(128), ctypes.c_int()
    pdfium.FPDFText_GetFontInfo(text_page, index, name, len(name), flags)
    # A font with no bold or italic of its own is outlined or slanted instead.
    outlined = pdfium.FPDFTextObj_GetTextRenderMode(owner) == pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE
    slanted = abs(matrix.a * matrix.c + matrix.b * matrix.d) > 0.15 * scale * scale
    return _named_style(name.value, flags.value, round(size, 1), outlined, slanted)


@lru_cache(maxsize=1024)
def _named_style(font: bytes, flags: int, size: float, outlined: bool, slanted: bool) -> Style:
    name = font.decode("latin-1").rpartition("+")[2]
    return Style(
        size,
        outlined or bool(flags & _BOLD_FLAG or _BOLD.search(name)),
        slanted or bool(flags & _ITALIC_FLAG or _ITALIC.search(name)),
        "•" if _DINGBATS.search(name) else re.split("[-,]", name)[0],
    )
