"""PDFs: a reading becomes a document of plain data, which Typst sets in a subprocess.

That subprocess imports this module, so nothing named here may need Django.
"""

from rules.publishing.printing.glyphs import unprintable
from rules.publishing.printing.qr import qr_svg

__all__ = ["qr_svg", "unprintable"]
