"""Diagrams that are drawn with lines, and so aren't images in the file."""

from rules.importing.formats.pdf.graphics import Graphics
from rules.importing.formats.pdf.model import Box, Run, around, clusters, main_style
from rules.importing.formats.pdf.words import letters

_REACH = 12
_SMALL_PRINT = 6.5
_LONGEST_LABEL = 12
_MOST_LETTERING = 80


def find_drawings(graphics: Graphics, runs: list[Run]) -> list[Box]:
    """Clusters of strokes, with the straight lines and labels that touch them."""
    if len(graphics.strokes) < 3:
        return []
    legible = [run for run in runs if run.size > _SMALL_PRINT]
    usual = main_style(span for run in legible for span in run.spans).size if legible else 0
    text = [run.box for run in legible if run.is_prose or _is_title(run, usual)]
    strokes = [box for box in graphics.strokes if not _covers(box, text)]
    shapes = [box for box in graphics.shapes if not _covers(box, text)]
    labels = [run.box for run in runs if len(run.text) <= _LONGEST_LABEL and run.box not in text]
    return [
        around([box, *(label for label in labels if box.touches(label, 2))])
        for box in clusters(clusters(strokes + shapes, _REACH), _REACH)
        if min(box.width, box.height) > 30
        and sum(map(box.holds, strokes)) >= 3
        and not _covers(box, text)
        # A table with symbols in it is still a table.
        and sum(len(letters(run.text)) for run in legible if box.holds(run.box)) < _MOST_LETTERING
    ]


def _is_title(run: Run, usual: float) -> bool:
    return run.size > 1.12 * usual and len(letters(run.text)) > 2


def _covers(box: Box, lines: list[Box]) -> bool:
    return any(box.touches(line, -2) for line in lines)
