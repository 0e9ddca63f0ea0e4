"""Headings, by the bookmarks that point at them, and by the size and weight of their type."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from rules.importing.formats.pdf.document import Bookmark
from rules.importing.formats.pdf.markers import BULLET, RULE_NUMBER
from rules.importing.formats.pdf.model import Block, Line, Paragraph, Style, Table
from rules.importing.formats.pdf.paragraphs import is_bold
from rules.importing.formats.pdf.words import letters
from rules.importing.formats.titles import DEEPEST_HEADING

_MAX_LINES = 3
_MAX_LENGTH = 140

# What tells one level of heading from another. Lesser is grander.
_Look = tuple[float, bool, bool, bool, int]


def bookmarked(lines: list[Line], bookmarks: list[Bookmark]) -> dict[int, Paragraph]:
    """The heading that each bookmark names, by the `id` of each of its lines."""
    sheets: dict[int, list[Line]] = defaultdict(list)
    for line in lines:
        sheets[line.column.page.sheet].append(line)
    wanted = {(mark.sheet + step, _key(mark.title)) for mark in bookmarks for step in (0, 1)}
    places: dict[tuple[int, str], list[list[Line]]] = defaultdict(list)
    for sheet, on_sheet in sheets.items():
        for group in _groups(on_sheet):
            if (place := (sheet, _key("".join(line.run.text for line in group)))) in wanted:
                places[place].append(group)
    found: dict[int, Paragraph] = {}
    for mark in bookmarks:
        key = _key(mark.title)
        groups = places[mark.sheet, key] or places[mark.sheet + 1, key]
        if key and (free := [g for g in groups if not any(id(line) in found for line in g)]):
            heading = Paragraph(max(free, key=_prominence), mark.level)
            found |= {id(line): heading for line in heading.lines}
    return found


def _key(title: str) -> str:
    """A bookmark often lacks its heading's number."""
    return letters(title) or "".join(filter(str.isalnum, title))


def _groups(lines: list[Line]) -> Iterator[list[Line]]:
    for start, first in enumerate(lines):
        for stop in range(start + 1, min(start + _MAX_LINES, len(lines)) + 1):
            if lines[stop - 1].run.size != first.run.size:
                break
            yield lines[start:stop]


def _prominence(group: list[Line]) -> tuple[float, bool, int]:
    return group[0].run.size, is_bold(group[0].run), -len(group)


def mark_headings(blocks: list[Block], body: Style) -> None:
    """Find the headings that no bookmark names, and give all of them their levels."""
    levels: dict[_Look, Counter[int]] = defaultdict(Counter)
    for block in blocks:
        if isinstance(block, Paragraph) and block.level:
            levels[_look(block)][block.level] += 1
    headings = [
        block
        for block, following in zip(blocks, [*blocks[1:], None], strict=False)
        if isinstance(block, Paragraph)
        and (block.level or _is_heading(block, following, body))
        # Above a table, what the bookmarks pass over is its caption.
        and (block.level or not levels or not isinstance(following, Table))
    ]
    above: list[tuple[int, _Look]] = []
    for heading in headings:
        look = _look(heading)
        level = heading.level or max(levels[look], key=levels[look].__getitem__, default=0)
        while above and not _outranks(above[-1], (level, look)):
            above.pop()
        above.append((level, look))
        heading.level = min(len(above), DEEPEST_HEADING)


def _outranks(one: tuple[int, _Look], other: tuple[int, _Look]) -> bool:
    return one[0] < other[0] if one[0] and other[0] else one[1] < other[1]


def _look(heading: Paragraph) -> _Look:
    style, text = heading.style, heading.text
    number = RULE_NUMBER.match(text)
    depth = number[0].rstrip(". ").removesuffix(".0").count(".") if number else 0
    # Capitals mark a level only in a title that is too long to be an abbreviation.
    capitals = text.isupper() and len(letters(text)) > 3
    return -round(style.size * 2) / 2, not style.bold, style.italic, not capitals, depth


def _is_heading(paragraph: Paragraph, following: Block | None, body: Style) -> bool:
    text, style = paragraph.text, paragraph.style
    if len(paragraph.lines) > _MAX_LINES or len(text) > _MAX_LENGTH or BULLET.match(text):
        return False
    if not letters(text) or text.endswith((",", ";", "。")) or text.startswith(("Q:", "Q. ")):
        return False
    if style.size > 1.12 * body.size:
        return not text.endswith(".") or text.count(" ") < 5
    # In type of the text's size, a line above a table is its caption.
    if style.size < 0.94 * body.size or following is None or isinstance(following, Table):
        return False
    if paragraph.breaks or len(text) > _MAX_LENGTH / 2 or text.endswith((".", ":", "!")):
        return False
    spans = [span for line in paragraph.lines for span in line.run.spans if span.text.strip("¶ ")]
    if all(span.style.bold for span in spans):
        return not body.bold
    if len({span.style for span in spans}) > 1 or style.italic or len(paragraph.lines) > 1:
        return False
    other_face = style.family != body.family and style.size > body.size
    return other_face or (text.isupper() and len(letters(text)) > 3)
