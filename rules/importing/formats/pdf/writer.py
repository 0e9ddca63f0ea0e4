"""Blocks as Markdown, with a mark wherever a printed page starts."""

from collections.abc import Callable

from rules.importing.formats.pdf import inline
from rules.importing.formats.pdf.markers import BULLET, ITEM
from rules.importing.formats.pdf.model import (
    Aside,
    Block,
    Figure,
    Page,
    Paragraph,
    Picture,
    Run,
    Span,
    Table,
)
from rules.importing.formats.pdf.tables import is_header
from rules.importing.formats.pdf.words import Vocabulary
from rules.text.structure.tables import format_row


class Writer:
    def __init__(self, vocabulary: Vocabulary, take_picture: Callable[[Figure], str]) -> None:
        self._vocabulary = vocabulary
        self._take_picture = take_picture
        self._reached = (-1, 0.0)

    def write(self, blocks: list[Block]) -> str:
        parts: list[str] = []
        indents: list[float] = []
        for block in blocks:
            mark = self._turn(_first_page(block))
            if isinstance(block, Paragraph) and (item := self._item(block)):
                gap = "\n" if indents else "\n\n"
                parts.append(f"{gap}{mark}{'    ' * _nest(block, indents)}{item}")
            elif text := self._block(block):
                parts.append(f"\n\n{mark}{text}")
                indents.clear()
            elif mark:
                parts.append(f"\n\n{mark}")
                indents.clear()
        return "".join(parts).strip("\n")

    def _turn(self, page: Page) -> str:
        """The line that marks a new page. A sidebar put off by its paragraph doesn't turn back."""
        if (page.sheet, page.box.left) <= self._reached or page.number is None:
            return ""
        self._reached = page.sheet, page.box.left
        return f"<!-- page {page.number} -->\n"

    def _block(self, block: Block) -> str:
        if isinstance(block, Picture):
            return self._take_picture(block.figure)
        if isinstance(block, Table):
            return self._table(block)
        if isinstance(block, Aside):
            return "\n".join(f"> {line}".rstrip() for line in self.write(block.blocks).split("\n"))
        if block.level:
            title = inline.plain(self._joined([line.run for line in block.lines]))
            return f"{'#' * block.level} {title}"
        return self._text(block)

    def _item(self, paragraph: Paragraph) -> str:
        text = paragraph.lines[0].run.text
        if paragraph.level:
            return ""
        if bullet := BULLET.match(text):
            return f"- {self._text(paragraph, bullet.end())}"
        if (item := ITEM.match(text)) and item["count"]:
            return f"{item['count']}. {self._text(paragraph, item.end())}"
        return ""

    def _text(self, paragraph: Paragraph, skipped: int = 0) -> str:
        marks = {
            index: mark
            for index, line in enumerate(paragraph.lines)
            if (mark := self._turn(line.column.page))
        }
        runs = [line.run for line in paragraph.lines]
        spans = inline.join_lines(runs, self._vocabulary, paragraph.breaks, marks)
        text = inline.emphasised(inline.without_opening(spans, skipped))
        first, *rest = map(inline.as_block, text.split(inline.PAGE_TURN))
        parts = [first]
        for mark, part in zip(marks.values(), rest, strict=True):
            parts += [parts.pop().rstrip(), "\n", mark, part.lstrip()]
        return "".join(parts).rstrip()

    def _table(self, table: Table) -> str:
        rows, width = table.rows, len(table.rows[0].cells)
        headed = len(rows) > 1 and is_header(rows[0], rows[-1])
        header = [inline.plain(self._joined(cell)) for cell in rows[0].cells]
        lines = [format_row(header if headed else [""] * width), format_row(["---"] * width)]
        for row in rows[headed:]:
            cells = [inline.emphasised(self._joined(cell)) for cell in row.cells]
            lines.append(self._turn(row.page) + format_row(cells))
        return "\n".join(lines)

    def _joined(self, runs: list[Run]) -> list[Span]:
        return inline.join_lines(runs, self._vocabulary) if runs else []


def _first_page(block: Block) -> Page:
    if isinstance(block, Paragraph):
        return block.lines[0].column.page
    return block.rows[0].page if isinstance(block, Table) else block.page


def _nest(item: Paragraph, indents: list[float]) -> int:
    """An item's depth. `indents` are those of the items that it may be inside."""
    line = item.lines[0]
    while indents and line.indent < indents[-1] + 0.7 * line.run.size:
        indents.pop()
    indents.append(line.indent)
    return len(indents) - 1
