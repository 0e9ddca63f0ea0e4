"""A book's pages as one flow of blocks."""

from collections.abc import Iterator
from itertools import groupby

from rules.importing.formats.pdf.columns import Layout, widen
from rules.importing.formats.pdf.document import Bookmark
from rules.importing.formats.pdf.grids import take_grids
from rules.importing.formats.pdf.headings import bookmarked, mark_headings
from rules.importing.formats.pdf.model import (
    Aside,
    Block,
    Box,
    Column,
    Figure,
    Grid,
    Item,
    Line,
    Page,
    Picture,
    Run,
    Sidebar,
    Style,
    Table,
    rows_of,
)
from rules.importing.formats.pdf.paragraphs import Piece, Spacing, gather
from rules.importing.formats.pdf.pictures import drop_labels, drop_ornaments
from rules.importing.formats.pdf.sidebars import take_sidebars
from rules.importing.formats.pdf.tables import find_tables


def read_flow(pages: list[Page], bookmarks: list[Bookmark], body: Style) -> list[Block]:
    backgrounds = drop_ornaments(pages)
    contents = [_items(page, found, body) for page, found in zip(pages, backgrounds, strict=True)]
    layout = Layout(body.size)
    for page in pages:
        layout.learn(page)
    columns = [
        column
        for page, items in zip(pages, contents, strict=True)
        for column in layout.columns(items, page)
    ]
    pieces = [piece for column in widen(columns) for piece in _pieces(column, layout)]
    lines = [piece for piece in pieces if isinstance(piece, Line)]
    blocks = gather(pieces, Spacing(pieces), bookmarked(lines, bookmarks))
    mark_headings(blocks, body)
    return blocks


def _items(page: Page, backgrounds: list[Box], body: Style) -> list[Item]:
    drop_labels(page)
    grids = take_grids(page)
    sidebars = take_sidebars(page, backgrounds, body.size)
    return [*page.runs, *page.figures, *grids, *sidebars]


def _pieces(column: Column, layout: Layout) -> Iterator[Piece]:
    rows = rows_of(item for item in column.items if isinstance(item, Run))
    placed: list[tuple[float, list[Run] | Item]] = [(r[0].box.top, r) for r in rows]
    placed += [(item.box.top, item) for item in column.items if not isinstance(item, Run)]
    ordered = (item for _, item in sorted(placed, key=lambda pair: pair[0]))
    for _, group in groupby(ordered, lambda item: isinstance(item, list)):
        items = list(group)
        yield from find_tables([item for item in items if isinstance(item, list)], column)
        for item in items:
            if isinstance(item, Figure):
                yield Picture(item, column.page)
            elif isinstance(item, Grid):
                yield Table(item.rows, column)
            elif isinstance(item, Sidebar):
                yield _aside(item, column.page, layout)


def _aside(sidebar: Sidebar, page: Page, layout: Layout) -> Aside:
    columns = layout.columns(list(sidebar.runs), page)
    pieces = [piece for column in columns for piece in _pieces(column, layout)]
    return Aside(gather(pieces, Spacing(pieces), {}), page)
