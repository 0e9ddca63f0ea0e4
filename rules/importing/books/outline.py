"""A document cut into sections at its headings and numbered paragraphs."""

from rules.importing.books.headings import Heading, plain_title, read_headings
from rules.importing.books.interludes import tuck_in_interludes
from rules.importing.books.lines import Line
from rules.importing.books.numbering import Numbered, is_case_of, is_inside, split_name
from rules.importing.books.paragraphs import numbered_paragraphs
from rules.importing.books.section import Section


def outline(lines: list[Line]) -> list[Section]:
    """Text before the first heading or number, if there is any, is an untitled first section."""
    places = [index for index, line in enumerate(lines) if line.level]
    headings = dict(zip(places, read_headings([lines[i].text for i in places]), strict=True))
    paragraphs = numbered_paragraphs(lines, headings)
    sections = [Section()]
    for index, line in enumerate(lines):
        if heading := headings.get(index):
            sections.append(_from_heading(heading, line))
        elif numbered := paragraphs.get(index):
            sections.append(_from_paragraph(numbered))
        else:
            sections[-1].lines.append(line.text)
        sections[-1].marked_pages.update(line.pages)
        sections[-1].anchors += line.anchors
    tuck_in_interludes(sections)
    _nest(sections[1:])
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


def _nest(sections: list[Section]) -> None:
    above: list[Section] = []
    for section in sections:
        while above and not _holds(above[-1], section):
            above.pop()
        section.depth = len(above)
        above.append(section)


def _holds(outer: Section, section: Section) -> bool:
    if section.level:
        return 0 < outer.level < section.level
    return (
        outer.level > 0
        or is_inside(section.parts, outer.parts)
        or is_case_of(section.parts, outer.parts)
    )
