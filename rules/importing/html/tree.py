"""A forgiving parse of the HTML found inside Markdown.

An HTML parser won't do here: it reads `a <b and c> d`, `<your name>` and code spans as tags, and
their words would vanish. Whatever isn't clearly a tag stays text.
"""

import html
import re
from dataclasses import dataclass, field

from rules.importing.code import CODE_SPAN

MAX_DEPTH = 40
COMMENT = r"<!--(?>[^<-]++|<(?!!--)|-(?!->))*+-->"

_VOID = frozenset({"br", "hr", "img", "col", "wbr", "meta", "link", "input", "source"})
ROW_GROUPS = frozenset({"thead", "tbody", "tfoot"})
_TABLE_PARTS = ROW_GROUPS | {"tr", "td", "th", "caption", "colgroup"}
# The open elements that each tag ends, because their own end tags are optional.
_ENDS = {
    "p": {"p"},
    "li": {"li", "p"},
    "dt": {"dt", "dd", "p"},
    "dd": {"dt", "dd", "p"},
    "td": {"td", "th", "p"},
    "th": {"td", "th", "p"},
    "tr": _TABLE_PARTS - ROW_GROUPS | {"p"},
} | dict.fromkeys(ROW_GROUPS, _TABLE_PARTS | {"p"})
# Shown as typed, so that no word is lost and nobody mistakes them for rules.
_LITERAL = frozenset({"script", "style"})

_TOKEN = re.compile(
    rf"{CODE_SPAN}|\\<|(?P<comment>{COMMENT})"
    r"""|<(?P<end>/?)(?P<name>[a-zA-Z][a-zA-Z0-9-]*+)"""
    r"""(?P<attributes>\s(?>[^<>"']++|"[^"<]*+"|'[^'<]*+')*+|/)?>"""
)
_END_TAG = re.compile(r"</([a-zA-Z][a-zA-Z0-9-]*+)\s*+>")
_ATTRIBUTE = re.compile(r"""([\w-]++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s"']++)))?""")


@dataclass(slots=True)
class Element:
    name: str
    source: str = ""
    children: list["Element | str"] = field(default_factory=list)
    closed: bool = False

    def attribute(self, name: str) -> str:
        for key, *values in _ATTRIBUTE.findall(self.source):
            if key.lower() == name:
                return html.unescape("".join(values))
        return ""


def ended_names(text: str) -> frozenset[str]:
    """The names that have an end tag, which is what tells `<icon>` from a `<placeholder>`."""
    return frozenset(name.lower() for name in _END_TAG.findall(text))


def parse(text: str, ended: frozenset[str]) -> Element:
    stack = [Element("")]
    position = 0
    for token in _TOKEN.finditer(text):
        name, attributes = (token["name"] or "").lower(), token["attributes"] or ""
        if not token["comment"] and not _is_tag(name, attributes, ended):
            continue
        if token.start() > position:
            stack[-1].children.append(text[position : token.start()])
        position = token.end()
        if token["end"] and name != "br":
            _close(stack, name)
        elif name:
            _open(stack, Element(name, attributes))
    stack[-1].children.append(text[position:])
    return stack[0]


def _is_tag(name: str, attributes: str, ended: frozenset[str]) -> bool:
    if not name or name in _LITERAL:
        return False
    if attributes.endswith("/") or '="' in attributes or "='" in attributes:
        return True
    if attributes.strip() and "=" not in attributes:
        return name in ended and len(name) > 1
    return name in ended or name in _VOID or name in _ENDS or name == "table"


def _open(stack: list[Element], element: Element) -> None:
    while stack[-1].name in _ENDS.get(element.name, ()):
        stack.pop()
    stack[-1].children.append(element)
    if element.name not in _VOID and not element.source.endswith("/") and len(stack) < MAX_DEPTH:
        stack.append(element)


def _close(stack: list[Element], name: str) -> None:
    for depth in range(len(stack) - 1, 0, -1):
        if stack[depth].name == name:
            stack[depth].closed = True
            del stack[depth:]
            return
