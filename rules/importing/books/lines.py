"""A document's lines, each with its pages and link targets, and its headings picked out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rules.importing.books.marks import MARK
from rules.importing.code import split_fences

_ATX = re.compile(r" {0,3}(#{1,6})(?:\s++|(?<=##)(?=[^\W\d]))(.*)")
_UNDERLINE = re.compile(r" {0,3}(?:(=){2,}+|-{3,}+)\s*+")
_SETEXT_TITLE = re.compile(r" {0,3}(?![-*+•] |[>|]|!\[)(?=.*\w)\S.{0,150}")


@dataclass(slots=True)
class Line:
    """`level` is a heading's, and 0 for any other line."""

    text: str
    pages: tuple[int, ...] = ()
    anchors: tuple[str, ...] = ()
    level: int = 0
    code: bool = False


def read_lines(markdown: str, page: int | None) -> list[Line]:
    """`page` is the one that the document starts on, if that is known."""
    lines: list[Line] = []
    for line in _unmarked_lines(markdown, page):
        if line.code or not line.text:
            lines.append(line)
        elif heading := _ATX.fullmatch(line.text):
            line.level, line.text = len(heading[1]), _without_closing_hashes(heading[2])
            lines.append(line)
        elif (underline := _UNDERLINE.fullmatch(line.text)) and _ends_with_title(lines):
            lines[-1].level = 1 if underline[1] else 2
        else:
            lines.append(line)
    return lines


def _unmarked_lines(markdown: str, page: int | None) -> Iterator[Line]:
    """A line of nothing but marks is left out, so that it doesn't cut a paragraph in two."""
    anchors: list[str] = []
    here: tuple[int, ...] = () if page is None else (page,)
    for piece, code in split_fences(markdown):
        for text in piece.removeprefix("\n").removesuffix("\n").split("\n"):
            pages = here
            if "\x02" in text:
                pages, here = _pages_of(text, here)
                anchors += [mark["anchor"] for mark in MARK.finditer(text) if mark["anchor"]]
                text = MARK.sub("", text)
                if not text.strip(" \t>-"):
                    continue
            if text.strip():
                yield Line(text, pages, tuple(anchors), code=code)
                anchors.clear()
            else:
                yield Line("", code=code)


def _pages_of(text: str, here: tuple[int, ...]) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The pages that a line's words lie on, and the page after them."""
    pages: list[int] = []
    position = 0
    for mark in MARK.finditer(text):
        if text[position : mark.start()].strip(" \t#>-"):
            pages += here
        position = mark.end()
        if mark["page"]:
            here = (int(mark["page"]),)
    if text[position:].strip():
        pages += here
    return tuple(pages), here


def _without_closing_hashes(text: str) -> str:
    bare = text.rstrip().rstrip("#")
    return (bare if not bare or bare[-1].isspace() else text).strip()


def _ends_with_title(lines: list[Line]) -> bool:
    """A rule line under a sentence or a longer paragraph is only a rule line."""
    if not lines or lines[-1].level or lines[-1].code:
        return False
    alone = len(lines) == 1 or not lines[-2].text or lines[-2].level > 0
    text = lines[-1].text.rstrip()
    return alone and bool(_SETEXT_TITLE.fullmatch(text)) and not text.endswith((".", "。"))
