"""Text that is set apart on a tint, in a frame or beside a bar."""

from rules.importing.formats.pdf.markers import RULE_NUMBER
from rules.importing.formats.pdf.model import Box, Page, Run, Sidebar, around, rows_of
from rules.importing.formats.pdf.words import ends_sentence

_MAX_TRIED = 100


def take_sidebars(page: Page, backgrounds: list[Box], body_size: float) -> list[Sidebar]:
    """Remove each sidebar's runs from the page."""
    sidebars = []
    grounds = [*page.shapes, *backgrounds]
    panels = [box for box in grounds if box.width > 8 * body_size and box.height > body_size]
    bars = [box for box in page.shapes if box.width < 6 and box.height > body_size]
    for shape in [*sorted(panels, key=lambda box: -box.area)[:_MAX_TRIED], *bars[:_MAX_TRIED]]:
        box = _beside(shape, page) if shape.width < 6 else shape
        inside = [run for run in page.runs if box.holds(run.box)]
        if _reads_as_sidebar(inside, body_size) and not _is_layout(box, inside, page):
            sidebars.append(Sidebar(box, inside))
            page.runs = [run for run in page.runs if not box.holds(run.box)]
    return sidebars


def _beside(bar: Box, page: Page) -> Box:
    """What a bar marks. One with text on both sides only parts columns or cells."""
    level = [run for run in page.runs if bar.top < run.box.y < bar.bottom]
    marked = [run.box for run in level if 0 <= run.box.left - bar.right < 1.6 * run.size]
    if not marked:
        return bar
    box = around([bar, *marked])
    reach = min(box.left for box in marked) - bar.right + 3
    between = any(0 <= bar.left - run.box.right < reach for run in level)
    ruled = any(
        shape.height < 3 and shape.left < bar.left - 9 < shape.right and abs(shape.y - bar.top) < 2
        for shape in page.shapes
    )
    return bar if between or ruled or bar.height > 0.6 * page.box.height else box


def _reads_as_sidebar(runs: list[Run], body_size: float) -> bool:
    """Not a table's rows, a heading on a banner, or a rule that happens to be tinted."""
    rows = rows_of(runs)
    prose = [row for row in rows if len(row) == 1 and row[0].is_prose]
    if not any(row[0].size < 1.3 * body_size for row in prose) or len(prose) < len(rows) / 3:
        return False
    if RULE_NUMBER.match(rows[0][0].text) or sum(len(row) > 1 for row in rows) > len(rows) / 3:
        return False
    return len(rows) > 2 or any(ends_sentence(run.text) for run in runs)


def _is_layout(box: Box, inside: list[Run], page: Page) -> bool:
    """Whether a box is the ground of the whole page, or one cell in a row of them."""
    if box.area > 0.4 * page.box.area and len(inside) > 0.8 * len(page.runs):
        return True
    return any(
        abs(shape.top - box.top) < 2
        and abs(shape.bottom - box.bottom) < 2
        and (shape.right < box.left + 2 or shape.left > box.right - 2)
        and _starts_cell(shape, box, page)
        for shape in page.shapes
    )


def _starts_cell(shape: Box, box: Box, page: Page) -> bool:
    if shape.width > 8:
        return min(abs(shape.right - box.left), abs(shape.left - box.right)) < 3
    return shape.left > box.right - 2 and any(
        shape.top < run.box.y < shape.bottom and 0 < run.box.left - shape.right < 8
        for run in page.runs
    )
