"""A document cut into sections at its headings and numbered paragraphs."""

from dataclasses import dataclass, field

from rules.importing.books.headings import Heading, plain_title, read_headings
from rules.importing.books.lines import Line
from rules.importing.books.numbering import (
    Numbered,
    Parts,
    follows,
    is_inside,
    read_number,
    split_name,
)
from rules.text.names import exact_key

_SENTENCE_ENDS = (".", ":", "!", "?", "。", "|", "<br>")


@dataclass(slots=True)
class Section:
    """A rule in the making. `level` is its heading's, and 0 when it has none."""

    title: str = ""
    number: str = ""
    parts: Parts = ()
    level: int = 0
    depth: int = 0
    heading: str = ""
    lines: list[str] = field(default_factory=list)
    stated_pages: tuple[int, ...] = ()
    marked_pages: set[int] = field(default_factory=set)
    anchors: list[str] = field(default_factory=list)

    @property
    def pages(self) -> tuple[int, ...]:
        return self.stated_pages or tuple(sorted(self.marked_pages))

    @property
    def has_text(self) -> bool:
        return any(self.lines)

    @property
    def is_preamble(self) -> bool:
        return not self.level and not self.number


def outline(lines: list[Line]) -> list[Section]:
    """Text before the first heading or number, if there is any, is an untitled first section."""
    places = [index for index, line in enumerate(lines) if line.level]
    headings = dict(zip(places, read_headings([lines[i].text for i in places]), strict=True))
    paragraphs = _numbered_paragraphs(lines, headings)
    sections = [Section()]
    above: list[Section] = []
    for index, line in enumerate(lines):
        if heading := headings.get(index):
            sections.append(_nest(_from_heading(heading, line), above))
        elif numbered := paragraphs.get(index):
            sections.append(_nest(_from_paragraph(numbered), above))
        else:
            sections[-1].lines.append(line.text)
        sections[-1].marked_pages.update(line.pages)
        sections[-1].anchors += line.anchors
    return sections if sections[0].has_text else sections[1:]


def _from_heading(heading: Heading, line: Line) -> Section:
    return Section(
        heading.title,
        heading.number,
        heading.parts,
        line.level,
        heading=plain_title(line.text),
        lines=[text for extra in heading.extras for text in (extra, "")],
        stated_pages=heading.pages,
    )


def _from_paragraph(numbered: Numbered) -> Section:
    name, text = split_name(numbered.rest)
    return Section(plain_title(name), numbered.number, numbered.parts, lines=[text])


def _nest(section: Section, above: list[Section]) -> Section:
    while above and not _holds(above[-1], section):
        above.pop()
    section.depth = len(above)
    above.append(section)
    return section


def _holds(outer: Section, section: Section) -> bool:
    if section.level:
        return 0 < outer.level < section.level
    return outer.level > 0 or is_inside(section.parts, outer.parts)


def _numbered_paragraphs(lines: list[Line], headings: dict[int, Heading]) -> dict[int, Numbered]:
    candidates = _candidates(lines, headings)
    order = sorted([*candidates, *headings])
    found: dict[int, Numbered] = {}
    previous: Parts = ()
    for index, after in zip(order, [*order[1:], -1], strict=False):
        if index in headings:
            previous = headings[index].parts or previous
        elif _is_rule(candidates[index], previous, candidates.get(after), _opens(lines, index)):
            found[index] = candidates[index]
            previous = found[index].parts
    return found


def _candidates(lines: list[Line], headings: dict[int, Heading]) -> dict[int, Numbered]:
    """Lines that open with a number, but for a contents list that repeats the headings."""
    listed = {(heading.number, exact_key(heading.title)) for heading in headings.values()}
    return {
        index: numbered
        for index, line in enumerate(lines)
        if not (line.level or line.code)
        and (numbered := read_number(line.text))
        and (numbered.number, exact_key(numbered.rest)) not in listed
    }


def _is_rule(numbered: Numbered, previous: Parts, after: Numbered | None, opens: bool) -> bool:
    if numbered.whole:
        # "100. General" is a rule when 100.1 comes next, and otherwise an item in a list.
        if after is None or not (after.dotted and after.convincing):
            return False
        return (
            numbered.parts != previous[:1]
            and is_inside(after.parts, numbered.parts)
            and follows(after.parts, numbered.parts)
        )
    if numbered.measures or not (numbered.dotted or numbered.marked):
        return False
    if opens and numbered.convincing:
        return True
    return follows(numbered.parts, previous) and (
        opens or numbered.marked or not numbered.rest[:1].islower()
    )


def _opens(lines: list[Line], index: int) -> bool:
    """False where a wrapped sentence may have put a cross-reference at the start of the line."""
    before = lines[index - 1] if index else Line("")
    if not before.text or before.level or before.text.endswith("  "):
        return True
    if lines[index].text.lstrip().startswith(("-", "*", "+", "•")):
        return True
    return before.text.rstrip(' *_)"”’').endswith(_SENTENCE_ENDS)
