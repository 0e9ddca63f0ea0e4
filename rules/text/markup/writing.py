"""Trees as HTML, in two passes: what every reader shares, then the links that are this reader's."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from html import escape
from itertools import groupby

from rules.text.citing.references import OPAQUE, Link, Linker, Mention, find_mentions, follow
from rules.text.icons import fill_slots
from rules.text.markup.tree import Mark, Node, Run, Style

_MARK_STYLES = {
    Mark.CHANGED: Style("mark"),
    Mark.INSERTED: Style("ins"),
    Mark.DELETED: Style("del"),
}
_TABLE_WRAPPER = '<div class="table-scroll" tabindex="0" role="group" aria-label="Table">'
# Generous sizes in memory of a run and of one reading of a mention, without their text.
_RUN_BYTES = 400
_READING_BYTES = 400


@dataclass(frozen=True, slots=True)
class _Linkable:
    """Text that may refer to other rules. Offsets in `mentions` skip runs marked `unread`."""

    unlinked: str
    runs: tuple[Run, ...]
    mentions: tuple[Mention, ...]
    unread: Mark

    def fill(self, link: Linker) -> str:
        links = [found for found in follow(self.mentions, link) if isinstance(found, Link)]
        if not links and not _names_a_rule(self.runs):
            return self.unlinked
        return _write_runs(_with_links(self.runs, links, self.unread), link)


@dataclass(frozen=True, slots=True)
class Template:
    """HTML that lacks only its icons and its links to other rules."""

    parts: tuple[str | _Linkable, ...]

    def fill(self, link: Linker | None) -> str:
        html = "".join(
            part if isinstance(part, str) else part.fill(link) if link else part.unlinked
            for part in self.parts
        )
        return fill_slots(html, link)

    def size(self) -> int:
        """About how many bytes of memory it holds."""
        return sum(
            sys.getsizeof(part)
            if isinstance(part, str)
            else 2 * sys.getsizeof(part.unlinked)
            + _RUN_BYTES * len(part.runs)
            + _READING_BYTES * sum(len(mention.readings) for mention in part.mentions)
            for part in self.parts
        )


def write(nodes: Sequence[Node], unread: Mark = Mark.DELETED) -> Template:
    """Words marked `unread` are passed over in looking for references."""
    parts: list[str | _Linkable] = []
    pieces = (piece for node in nodes for piece in _write_node(node, unread))
    for is_html, group in groupby(pieces, key=lambda piece: isinstance(piece, str)):
        alike = list(group)
        parts += ["".join(map(str, alike))] if is_html else alike
    return Template(tuple(parts))


def _write_node(node: Node, unread: Mark, extra: str = "") -> Iterator[str | _Linkable]:
    attributes = extra + (f' class="{node.mark.value}"' if node.mark else "")
    if node.tag == "table":
        yield from _write_table(node, unread, attributes)
    elif node.tag == "ol":
        yield from _write_numbered(node, unread, attributes)
    elif node.tag == "gap":
        yield f'<p class="gap">{_write_runs(node.runs)}</p>'
    elif node.tag == "pre":
        yield f"<pre{attributes}><code>{_write_runs(node.runs)}</code></pre>"
    else:
        scope = ' scope="col"' if node.tag == "th" else ""
        yield f"<{node.tag}{scope}{attributes}>"
        if node.runs:
            yield _write_text(node.runs, unread)
        for child in node.children:
            yield from _write_node(child, unread)
        yield f"</{node.tag}>"


def _write_table(table: Node, unread: Mark, attributes: str) -> Iterator[str | _Linkable]:
    yield f"{_TABLE_WRAPPER}<table{attributes}>"
    for section, rows in groupby(table.children, key=_table_section):
        yield f"<{section}>"
        for row in rows:
            yield from _write_node(row, unread)
        yield f"</{section}>"
    yield "</table></div>"


def _table_section(row: Node) -> str:
    return "thead" if any(cell.tag == "th" for cell in row.children) else "tbody"


def _write_numbered(node: Node, unread: Mark, attributes: str) -> Iterator[str | _Linkable]:
    expected = node.children[0].number or 0
    start = "" if expected == 1 else f' start="{expected}"'
    yield f"<ol{start}{attributes}>"
    for item in node.children:
        # A deleted item in a diff mustn't push up the numbers of those after it.
        value = "" if item.number == expected else f' value="{item.number}"'
        yield from _write_node(item, unread, value)
        expected = (item.number or 0) + 1
    yield "</ol>"


def linked_runs(runs: Sequence[Run], link: Linker) -> Iterator[Run]:
    """The runs with every link that a page would give them, each as a style with a `url`."""
    found = follow(_mentions(runs, Mark.DELETED), link)
    for run in _with_links(runs, [each for each in found if isinstance(each, Link)], Mark.DELETED):
        yield run._replace(styles=tuple(_shown_styles(run._replace(mark=None), link)))


def _mentions(runs: Sequence[Run], unread: Mark) -> tuple[Mention, ...]:
    return find_mentions("".join(_readable(run) for run in runs if run.mark is not unread))


def _write_text(runs: tuple[Run, ...], unread: Mark) -> str | _Linkable:
    html = _write_runs(runs)
    mentions = _mentions(runs, unread)
    return _Linkable(html, runs, mentions, unread) if mentions or _names_a_rule(runs) else html


def _readable(run: Run) -> str:
    closed = any(style.tag in ("a", "code") for style in run.styles)
    return OPAQUE * len(run.text) if closed else run.text


def _names_a_rule(runs: Sequence[Run]) -> bool:
    return any(style.rule for run in runs for style in run.styles)


def _with_links(runs: Sequence[Run], links: list[Link], unread: Mark) -> Iterator[Run]:
    for link, group in groupby(_cut_at(runs, links, unread), key=lambda piece: piece[1]):
        covered = [run for run, _ in group]
        if link is None:
            yield from covered
            continue
        # The link goes inside whatever formatting covers all of it.
        depth = min(_shared_depth(covered[0].styles, run.styles) for run in covered)
        for run in covered:
            styles = (*run.styles[:depth], Style("a", link.url), *run.styles[depth:])
            yield run._replace(styles=styles)


def _cut_at(
    runs: Sequence[Run], links: list[Link], unread: Mark
) -> Iterator[tuple[Run, Link | None]]:
    """The runs, cut at the ends of links, each with the link that it lies in."""
    waiting = links[::-1]
    position = 0
    for run in runs:
        if run.mark is unread:
            inside = waiting and waiting[-1].start < position
            is_link = any(style.tag == "a" for style in run.styles)
            yield run, waiting[-1] if inside and not is_link else None
            continue
        start, end = position, position + len(run.text)
        while position < end:
            link = waiting[-1] if waiting and waiting[-1].start <= position else None
            stop = min(end, link.end if link else waiting[-1].start if waiting else end)
            yield Run(run.text[position - start : stop - start], *run[1:]), link
            position = stop
            if link and stop == link.end:
                waiting.pop()


def _write_runs(runs: Iterable[Run], link: Linker | None = None) -> str:
    html: list[str] = []
    opened: tuple[Style, ...] = ()
    for run in runs:
        styles = tuple(_shown_styles(run, link))
        if styles != opened:
            depth = _shared_depth(opened, styles)
            html += (f"</{style.tag}>" for style in reversed(opened[depth:]))
            html += map(_opening_tag, styles[depth:])
            opened = styles
        html.append(run.html or escape(run.text, quote=False))
    html += (f"</{style.tag}>" for style in reversed(opened))
    return "".join(html)


def _shown_styles(run: Run, link: Linker | None) -> Iterator[Style]:
    for style in run.styles:
        if not style.rule:
            yield style
        elif link and (url := link(style.rule)):
            yield Style("a", url)
    if run.mark:
        yield _MARK_STYLES[run.mark]


def _shared_depth(first: Sequence[Style], second: Sequence[Style]) -> int:
    depth = 0
    while depth < len(first) and depth < len(second) and first[depth] == second[depth]:
        depth += 1
    return depth


def _opening_tag(style: Style) -> str:
    if style.tag == "a":
        rel = ' rel="nofollow ugc noopener"' if style.outside else ""
        return f'<a href="{escape(style.url)}"{rel}>'
    return '<mark class="changed">' if style.tag == "mark" else f"<{style.tag}>"
