"""Lines into paragraphs, which run on across columns and pages and around sidebars."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from enum import Enum, auto
from itertools import pairwise

from rules.importing.formats.pdf.markers import BULLET, ITEM, RULE_NUMBER, opens_with_marker
from rules.importing.formats.pdf.model import Aside, Block, Line, Paragraph, Picture, Run, Table
from rules.importing.formats.pdf.tables import continue_table
from rules.importing.formats.pdf.words import ends_sentence, is_unspaced

Piece = Line | Table | Picture | Aside


class _Seam(Enum):
    WRAP = auto()
    BREAK = auto()
    PARAGRAPH = auto()


class Spacing:
    """How a book sets the lines of one paragraph, learnt from those that end in mid-sentence."""

    def __init__(self, pieces: Iterable[Piece]) -> None:
        pitches: dict[float, Counter[float]] = defaultdict(Counter)
        wraps = flush = ends = indented = 0
        for above, below in pairwise(piece for piece in pieces if isinstance(piece, Line)):
            if above.column is not below.column or above.run.size != below.run.size:
                continue
            if _is_short(above, below):
                if not opens_with_marker(below.run.text):
                    ends += 1
                    indented += _is_indented(below)
            elif not ends_sentence(above.run.text):
                pitches[above.run.size][round(_pitch(above, below), 1)] += 1
                wraps += 1
                flush += _is_flush(above)
        self._pitches = {size: found.most_common(1)[0][0] for size, found in pitches.items()}
        self.justified = flush > 0.7 * wraps > 3
        self.indents = indented > 0.3 * ends > 1

    def is_apart(self, above: Line, below: Line) -> bool:
        size = above.run.size
        usual = self._pitches.get(size, 1.35 * size)
        return _pitch(above, below) > min(usual, 2.1 * size) + 0.2 * size


def gather(pieces: Iterable[Piece], spacing: Spacing, levels: dict[int, Paragraph]) -> list[Block]:
    """`levels` gives, by the `id` of each of its lines, a heading that is already known."""
    blocks: list[Block] = []
    current: Paragraph | Table | None = None
    interrupted = False
    for piece in pieces:
        if isinstance(piece, Picture | Aside):
            blocks.append(piece)
            interrupted = True
            continue
        if isinstance(piece, Table):
            if not (isinstance(current, Table) and continue_table(current, piece)):
                blocks.append(current := piece)
        elif heading := levels.get(id(piece)):
            if heading is not current:
                blocks.append(current := heading)
        elif not (isinstance(current, Paragraph) and _extend(current, piece, spacing, interrupted)):
            blocks.append(current := Paragraph([piece]))
        interrupted = False
    return blocks


def _extend(paragraph: Paragraph, line: Line, spacing: Spacing, interrupted: bool) -> bool:
    last = paragraph.lines[-1]
    if paragraph.level or _changes_type(last, line) or _opens_item(paragraph, line):
        return False
    if last.column is line.column and not spacing.is_apart(last, line):
        seam = _seam_below(paragraph, line)
    elif interrupted or last.column is not line.column:
        seam = _seam_across(paragraph, line, spacing)
    else:
        return False
    if seam is _Seam.PARAGRAPH:
        return False
    if seam is _Seam.BREAK:
        paragraph.breaks.add(len(paragraph.lines))
    paragraph.lines.append(line)
    return True


def _changes_type(last: Line, line: Line) -> bool:
    above, below = last.run, line.run
    if abs(above.size - below.size) > 0.08 * above.size:
        return not {span.style.size for span in above.spans} & {s.style.size for s in below.spans}
    if is_bold(above) == is_bold(below) or below.text[0].islower():
        return False
    return _is_short(last, line) if is_bold(above) else ends_sentence(above.text)


def _opens_item(paragraph: Paragraph, line: Line) -> bool:
    """A number that a wrapped sentence happens to put first, as in “see / 4.2”, opens nothing."""
    last, text = paragraph.lines[-1], line.run.text
    if BULLET.match(text) and text[0] not in "-–*":
        return True
    if not opens_with_marker(text):
        return False
    if ends_sentence(last.run.text) or _is_short(last, line):
        return True
    first = paragraph.lines[0]
    if line.indent < last.indent - 0.5 * line.run.size and last is not first:
        return True
    alike = any(kind.match(text) and kind.match(first.run.text) for kind in (BULLET, ITEM))
    named = RULE_NUMBER.match(text) and line.run.spans[0].style.bold > last.run.spans[-1].style.bold
    return (alike and abs(line.indent - first.indent) < 2) or bool(
        named and text.partition(" ")[2][:1].isupper()
    )


def _seam_below(paragraph: Paragraph, line: Line) -> _Seam:
    last = paragraph.lines[-1]
    ended = ends_sentence(last.run.text)
    if line.run.text[0].islower() and not ended:
        return _Seam.WRAP
    if _is_short(last, line):
        if ended:
            return _Seam.PARAGRAPH
        centred = abs(last.run.box.x - line.run.box.x) < 2 < abs(last.indent - line.indent)
        return _Seam.WRAP if centred or last.room < 0.2 * last.column.box.width else _Seam.BREAK
    shift = (line.indent - last.indent) / line.run.size
    if len(paragraph.lines) == 1:
        moved = shift > 0.6 and not (opens_with_marker(last.run.text) or _opens_bold(last))
    else:
        moved = abs(shift) > 0.6
    named = _opens_bold(line) and _opens_bold(paragraph.lines[0]) and _opens_with_name(line)
    return _Seam.PARAGRAPH if ended and (moved or named) else _Seam.WRAP


def _seam_across(paragraph: Paragraph, line: Line, spacing: Spacing) -> _Seam:
    """With no gap to go by, the words and the fullness of the last line decide."""
    last = paragraph.lines[-1]
    if not ends_sentence(last.run.text):
        runs_on = line.run.text[0].islower() or not (_is_short(last, line) or is_bold(last.run))
    elif _is_short(last, line) or _opens_with_name(line):
        runs_on = False
    elif _is_indented(line):
        runs_on = len(paragraph.lines) > 1 and abs(line.indent - last.indent) < 2
    else:
        runs_on = _is_flush(last) if spacing.justified else spacing.indents
    return _Seam.WRAP if runs_on else _Seam.PARAGRAPH


def is_bold(run: Run) -> bool:
    return all(style.bold for text, style in run.spans if any(map(str.isalnum, text)))


def _opens_bold(line: Line) -> bool:
    return line.run.spans[0].style.bold


def _opens_with_name(line: Line) -> bool:
    return _opens_bold(line) and ends_sentence(line.run.spans[0].text)


def _pitch(above: Line, below: Line) -> float:
    return below.run.box.bottom - above.run.box.bottom


def _is_flush(line: Line) -> bool:
    # Punctuation may hang in the margin.
    return line.room < 0.4 * line.run.size


def _is_indented(line: Line) -> bool:
    return line.indent > 0.6 * line.run.size


def _is_short(line: Line, following: Line) -> bool:
    """Whether the next word would have fitted, so that the line was ended on purpose."""
    run = following.run
    word = 2 if is_unspaced(run.text[0]) else len(run.text.partition(" ")[0])
    return line.room > 1.15 * run.box.width * word / len(run.text) + run.size
