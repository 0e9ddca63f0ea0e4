"""Diagrams that are drawn with lines, and so aren't images in the file."""

from rules.importing.formats.pdf.graphics import Graphics
from rules.importing.formats.pdf.model import Box, Run, around

_REACH = 12
_MAX_CLUSTERS = 40


def find_drawings(graphics: Graphics, runs: list[Run]) -> list[Box]:
    """Clusters of strokes, with the straight lines and labels that touch them."""
    prose = [run.box for run in runs if run.is_prose]
    strokes = [box for box in graphics.strokes if not _covers(box, prose)]
    if len(strokes) < 3:
        return []
    shapes = [box for box in graphics.shapes if not _covers(box, prose)]
    labels = [run.box for run in runs if len(run.text) <= 12]
    return [
        around([box, *(label for label in labels if _touch(box, label, 2))])
        for box in _clusters(_clusters(strokes + shapes))
        if min(box.width, box.height) > 30
        and sum(map(box.holds, strokes)) >= 3
        and not _covers(box, prose)
    ]


def _covers(box: Box, lines: list[Box]) -> bool:
    return any(_touch(box, line, -2) for line in lines)


def _touch(one: Box, other: Box, reach: float) -> bool:
    across = one.left - reach < other.right and other.left - reach < one.right
    return across and one.top - reach < other.bottom and other.top - reach < one.bottom


def _clusters(boxes: list[Box]) -> list[Box]:
    clusters: list[Box] = []
    for box in sorted(boxes, key=lambda box: -box.area):
        near = [cluster for cluster in clusters if _touch(cluster, box, _REACH)]
        if near or len(clusters) < _MAX_CLUSTERS:
            clusters = [cluster for cluster in clusters if cluster not in near]
            clusters.append(around([box, *near]))
    return clusters
