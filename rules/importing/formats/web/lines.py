"""A page's elements, laid out as the lines that a reader would see."""

import re
from dataclasses import dataclass, field, replace
from itertools import count

from rules.importing.decoding import clean_text
from rules.importing.formats.plain.reader import read_plain
from rules.importing.formats.web.furniture import is_furniture
from rules.importing.formats.web.looks import Look, Styles
from rules.importing.formats.web.runs import Run, write_runs
from rules.importing.formats.web.tables import is_for_layout, write_table
from rules.importing.formats.web.tree import BLOCKS, COMMENT, HEADINGS, Page, Tag, text_of
from rules.importing.formats.word.labels import format_number
from rules.importing.html.tree import Element
from rules.importing.inline import WHITE_SPACE, link_target

TITLE = -1

_BOX_CLASS = re.compile(r"\b(?:admonition(?:block)?|callout|example|Mso(?:Intense)?Quote)(?![\w-])")
_WORD_LIST = re.compile(r"mso-list:\s*+l\d++\s++level(\d)")
_GOOGLE_LIST = re.compile(r"\blst-kix_\w++-(\d)")
_PAGE = re.compile(r"\s*+page [0-9]{1,5}\s*+")
_ANCHOR = re.compile(r"[\w.:-]+")
_NUMBER_FORMATS = {"a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman"}
_LIST_STYLE = re.compile(r"list-style(?:-type)?:\s*+(lower|upper)-(\w++)")


@dataclass(frozen=True, slots=True)
class Setting:
    """What a line is inside. `depth` counts lists, and `box` tells one box from the next."""

    level: int = 0
    box: int = 0
    depth: int = 0
    is_labelled: bool = False


@dataclass(slots=True)
class Line:
    """`label` is a list item's bullet or number. A `block` is a finished table or code."""

    setting: Setting
    runs: list[Run] = field(default_factory=list)
    label: str = ""
    block: str = ""
    follows_break: bool = False
    anchors: list[str] = field(default_factory=list)
    pages: list[str] = field(default_factory=list)


