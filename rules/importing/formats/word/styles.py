"""Writing onto each paragraph what it inherits from its style, in terms that Mammoth passes on."""

import re
from xml.etree.ElementTree import Element, SubElement

from rules.importing.formats.titles import DEEPEST_HEADING
from rules.importing.formats.word.labels import Labels
from rules.importing.formats.word.xml import W, integer, value

PAGE_BOOKMARK = "printed-page-"

Properties = dict[str, str]

_EMPHASIS = ("b", "i", "strike", "vertAlign")
_OFF = ("0", "false", "off", "baseline")
_HEADING = re.compile(r"heading ?([1-9])")
_CONTENTS = re.compile(r"toc ?(?:[1-9]|heading)")
_QUOTES = frozenset({"quote", "intense quote", "block text"})
_BODY_LEVEL = 9
_LONGEST_CHAIN = 20


class Styles:
    """`style_map` tells Mammoth what each paragraph that has been restyled should become."""

    def __init__(self, styles: Element, labels: Labels) -> None:
        self.pages = 1
        self._labels = labels
        self._elements = {e.get(f"{W}styleId", ""): e for e in styles.iter(f"{W}style")}
        self._default = _properties(styles.find(f"{W}docDefaults/{W}rPrDefault/{W}rPr"))
        self._normal = next((key for key, e in self._elements.items() if _is_normal(e)), "")
        self._inherited: dict[str, Properties] = {}
        self._paths: dict[str, str] = {}

    @property
    def style_map(self) -> str:
        return "\n".join(f"p.{key} => {path}" for path, key in self._paths.items())

    def restyle(self, paragraph: Element) -> None:
        own = paragraph.find(f"{W}pPr")
        if own is None:
            paragraph.insert(0, own := Element(f"{W}pPr"))
        elif own.find(f"{W}rPr/{W}del") is not None:
            return
        style = self._default | self._style(value(own, "pStyle") or self._normal) | _properties(own)
        runs = paragraph.findall(f"{W}r") + paragraph.findall(f"{W}*/{W}r")
        sizes = [size for run in runs if (size := self._restyle_run(run, style))]
        depth = integer(style.get("ilvl", "")) % _BODY_LEVEL
        if label := self._labels.next(style.get("numId", ""), depth):
            run = Element(f"{W}r")
            SubElement(run, f"{W}t").text = f"{label} "
            if runs and (first := runs[0].find(f"{W}rPr")) is not None:
                run.insert(0, first)
            paragraph.insert(1, run)
        css = f"font-size:{min(sizes, default=22) / 2}pt"
        path = _path(style, f"{css};mso-list:l0 level{depth + 1}" if label else css)
        own.clear()
        key = self._paths.setdefault(path, f"s{len(self._paths)}")
        SubElement(own, f"{W}pStyle", {f"{W}val": key})
        self._mark_pages(paragraph)

    def _restyle_run(self, run: Element, paragraph: Properties) -> int:
        """Return the size of its words, in half points, or 0 if it has none."""
        own = run.find(f"{W}rPr")
        if own is None:
            run.insert(0, own := Element(f"{W}rPr"))
        style = paragraph | self._style(value(own, "rStyle")) | _properties(own)
        own.clear()
        for name in _EMPHASIS:
            if style.get(name, "0") not in _OFF:
                SubElement(own, f"{W}{name}", {f"{W}val": style[name]})
        if not len(own):
            run.remove(own)
        if style.get("vanish", "0") not in _OFF:
            run.clear()
        return integer(style.get("sz", "22")) if run.findtext(f"{W}t", "").strip() else 0

    def _mark_pages(self, paragraph: Element) -> None:
        """Word notes where each page began when it last laid the document out."""
        if paragraph.find(f".//{W}lastRenderedPageBreak") is not None:
            self.pages += 1
            name = f"{PAGE_BOOKMARK}{self.pages}"
            paragraph.insert(1, Element(f"{W}bookmarkStart", {f"{W}name": name}))

    def _style(self, key: str) -> Properties:
        if key not in self._inherited:
            found: Properties = {}
            parent = key
            for _ in range(_LONGEST_CHAIN):
                if (element := self._elements.get(parent)) is None:
                    break
                own = _properties(element.find(f"{W}pPr")) | _properties(element.find(f"{W}rPr"))
                found = own | {"name": value(element, "name").lower()} | found
                parent = value(element, "basedOn")
            self._inherited[key] = ({"name": key.lower()} if key else {}) | found
        return self._inherited[key]


def _is_normal(style: Element) -> bool:
    return style.get(f"{W}default") == "1" and style.get(f"{W}type") == "paragraph"


def _properties(parent: Element | None) -> Properties:
    if parent is None:
        return {}
    children = [*parent, *parent.findall(f"{W}numPr/*")]
    return {
        c.tag.removeprefix(W).replace("dstrike", "strike"): c.get(f"{W}val", "1") for c in children
    }


def _path(style: Properties, css: str) -> str:
    name = style.get("name", "")
    if _CONTENTS.fullmatch(name):
        return "nav:fresh"
    if name == "title":
        return "p.title:fresh"
    named = _HEADING.fullmatch(name)
    level = int(named[1]) - 1 if named else integer(style.get("outlineLvl", str(_BODY_LEVEL)))
    if level < _BODY_LEVEL and name != "subtitle":
        return f"h{min(level + 1, DEEPEST_HEADING)}:fresh"
    return f"{'blockquote > ' if name in _QUOTES else ''}p[style='{css}']:fresh"
