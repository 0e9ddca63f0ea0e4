"""The parts of a rule's text that people cite: paragraphs, sentences, bullets and sub-entries."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from rules.text.changes import Unit
from rules.text.structure.blocks import BREAK, Block, BlockKind, split_blocks
from rules.text.structure.plain import plain_text
from rules.text.structure.quotes import Wording
from rules.text.structure.sentences import final_stop, split_sentences

ITEM_MARK = re.compile(r"^(?P<indent> *)(?:-|(?P<number>[0-9]{1,9})\.) ", re.MULTILINE)
_LINE_MARKS = re.compile(r"(?:> )? *(?:- |[0-9]{1,9}\. |#+ )?")
LABEL = re.compile(
    r"(?P<marks>[*_]{1,3}+)(?P<name>[^*_\n]{1,100}+)[*_]{1,3}+(?P<stop> ?[:：.]| [-–—](?= ))? *"
)
_PLAIN_LABEL = re.compile(r"(?P<name>\w[^*_\n.:：,]{0,30})[:：] *(?=[^\s<])")
_ITALIC_LINE = re.compile(r"\*(?!\*)(?:[^*]|\*\*)+\*|_(?!_)[^_]+_|[*_]{3}[^*_]+[*_]{3}")
_BOLD_LINE = re.compile(r"\*\*[^*]+\*\*:?|__[^_]+__:?")
_CAPTION = re.compile(r"(?:Table|Tabelle|Таблица|Figure|Fig\.|表) ?[\d.-]*(?:[:：]|\d[.:]| [-–—] )")
_LONGEST_VALUE = 8


@dataclass(frozen=True, slots=True)
class Part:
    """A stretch of a rule's text. Its `body` starts after any bullet mark or name."""

    unit: Unit
    start: int
    end: int
    body: int
    name: str = ""


