"""The parts of a text as a tree, each with the address that a person would give it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from rules.text.changes import Address, Step, Unit
from rules.text.structure import grid
from rules.text.structure.blocks import Block, BlockKind
from rules.text.structure.outline import Outline, Part
from rules.text.structure.quotes import fold, name_key

_LONGEST_NAME = 40


@dataclass(frozen=True, slots=True)
class Place:
    """A part and its address, which is `None` for what can't be cited, such as a box.

    Every step has its ordinal. `Places.worded` puts a name in its stead where one will do.
    """

    part: Part
    text: str
    address: Address | None
    block: BlockKind | None = None

    @property
    def body(self) -> str:
        return self.text[self.part.body - self.part.start :]


class Places:
    """One text's tree. Without `naming`, no address holds a word of the text."""

    def __init__(self, text: str, *, naming: bool) -> None:
        self.outline = Outline(text)
        self.rule = Place(self.outline.rule, text, ())
        self._naming = naming
        self._names: dict[Address, str] = {}

    def within(self, place: Place) -> list[Place]:
        outline, part, address = self.outline, place.part, place.address
        if part.unit is Unit.RULE:
            return [self._block(block) for block in outline.blocks]
        if place.block is BlockKind.LIST:
            return _inside(self._bullets, part)
        if place.block is BlockKind.PARAGRAPH and part.unit is Unit.SUBENTRY:
            return _inside(self._subentries, part)
        if address is None or part.unit in (Unit.SENTENCE, Unit.CELL):
            return []
        if part.unit is Unit.TABLE:
            holder = address if len(self._tables) > 1 else ()
            return self._numbered(grid.rows(outline, part), holder)
        if part.unit is Unit.ROW:
            return self._numbered(grid.cells(outline, part), address)
        holder = () if place.block and len(outline.blocks) == 1 else address
        nested = outline.bullets(part) if part.unit is Unit.BULLET else []
        return self._numbered(outline.sentences(part), holder) + self._numbered(nested, address)

    def worded(self, address: Address) -> Address:
        names = (self._names.get(address[: depth + 1]) for depth in range(len(address)))
        return tuple(
            Step(step.unit, name=name) if name else step
            for step, name in zip(address, names, strict=True)
        )

    @cached_property
    def _paragraphs(self) -> dict[int, Place]:
        places = self._numbered(self.outline.paragraphs(self.rule.part))
        return {place.part.start: place for place in places}

    @cached_property
    def _bullets(self) -> list[Place]:
        return self._numbered(self.outline.bullets(self.rule.part))

    @cached_property
    def _subentries(self) -> list[Place]:
        return self._numbered(self.outline.subentries(self.rule.part))

    @cached_property
    def _tables(self) -> list[Place]:
        return self._numbered(grid.tables(self.outline, self.rule.part))

    def _block(self, block: Block) -> Place:
        if paragraph := self._paragraphs.get(block.start):
            return replace(paragraph, block=block.kind)
        unit, parts = Unit.PARAGRAPH, []
        if block.kind is BlockKind.LIST:
            unit, parts = Unit.BULLET, self._bullets
        elif block.kind is BlockKind.TABLE:
            unit, parts = Unit.TABLE, self._tables
        elif block.kind is BlockKind.PARAGRAPH:
            unit, parts = Unit.SUBENTRY, self._subentries
        part = Part(unit, block.start, block.end, block.start)
        inner = _inside(parts, part)
        if unit is Unit.SUBENTRY and len(inner) == 1:
            part = replace(part, body=inner[0].part.body)
        return Place(part, block.text, run_of(inner), block.kind)

    def _numbered(self, parts: list[Part], holder: Address = ()) -> list[Place]:
        places = [
            Place(part, self.outline.text_of(part), (*holder, Step(part.unit, index)))
            for index, part in enumerate(parts, start=1)
        ]
        named = [place for place in places if self._naming and place.part.name]
        uses = Counter(name_key(place.part.name) for place in named)
        for place in named:
            name = fold(place.part.name).rstrip(".:：")
            is_plain = len(name) <= _LONGEST_NAME and any(map(str.isalnum, name))
            if place.address and is_plain and uses[name_key(name)] == 1:
                self._names[place.address] = name
        return places


def run_of(places: Sequence[Place]) -> Address | None:
    """One address from the first place to the last, when they are of a kind."""
    if not places or not (first := places[0].address) or not (last := places[-1].address):
        return None
    if first == last:
        return first
    if first[:-1] != last[:-1] or first[-1].unit is not last[-1].unit:
        return None
    return (*first[:-1], replace(first[-1], last=last[-1].last or last[-1].index))


def _inside(places: list[Place], part: Part) -> list[Place]:
    return [place for place in places if part.start <= place.part.start < part.end]
