"""A page's elements, with the end tags that authors may leave out supplied."""

from dataclasses import dataclass, field
from html.parser import HTMLParser

from rules.importing.formats.limits import MAX_NESTING, too_deep
from rules.importing.html.tree import ROW_GROUPS, Element

BLOCKS = frozenset(
    {"address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "details"}
    | {"div", "dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "header", "hr"}
    | {"li", "main", "nav", "ol", "p", "pre", "section", "summary", "table", "td", "th", "tr", "ul"}
    | {"tbody", "tfoot", "thead", "h1", "h2", "h3", "h4", "h5", "h6"}
)
HEADINGS = {f"h{level}": level for level in range(1, 7)}
COMMENT = "!"

_VOID = frozenset(
    {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "wbr"}
)
_CELLS = frozenset({"td", "th", "caption"})
# The open elements that a tag ends, and those that it doesn't look past for one.
_IMPLIED = {
    "li": ({"li"}, {"ul", "ol", "table"}),
    **dict.fromkeys(("dt", "dd"), ({"dt", "dd"}, {"dl", "table"})),
    **dict.fromkeys(("td", "th"), ({*_CELLS}, {"table"})),
    "tr": ({*_CELLS, "tr", "colgroup"}, {"table"}),
    **dict.fromkeys(ROW_GROUPS, ({*_CELLS, *ROW_GROUPS, "tr", "colgroup"}, {"table"})),
    "a": ({"a"}, {*BLOCKS}),
}
_AROUND_A_PARAGRAPH = {*BLOCKS} - {"p"}
# Old pages open a `<font>` or an `<a name>` a paragraph and never close it.
_MAX_UNCLOSED = 40


@dataclass(slots=True)
class Tag(Element):
    attributes: dict[str, str] = field(default_factory=dict)

    def attribute(self, name: str) -> str:
        return self.attributes.get(name, "")


class Page(HTMLParser):
    """`unread` is what follows a comment or tag that never ends, which browsers hide too."""

    def __init__(self, html: str, name: str) -> None:
        super().__init__()
        self.root = Tag("")
        self.first: dict[str, Tag] = {}
        self.styles: list[Tag] = []
        self.link_targets: set[str] = set()
        self._name = name
        self._open = [self.root]
        # The last tag flushes the text before it. `close` would, but in quadratic time.
        self.feed(f"{html}<wbr>")
        self.unread = self.rawdata.removesuffix("<wbr>")

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        element = self._add(tag, attrs)
        if tag in _VOID or (tag not in BLOCKS and self._has_many_unclosed()):
            return
        if len(self._open) > MAX_NESTING:
            raise too_deep(self._name)
        self._open.append(element)

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._add(tag, attrs)

    def handle_endtag(self, tag: str) -> None:
        names = set(HEADINGS) if tag in HEADINGS else {tag}
        for depth in range(len(self._open) - 1, 0, -1):
            name = self._open[depth].name
            if name in names:
                del self._open[depth:]
            if name in names or name == "table":
                return

    def handle_data(self, data: str) -> None:
        self._open[-1].children.append(data)

    def handle_comment(self, data: str) -> None:
        self._open[-1].children.append(Tag(COMMENT, data))

    def parse_marked_section(self, i: int, report: int = 1) -> int:
        """Word writes `<![if …]>`, and the standard parser raises on any that it doesn't know."""
        return self.parse_bogus_comment(i)

    def _add(self, tag: str, attrs: list[tuple[str, str | None]]) -> Tag:
        if tag in BLOCKS:
            self._end({"p"}, _AROUND_A_PARAGRAPH)
        if tag in _IMPLIED:
            self._end(*_IMPLIED[tag])
        attributes = {name: value or "" for name, value in attrs}
        element = Tag(tag, self.get_starttag_text() or "", attributes=attributes)
        self._open[-1].children.append(element)
        self.first.setdefault(tag, element)
        if tag == "style":
            self.styles.append(element)
        elif tag == "a":
            self.link_targets.add(element.attribute("href").partition("#")[2])
        return element

    def _end(self, names: set[str], barriers: set[str]) -> None:
        for depth in range(len(self._open) - 1, 0, -1):
            name = self._open[depth].name
            if name in barriers:
                return
            if name in names:
                del self._open[depth:]

    def _has_many_unclosed(self) -> bool:
        last = self._open[-_MAX_UNCLOSED:]
        return len(last) == _MAX_UNCLOSED and not any(tag.name in BLOCKS for tag in last)


def text_of(element: Element) -> str:
    return "".join(
        child if isinstance(child, str) else "\n" if child.name == "br" else text_of(child)
        for child in element.children
    )