class Layout:
    def __init__(self, page: Page, *, is_book: bool) -> None:
        self._page = page
        self._is_book = is_book
        self._styles = Styles(map(text_of, page.styles))
        self._boxes = count(1)
        self._lines: list[Line] = []
        self._line = Line(Setting())

    def lines_of(self, element: Element) -> list[Line]:
        outer = self._lines, self._line
        self._lines, self._line = [], Line(Setting())
        self._children(element, Look(), Setting())
        self._end_line()
        lines = self._lines
        self._lines, self._line = outer
        self._line.pages += [page for line in lines for page in line.pages]
        return lines

    def _children(self, element: Element, look: Look, setting: Setting) -> None:
        number = _integer(element.attribute("start"), 1)
        for child in element.children:
            if isinstance(child, str):
                self._text(child, look, setting)
            elif isinstance(child, Tag) and not self._is_left_out(child):
                if child.name == "li":
                    self._end_line()
                    number = _integer(child.attribute("value"), number)
                    self._line.label = _label(element, child, number)
                    number += 1
                self._element(child, look, setting)
                if child.name == "li":
                    self._line.label = ""

    def _is_left_out(self, tag: Tag) -> bool:
        is_footer = tag.name == "footer" or tag.attribute("id") == "footer"
        return is_furniture(tag) or (is_footer and "body" in self._page.first and self._is_book)

    def _element(self, tag: Tag, look: Look, setting: Setting) -> None:
        if tag.name in BLOCKS:
            self._end_line()
        self._note_anchor(tag)
        look = self._styles.look(tag, look)
        if not self._is_book and not look.link.startswith("http"):
            look = look._replace(link="")
        if tag.name == COMMENT:
            if self._is_book and _PAGE.fullmatch(tag.source):
                self._line.pages.append(f"<!-- {tag.source.strip()} -->")
        elif tag.name == "br":
            self._break(setting)
        elif tag.name == "img":
            self._add(_picture(tag, look), setting)
        elif tag.name == "table" and not is_for_layout(tag):
            self._block(write_table(tag, self._cell, guess_header=not self._is_book), setting)
        elif tag.name == "pre" and self._is_book:
            self._block(self._preformatted(clean_text(text_of(tag))), setting)
        elif tag.name in BLOCKS:
            self._children(tag, look, self._inside(tag, setting))
            self._end_line()
        else:
            self._children(tag, look, setting)

    def _preformatted(self, text: str) -> str:
        """On a page with no sections of its own, this is a plain-text book and not code."""
        if self._page.first.keys().isdisjoint(HEADINGS.keys() - {"h1"}):
            return read_plain(text).strip()
        return "```\n" + text.strip("\n").replace("```", "'''") + "\n```"

    def _inside(self, tag: Tag, setting: Setting) -> Setting:
        classes = tag.attribute("class")
        if tag.name in HEADINGS:
            return replace(setting, level=HEADINGS[tag.name])
        if tag.name == "p" and {"title", "MsoTitle"} & {*classes.split()} and not self._lines:
            return replace(setting, level=TITLE)
        if tag.name in ("ul", "ol"):
            stated = _GOOGLE_LIST.search(classes)
            return replace(setting, depth=(int(stated[1]) if stated else setting.depth) + 1)
        if tag.name == "li":
            return replace(setting, depth=_integer(tag.attribute("aria-level"), setting.depth) or 1)
        if listed := _WORD_LIST.search(tag.attribute("style")):
            return replace(setting, depth=int(listed[1]), is_labelled=True)
        if not setting.box and (tag.name in ("blockquote", "aside") or _BOX_CLASS.search(classes)):
            return Setting(box=next(self._boxes))
        return setting

    def _cell(self, cell: Element) -> str:
        without = "bold" if cell.name == "th" else ""
        texts = (
            " ".join(line.block.split())
            or f"{line.label} {write_runs(line.runs, without)}".lstrip()
            for line in self.lines_of(cell)
        )
        return "<br>".join(texts)

    def _note_anchor(self, tag: Tag) -> None:
        anchor = tag.attribute("id") or tag.attribute("name")
        is_wanted = tag.name in HEADINGS or anchor in self._page.link_targets
        if self._is_book and is_wanted and _ANCHOR.fullmatch(anchor):
            self._line.anchors.append(anchor)

    def _text(self, text: str, look: Look, setting: Setting) -> None:
        text = clean_text(text)
        for index, part in enumerate(text.split("\n") if look.keeps_lines else [text]):
            if index:
                self._break(setting)
            self._add(Run(WHITE_SPACE.sub(" ", part), look), setting)

    def _add(self, run: Run, setting: Setting) -> None:
        if not self._line.runs:
            if not run.text.strip():
                return
            self._line.setting = setting
        self._line.runs.append(run)

    def _block(self, markdown: str, setting: Setting) -> None:
        self._line.block, self._line.setting = markdown, Setting(box=setting.box)
        self._end_line()

    def _break(self, setting: Setting) -> None:
        """Two in a row part paragraphs, which is all the structure that a forum post has."""
        if setting.level:
            self._add(Run(" ", Look()), setting)
        else:
            had_text = bool(self._line.runs)
            self._end_line()
            self._line.follows_break = had_text

    def _end_line(self) -> None:
        line = self._line
        if line.runs or line.block:
            self._lines.append(line)
            self._line = Line(Setting())
        self._line.follows_break = False


def _integer(text: str, default: int) -> int:
    return int(text) if text.isdecimal() and len(text) < 7 else default


def _label(parent: Element, item: Tag, number: int) -> str:
    if parent.name != "ol":
        return "•"
    kind = _NUMBER_FORMATS.get(parent.attribute("type"), "decimal")
    if styled := _LIST_STYLE.search(item.attribute("style") + parent.attribute("style")):
        kind = styled[1] + ("Roman" if styled[2] == "roman" else "Letter")
    return f"{format_number(number, kind)}."


def _picture(tag: Tag, look: Look) -> Run:
    alt = " ".join(re.sub(r"[\[\]\\<&]", " ", clean_text(tag.attribute("alt"))).split())
    source = tag.attribute("src").strip() or tag.attribute("data-src")
    is_emoji = re.search("emoji|smilie|smiley", tag.attribute("class"))
    if is_emoji or not source or tag.attribute("width") in ("0", "1"):
        return Run(alt, look)
    target = "".join(source.split()) if source.startswith("data:") else clean_text(source)
    return Run(f"![{alt}]({link_target(target)})", Look(verbatim=True))
