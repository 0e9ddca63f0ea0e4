"""How an element's text looks, by its tag, its classes and its own style."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import parse_qs, urlsplit

from rules.importing.html.tree import Element

BODY_SIZE = 12.0

Declarations = dict[str, str]

_READ = frozenset(
    {"font-weight", "font-style", "font-size", "text-decoration", "text-decoration-line"}
    | {"vertical-align", "white-space"}
)
_BY_TAG: dict[str, Declarations] = {
    **{name: {"font-weight": "bold"} for name in ("b", "strong", "dt", "summary")},
    **{name: {"font-style": "italic"} for name in ("i", "em", "cite", "dfn")},
    **{name: {"text-decoration": "line-through"} for name in ("s", "del", "strike")},
    "big": {"font-size": "larger"},
    "pre": {"white-space": "pre"},
    "sup": {"vertical-align": "super"},
}
_NAMED_SIZES = {"x-small": 7.5, "small": 10, "medium": 12, "large": 13.5, "x-large": 18}
_NAMED_SIZES |= {"xx-large": 24, "1": 7.5, "2": 10, "3": 12, "4": 13.5, "5": 18, "6": 24, "7": 36}
_NAMED_SIZES |= {"+1": 13.5, "+2": 18, "+3": 24, "+4": 36}
_LENGTH = re.compile(r"([0-9]{1,4}(?:\.[0-9]+)?|\.[0-9]+)(pt|px|r?em|%)")
_BOLD = re.compile(r"bold|[6-9]00")
_CSS_TOKEN = re.compile(r"([^{}]*+)([{}]|\Z)")
_CLASS_SELECTOR = re.compile(r"(?:span|p)?\.([\w-]++)")
_FOLLOWED = re.compile(r"https?:|mailto:|[^:]*$", re.IGNORECASE)


class Look(NamedTuple):
    """`size` is in points. A `verbatim` run is Markdown already."""

    link: str = ""
    struck: bool = False
    bold: bool = False
    italic: bool = False
    size: float = BODY_SIZE
    raised: bool = False
    keeps_lines: bool = False
    verbatim: bool = False


class Styles:
    """Only rules for a lone class are read: that is how Google Docs exports its emphasis."""

    def __init__(self, sheets: Iterable[str]) -> None:
        self._classes: dict[str, Declarations] = {}
        for sheet in sheets:
            self._read(sheet)

    def look(self, element: Element, outer: Look) -> Look:
        if element.name == "a":
            outer = outer._replace(link=_address(element.attribute("href").strip()))
        style = dict(_BY_TAG.get(element.name, {}))
        if element.name == "font":
            style["font-size"] = element.attribute("size")
        for name in element.attribute("class").split():
            style |= self._classes.get(name, {})
        style |= declarations(element.attribute("style"))
        return _styled(outer, style) if style else outer

    def _read(self, sheet: str) -> None:
        opened: list[str] = []
        for text, brace in _CSS_TOKEN.findall(sheet):
            if brace == "{":
                opened.append(text.rpartition(";")[2].rpartition("*/")[2])
            elif opened and (selectors := opened.pop()) and not opened:
                style = declarations(text)
                for selector in selectors.split(","):
                    if match := _CLASS_SELECTOR.fullmatch(selector.strip()):
                        self._classes.setdefault(match[1], {}).update(style)


def declarations(style: str) -> Declarations:
    pairs = (part.partition(":") for part in style.lower().split(";") if part)
    return {name.strip(): value.strip() for name, _, value in pairs if name.strip() in _READ}


def _styled(outer: Look, style: Declarations) -> Look:
    weight, slant = style.get("font-weight", "inherit"), style.get("font-style", "inherit")
    decoration = style.get("text-decoration", "") + style.get("text-decoration-line", "")
    spacing = style.get("white-space", "")
    return Look(
        outer.link,
        struck=outer.struck or "line-through" in decoration,
        bold=outer.bold if weight == "inherit" else bool(_BOLD.match(weight)),
        italic=outer.italic if slant == "inherit" else slant.startswith(("italic", "oblique")),
        size=_size(style.get("font-size", ""), outer.size),
        raised=outer.raised or style.get("vertical-align") == "super",
        keeps_lines=spacing.startswith(("pre", "break")) if spacing else outer.keeps_lines,
    )


def _size(value: str, outer: float) -> float:
    if length := _LENGTH.match(value):
        units = {"pt": 1, "px": 0.75, "em": outer, "rem": BODY_SIZE, "%": outer / 100}
        return round(float(length[1]) * units[length[2]], 1)
    return outer * 1.2 if value == "larger" else _NAMED_SIZES.get(value, outer)


def _address(href: str) -> str:
    if href.startswith("https://www.google.com/url?"):
        with suppress(ValueError, KeyError):
            href = parse_qs(urlsplit(href).query)["q"][0]
    return href if href != "#" and _FOLLOWED.match(href) else ""
