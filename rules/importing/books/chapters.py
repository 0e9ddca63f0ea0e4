"""How the outlines of a book's files fit together, and what the book is called."""

import re
from dataclasses import dataclass

from rules.importing.books.document import Document
from rules.importing.books.section import Section
from rules.text.citing.names import exact_key

_ORDER_PREFIX = re.compile(r"^[0-9]+[-_. ]+")


@dataclass(slots=True)
class Chapter:
    document: Document
    sections: list[Section]

    @property
    def top_level(self) -> int:
        return min((section.level for section in self.sections if section.level), default=0)

    @property
    def name(self) -> str:
        stem = re.sub("[-_]+", " ", _ORDER_PREFIX.sub("", self.document.path.stem)).strip()
        return self.document.field_text("title") or stem[:1].upper() + stem[1:]


def arrange(chapters: list[Chapter]) -> str:
    """Settle the top of the outline, in place, and return the book's title if it gives one."""
    title = _stated_title(chapters)
    if heading := _title_heading(chapters, title):
        title = title or heading.title
        _lift_contents(chapters[0], heading, title)
    else:
        _add_missing_chapter_headings(chapters)
    for index, chapter in enumerate(chapters):
        if chapter.sections and chapter.sections[0].is_preamble:
            opening = chapter.sections[0]
            opening.title = chapter.name if index else title or "Introduction"
    return title


def _stated_title(chapters: list[Chapter]) -> str:
    """A title names only its own page when a site generator reads it, or other files differ."""
    documents = [chapter.document for chapter in chapters]
    titles = {d.field_text("title") for d in documents if "layout" not in d.fields} - {""}
    return titles.pop() if len(titles) == 1 else ""


def _title_heading(chapters: list[Chapter], stated: str) -> Section | None:
    """The first heading, if it stands above all others and isn't just a lone chapter's."""
    first = next((section for section in chapters[0].sections if not section.is_preamble), None)
    if first is None or first.number or not first.title:
        return None
    if any(s is not first and 0 < s.level <= first.level for c in chapters for s in c.sections):
        return None
    if not stated:
        return first if first.level == 1 else None
    heading, title = exact_key(first.title), exact_key(stated)
    return first if heading in title or title in heading else None


def _lift_contents(chapter: Chapter, heading: Section, title: str) -> None:
    sections = chapter.sections
    if sections[0] is not heading:
        preamble = sections.pop(0)
        heading.lines[:0] = [*preamble.lines, ""]
        heading.marked_pages |= preamble.marked_pages
        heading.anchors += preamble.anchors
    for section in sections[1:]:
        section.depth -= 1
    if not heading.has_text and exact_key(heading.title) in exact_key(title):
        del sections[0]


def _add_missing_chapter_headings(chapters: list[Chapter]) -> None:
    """Where most files have a chapter heading, one without takes its file's name as that."""
    levels = [chapter.top_level for chapter in chapters]
    top = min(filter(None, levels), default=0)
    if levels.count(top) * 2 <= len(levels):
        return
    for chapter in chapters:
        sections = chapter.sections
        if chapter.top_level > top and sum(section.depth == 0 for section in sections) > 1:
            if not sections[0].is_preamble:
                sections.insert(0, Section())
            sections[0].title, sections[0].level = chapter.name, top
            for section in sections[1:]:
                section.depth += 1