class Outline:
    """One text, with its parts in reading order. Each method lists those within another part."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.blocks = split_blocks(text)
        self.rule = Part(Unit.RULE, 0, len(text), 0)

    @cached_property
    def wording(self) -> Wording:
        return Wording(self.text)

    def text_of(self, part: Part) -> str:
        return self.text[part.start : part.end]

    def block_at(self, offset: int) -> Block:
        return self.blocks[self._index_at(offset)]

    def beside(self, block: Block, step: int) -> Block | None:
        index = self._index_at(block.start) + step
        return self.blocks[index] if 0 <= index < len(self.blocks) else None

    def blocks_in(self, part: Part, *kinds: BlockKind) -> list[Block]:
        touched = self.blocks[self._index_at(part.start) : self._index_at(part.end) + 1]
        return [block for block in touched if block.kind in kinds]

    def is_whole_blocks(self, part: Part) -> bool:
        return (part.start, part.end) == (
            self.block_at(part.start).start,
            self.block_at(part.end).end,
        )

    def paragraphs(self, within: Part) -> list[Part]:
        blocks = filter(self._is_prose, self.blocks_in(within, BlockKind.PARAGRAPH))
        return [
            Part(Unit.PARAGRAPH, block.start, block.end, self._after_name(block.start, block.end))
            for block in blocks
        ]

    def sentences(self, within: Part) -> list[Part]:
        return [
            Part(Unit.SENTENCE, start, end, start)
            for stretch in self._running_text(within)
            for start, end in split_sentences(self.text, *stretch)
        ]

    def sentences_at(self, offset: int) -> list[Part]:
        """The sentences of the line, item or cell that holds an offset, prose or not."""
        start, end = self.text.rfind("\n", 0, offset) + 1, self.line_end(offset)
        if self.block_at(offset).kind is BlockKind.TABLE:
            start = self.text.rfind("| ", start, offset) + 2
            end = self.text.find(" |", offset, end)
        elif mark := _LINE_MARKS.match(self.text, start):
            start = min(self._after_name(mark.end(), end), offset)
        return self.sentences(Part(Unit.SENTENCE, start, end, start))

    def bullets(self, within: Part) -> list[Part]:
        """Outermost items, each with the items nested in it. A paragraph owns the list below it."""
        if within.unit is Unit.BULLET:
            return self._items(self.line_end(within.start), within.end)
        lists = self.blocks_in(within, BlockKind.LIST)
        below = self.beside(self.block_at(within.end), 1) if self.blocks else None
        if not lists and below and below.kind is BlockKind.LIST:
            lists = [below]
        return [item for block in lists for item in self._items(block.start, block.end)]

    def subentries(self, within: Part) -> list[Part]:
        found: list[Part] = []
        for block in self.blocks_in(within, BlockKind.PARAGRAPH, BlockKind.LIST):
            if block.kind is BlockKind.LIST:
                found += self._named_items(block.start, block.end)
            else:
                found += self._named_lines(block)
        return [part for part in found if within.start <= part.start < within.end]

    def line_end(self, offset: int) -> int:
        end = self.text.find("\n", offset)
        return len(self.text) if end < 0 else end

    def _index_at(self, offset: int) -> int:
        return max(bisect_right(self.blocks, offset, key=lambda block: block.start) - 1, 0)

    def _is_prose(self, block: Block) -> bool:
        text = block.text
        if _ITALIC_LINE.fullmatch(text) or _is_labelled(text):
            return False
        if _BOLD_LINE.fullmatch(text):
            return final_stop(text) is not None
        neighbours = (self.beside(block, -1), self.beside(block, 1))
        kinds = {neighbour.kind for neighbour in neighbours if neighbour}
        return not (_CAPTION.match(text) and kinds & {BlockKind.TABLE, BlockKind.PICTURE})

    def _after_name(self, start: int, end: int) -> int:
        """Where the sentences begin, behind a name such as `**Ramming.**`."""
        label = LABEL.match(self.text, start, end)
        if not label or label.end() == end or len(label["name"].split()) > _LONGEST_VALUE:
            return start
        return label.end() if label["stop"] or label["name"].endswith(tuple(".:：。")) else start

    def _running_text(self, within: Part) -> Iterator[tuple[int, int]]:
        if within.unit in (Unit.CELL, Unit.SENTENCE, Unit.WORDS):
            yield within.body, within.end
        elif within.unit is Unit.SUBENTRY:
            yield within.body, min(within.end, self._own_end(within))
        elif within.unit is Unit.BULLET:
            end = self.line_end(within.start)
            yield self._after_name(within.body, end), end
        else:
            stretches = [(part.body, part.end) for part in self.paragraphs(within)]
            for block in self.blocks_in(within, BlockKind.LIST):
                for mark in ITEM_MARK.finditer(self.text, block.start, block.end):
                    end = self.line_end(mark.end())
                    if final_stop(self.text[mark.end() : end]) is not None:
                        stretches.append((self._after_name(mark.end(), end), end))
            yield from sorted(stretches)

    def _own_end(self, part: Part) -> int:
        block = self.block_at(part.start)
        return self.line_end(part.start) if block.kind is BlockKind.LIST else block.end

    def _items(self, start: int, end: int) -> list[Part]:
        marks = list(ITEM_MARK.finditer(self.text, start, end))
        outermost = [mark for mark in marks if mark["indent"] == marks[0]["indent"]]
        ends = [*(mark.start() - 1 for mark in outermost[1:]), end]
        return [
            Part(Unit.BULLET, mark.start(), last, mark.end())
            for mark, last in zip(outermost, ends, strict=False)
        ]

    def _named_items(self, start: int, end: int) -> Iterator[Part]:
        for item in self._items(start, end):
            if label := self._label_at(item.body, item.end):
                yield Part(Unit.SUBENTRY, item.start, item.end, label.end(), label["name"])
            yield from self._named_items(self.line_end(item.start), item.end)

    def _named_lines(self, block: Block) -> Iterator[Part]:
        """Each name runs to the next, and the last takes in a list or table that it introduces."""
        labels = list(self._labels_in(block))
        below = self.beside(block, 1)
        last = block.end
        if below and below.kind in (BlockKind.LIST, BlockKind.TABLE):
            introduces = block.text.rstrip("*_").endswith((":", "："))
            last = below.end if introduces and len(labels) == 1 else last
        ends = [*(label.start() for label in labels[1:]), last]
        for label, end in zip(labels, ends, strict=False):
            own = self.text[label.start() : end].rstrip().removesuffix(BREAK)
            end = label.start() + len(own)
            yield Part(Unit.SUBENTRY, label.start(), end, min(label.end(), end), label["name"])

    def _labels_in(self, block: Block) -> Iterator[re.Match[str]]:
        start = block.start
        for line in block.text.split("\n"):
            end = start + len(line)
            if first := self._label_at(start, end):
                yield first
                if _is_labelled(line):
                    others = LABEL.finditer(self.text, first.end(), end)
                    yield from (other for other in others if _is_like(other, first))
            start = end + 1

    def _label_at(self, start: int, end: int) -> re.Match[str] | None:
        return LABEL.match(self.text, start, end) or _PLAIN_LABEL.match(self.text, start, end)


def _has_colon(label: re.Match[str]) -> bool:
    return label[0].rstrip("*_ ").endswith((":", "："))


def _is_like(label: re.Match[str], first: re.Match[str]) -> bool:
    return label["marks"] == first["marks"] and _has_colon(label) == _has_colon(first)


def _is_labelled(text: str) -> bool:
    """Whether this is `**Label:** value` or `**Label** 12`, not prose that opens in bold."""
    label = LABEL.match(text)
    if not label or len(label["marks"]) != 2:
        return False
    if _has_colon(label):
        return True
    value = plain_text(text[label.end() :].partition("\n")[0])
    if not value or label["stop"] or final_stop(label["name"]) is not None:
        return False
    if final_stop(value) is None:
        return not value.endswith((":", "："))
    is_figure = value[0].isupper() or value[0].isdigit() or value[0] in "+-−"
    return is_figure and len(value.split()) <= _LONGEST_VALUE
