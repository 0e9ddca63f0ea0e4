"""One block of canonical Markdown as a tree, with the words that a change wrote marked."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from rapidfuzz.distance import Indel

from rules.text.citing.references import OPAQUE
from rules.text.icons import ICON
from rules.text.markup.inline import literal, parse_inline
from rules.text.markup.tree import Mark, Node, Run
from rules.text.structure.blocks import BlockKind, split_blocks
from rules.text.structure.gaps import GAPS
from rules.text.structure.tables import parse_table

_ITEM = re.compile(r"( *)(?:[-*+]|(\d{1,9})[.)])(?: +|$)")
_BOX_PREFIX = re.compile(r"(?:> ?)?")
_UNSEEN = re.compile(
    r"(?P<picture>!\[[^\[\]]*+\]\(/pictures/\w+\))|\]\([^()\[\]]*+\)|<br>"
    rf"|(?P<literal>`[^`]++`|\\\{{)|{ICON.pattern}"
)
_DEEPEST_NESTING = 10
_TOP_HEADING = 4
_LONGEST_TO_TRACE = 12_000


@dataclass(frozen=True, slots=True)
class Source:
    """Markdown, and a byte for each character that is 1 where a change wrote it (or no bytes)."""

    text: str
    changed: bytes = b""

    def cut(self, start: int, end: int | None = None) -> "Source":
        return Source(self.text[start:end], self.changed[start:end])

    def lines(self) -> list["Source"]:
        """Each line with its line end."""
        return [self.cut(*line.span()) for line in re.finditer(r".*\n|.+", self.text)]

    @classmethod
    def join(cls, parts: list["Source"]) -> "Source":
        return cls("".join(part.text for part in parts), b"".join(part.changed for part in parts))


@dataclass(frozen=True, slots=True)
class _Item:
    indent: int
    number: int | None
    lines: list[Source]


def parse_blocks(source: Source, depth: int = 0) -> tuple[Node, ...]:
    nodes: list[Node] = []
    for block in split_blocks(source.text):
        part = source.cut(block.start, block.end)
        match block.kind:
            case BlockKind.LIST:
                nodes += _lists(_items(part), depth)
            case BlockKind.TABLE:
                nodes.append(_table(part))
            case BlockKind.BOX if depth < _DEEPEST_NESTING:
                nodes.append(_box(part, depth))
            case BlockKind.HEADING:
                nodes.append(_heading(part))
            case BlockKind.CODE:
                nodes.append(_code(part))
            case BlockKind.PICTURE:
                nodes.append(Node("figure", _runs(part)))
            case _ if block.text in GAPS:
                nodes.append(Node("gap", (Run(block.text[1:-1]),)))
            case _:
                nodes.append(Node("p", _runs(part)))
    return tuple(nodes)


def _box(source: Source, depth: int) -> Node:
    lines = [
        line.cut(prefix.end())
        for line in source.lines()
        if (prefix := _BOX_PREFIX.match(line.text))
    ]
    inside = Source.join(lines)
    return Node("blockquote", children=parse_blocks(inside, depth + 1))


def _heading(source: Source) -> Node:
    level = len(source.text) - len(source.text.lstrip("#"))
    return Node(f"h{min(max(level, _TOP_HEADING), 6)}", _runs(source.cut(level)))


def _code(source: Source) -> Node:
    opening, *lines = source.lines()
    if lines and lines[-1].text.strip().startswith(opening.text.strip()[:3]):
        lines.pop()
    code = Source.join(lines)
    return Node("pre", _with_marks(literal(code.text.removesuffix("\n")), code))


def _items(source: Source) -> list[_Item]:
    items: list[_Item] = []
    for line in source.lines():
        if marker := _ITEM.match(line.text):
            number = int(marker[2]) if marker[2] else None
            items.append(_Item(len(marker[1]), number, [line.cut(marker.end())]))
        elif items:
            items[-1].lines.append(line)
        else:
            items.append(_Item(0, None, [line]))
    return items


def _lists(items: list[_Item], depth: int) -> Iterator[Node]:
    """One list for each run of bulleted or of numbered items at the outermost level."""
    families: list[tuple[_Item, list[_Item]]] = []
    for item in items:
        if families and item.indent > families[-1][0].indent and depth < _DEEPEST_NESTING:
            families[-1][1].append(item)
        else:
            families.append((item, []))
    for bulleted, group in groupby(families, key=lambda family: family[0].number is None):
        children = tuple(
            Node("li", _runs(Source.join(item.lines)), tuple(_lists(inner, depth + 1)), item.number)
            for item, inner in group
        )
        yield Node("ul" if bulleted else "ol", children=children)


def _table(source: Source) -> Node:
    table, lines = parse_table(source.text), source.lines()
    lines = [lines[0], *lines[len(lines) - len(table) + 1 :]]
    rows = []
    for position, (cells, line) in enumerate(zip(table, lines, strict=False)):
        if position or any(cells):
            tag = "td" if position else "th"
            children = tuple(Node(tag, _runs(cell)) for cell in _cell_sources(cells, line))
            rows.append(Node("tr", children=children))
    return Node("table", children=tuple(rows))


def _cell_sources(cells: list[str], line: Source) -> Iterator[Source]:
    position = 0
    for cell in cells:
        changed = bytearray()
        if any(line.changed):
            for character in cell:
                position = line.text.find(character, position) + 1
                changed.append(line.changed[position - 1])
        yield Source(cell, bytes(changed))


def _runs(source: Source) -> tuple[Run, ...]:
    return _with_marks(parse_inline(source.text), source)


def _with_marks(runs: tuple[Run, ...], source: Source) -> tuple[Run, ...]:
    if not any(source.changed):
        return runs
    flags = _trace("".join(run.text for run in runs), source)
    marked: list[Run] = []
    position = 0
    for run in runs:
        offset = 0
        for changed, group in groupby(flags[position : position + len(run.text)]):
            length = len(list(group))
            text = run.text[offset : offset + length]
            marked.append(run._replace(text=text, mark=Mark.CHANGED if changed else None))
            offset += length
        position += offset
    return tuple(marked)


def _trace(visible: str, source: Source) -> bytearray:
    """Carry the flags over from the Markdown to what is left of it once parsed.

    Marking the Markdown itself would alter how the emphasis around the marks is read.
    """
    flags = bytearray(len(visible))
    for start, origin, length in _matches(visible, _UNSEEN.sub(_blank, source.text)):
        flags[start : start + length] = source.changed[origin : origin + length]
    # A mark that begins or ends on a space looks like a slip.
    for stretch in re.finditer(b"\x01+", bytes(flags)):
        start, end = stretch.span()
        words = visible[start:end]
        kept = b"\x01" * len(words.strip())
        flags[start:end] = kept.rjust(len(words.rstrip()), b"\0").ljust(len(words), b"\0")
    return flags


def _matches(visible: str, markdown: str) -> Iterator[tuple[int, int, int]]:
    """(place in `visible`, place in `markdown`, length) for the stretches that they share."""
    if len(markdown) <= _LONGEST_TO_TRACE:
        for block in Indel.opcodes(visible, markdown).as_matching_blocks():
            yield block.a, block.b, block.size
        return
    position = 0
    for word in re.finditer(r"\w+|.", visible):
        found = markdown.find(word[0], position, position + len(word[0]) + 1_000)
        if found >= 0:
            yield word.start(), found, len(word[0])
            position = found + len(word[0])


def _blank(match: re.Match[str]) -> str:
    """Hide markup whose letters could be taken for the text's own, keeping its length."""
    if match["literal"]:
        return match[0]
    if match["name"]:
        # A change may swap an icon's name and leave its braces.
        return f"\0{OPAQUE}".ljust(len(match[0]), "\0")
    stand_in = OPAQUE if match["picture"] else "\n" if match[0] == "<br>" else ""
    return stand_in.ljust(len(match[0]), "\0")
