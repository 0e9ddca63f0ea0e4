"""Reading a PDF back."""

import re
from contextlib import closing

import pypdfium2 as pdfium
import segno
from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

MARGIN = 62  # In points. The running head and foot lie outside it.


def squeezed(text):
    """Without spaces, since a line may break anywhere. PDFium marks a hyphen that ends one."""
    return re.sub(r"\s", "", re.sub("[\x02\ufffe]", "-", text))


class Pdf:
    def __init__(self, response):
        assert (response.status_code, response["Content-Type"]) == (200, "application/pdf")
        self.data = response.content
        with closing(pdfium.PdfDocument(self.data)) as document:
            self.size = tuple(round(side) for side in document[0].get_size())
            self.bookmarks = [(each.level, each.get_title()) for each in document.get_toc()]
            self.pages, self.body, self.pictures, self.overhang = [], "", 0, 0
            for page in document:
                self._read(page)

    def _read(self, page):
        text, (width, height) = page.get_textpage(), page.get_size()
        self.pages.append(squeezed(text.get_text_range()))
        self.body += squeezed(text.get_text_bounded(bottom=MARGIN, top=height - MARGIN))
        self.pictures += len(list(page.get_objects([FPDF_PAGEOBJ_IMAGE])))
        rights = (text.get_rect(n)[2] for n in range(text.count_rects()))
        self.overhang = max(self.overhang, max(rights) - (width - MARGIN))

    def __contains__(self, text):
        return any(squeezed(text) in each for each in (self.body, *self.pages))

    def __repr__(self):
        return "\n".join(self.pages)

    def shows_qr_code_of(self, url):
        """Whether the first page, as rendered, has that code's modules and no others."""
        modules = [list(row) for row in segno.make_qr(url, error="m").matrix]
        with closing(pdfium.PdfDocument(self.data)) as document:
            image = document[0].render(scale=3).to_pil().convert("L")
        # The code alone is pure black: type is set in a softer ink.
        black = image.point(lambda shade: 255 * (shade == 0))
        if not black.getbbox():
            return False
        code, step = black.crop(black.getbbox()), 1 / len(modules)
        middles = [(n + 0.5) * step * code.width for n in range(len(modules))]
        return [[int(code.getpixel((x, y)) > 0) for x in middles] for y in middles] == modules
