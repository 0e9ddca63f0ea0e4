"""The Markdown inside one paragraph, item or cell, as runs."""

import re
import threading
from collections.abc import Iterator
from html import escape
from html.parser import HTMLParser
from xml.etree.ElementTree import Element

import nh3
from markdown import Markdown
from markdown.inlinepatterns import (
    InlineProcessor,
    SimpleTextInlineProcessor,
    SubstituteTagInlineProcessor,
)
from markdown.treeprocessors import Treeprocessor
from markdown.util import AtomicString

from rules.text.citing.references import OPAQUE, slug_reference
from rules.text.icons import ICON, slot
from rules.text.markup.tree import Run, Style

_MARKUP = re.compile(r"[*_`\\{]|\]\(|https?://")
# The Markdown library keeps its own placeholders between control characters.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")
_PICTURE = re.compile(r"/pictures/[0-9a-f]{64}")
_OUTSIDE = re.compile(r"(?:https?://[^\s/]|mailto:)\S*", re.IGNORECASE)
_BARE_URL = r"(?<![\w/])https?://[^\s<>\"“”*`\x02\x03()\[\]]*[\w/=#](?<!_)"
_TIMES_SIGN = r"((?<=[A-Za-z0-9)])\*(?=[0-9A-Z(])|(?<=\d)\*(?=[a-z]))"
_CLOSED_BRACKETS = re.compile(r"\[[^\[\]]*+\](?:\([^()\[\]\"']*+\)|(?!\())")
_EMPHASISED = re.compile(
    r"(?<![^ (])(?P<open>\*\*_|\*\*|\*|_)(?P<words>[^\s*_](?:[^*_]*[^\s*_])?)"
    r"(?P<close>_\*\*|\*\*|\*|_)(?![^ .,;:)])"
)
_STRONG, _EM = Style("strong"), Style("em")
_EMPHASES = {"**_": (_STRONG, _EM), "**": (_STRONG,), "*": (_EM,), "_": (_EM,)}

# The library's time is quadratic in each of these.
_LONGEST_PIECE = 10_000
_MOST_LINKS = 200
_MOST_OPEN_BRACKETS = 20
_MOST_BACKTICKS = 200
_MOST_DELIMITERS = 1_000

_BREAK = Run("\n", html="<br>")
_ICON_NAME = Style("var")
_CLEANER = nh3.Cleaner(
    tags={"a", "br", "code", "em", "img", "strong", "var"},
    attributes={"a": {"href"}, "img": {"alt", "src"}},
    url_schemes={"http", "https", "mailto"},
    link_rel=None,
)
_per_thread = threading.local()


def parse_inline(markdown: str) -> tuple[Run, ...]:
    text = _CONTROL.sub("", markdown).replace("<br>\n", "<br>")
    text = text.replace("\n", " ").replace("\t", " ").strip()
    return tuple(run for piece in _pieces(text) for run in _parse_piece(piece))


def literal(text: str) -> tuple[Run, ...]:
    """Text in which nothing is markup."""
    text = _CONTROL.sub("", text)
    return (Run(text),) if text else ()


def _pieces(text: str) -> Iterator[str]:
    """Cut a huge paragraph where formatting is least likely to be open."""
    start = 0
    while len(text) - start > _LONGEST_PIECE:
        end = start + _LONGEST_PIECE
        cuts = (text.rfind(stop, end - _LONGEST_PIECE // 2, end) for stop in ("<br>", ". ", " "))
        end = next((cut for cut in cuts if cut > 0), end)
        yield text[start:end]
        start = end
    yield text[start:]


def _parse_piece(text: str) -> tuple[Run, ...]:
    if not _MARKUP.search(text) or _is_too_tangled(text):
        return _plain_lines(text)
    return _simply_emphasised(text) or _converted(text)


def _simply_emphasised(text: str) -> tuple[Run, ...] | None:
    """Most of a book's markup is a few whole words in bold or italics, read here far quicker."""
    if "<" in text:
        return None
    runs: list[Run] = []
    position = 0
    for found in _EMPHASISED.finditer(text):
        if found["close"] != found["open"][::-1]:
            return None
        runs += literal(text[position : found.start()])
        runs.append(Run(found["words"], _EMPHASES[found["open"]]))
        position = found.end()
    runs += literal(text[position:])
    return None if any(_MARKUP.search(run.text) for run in runs) else tuple(runs)


def _converted(text: str) -> tuple[Run, ...]:
    try:
        html = _converter().reset().convert(text)
    except RecursionError:
        del _per_thread.converter
        return _plain_lines(text)
    reader = _RunReader()
    reader.feed(_CLEANER.clean(html))
    reader.close()
    # The library trims the spaces that part one piece from the next.
    before, after = text[: -len(text.lstrip())], text[len(text.rstrip()) :]
    return (*literal(before), *reader.runs, *literal(after))


def _plain_lines(text: str) -> tuple[Run, ...]:
    runs = (run for line in text.split("<br>") for run in (_BREAK, *literal(line)))
    return tuple(runs)[1:]


def _is_too_tangled(text: str) -> bool:
    return (
        text.count("](") > _MOST_LINKS
        or text.count("`") > _MOST_BACKTICKS
        or sum(map(text.count, "*_\\{")) > _MOST_DELIMITERS
        or text.count("[") - len(_CLOSED_BRACKETS.findall(text)) > _MOST_OPEN_BRACKETS
    )


def _converter() -> Markdown:
    """This thread's converter: an instance keeps state while it works."""
    if not hasattr(_per_thread, "converter"):
        _per_thread.converter = _build_converter()
    converter: Markdown = _per_thread.converter
    return converter


def _build_converter() -> Markdown:
    converter = Markdown(output_format="html")
    converter.ESCAPED_CHARS = list("!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~")
    converter.preprocessors.deregister("html_block")
    converter.treeprocessors.deregister("prettify")
    for name in _UNWANTED_BLOCKS:
        converter.parser.blockprocessors.deregister(name)
    patterns = converter.inlinePatterns
    for name in _UNWANTED_PATTERNS:
        patterns.deregister(name)
    patterns.register(SubstituteTagInlineProcessor("<br>", "br"), "break", 100)
    patterns.register(_BareUrl(_BARE_URL), "bare_url", 90)
    patterns.register(_IconName(ICON.pattern), "icon", 80)
    patterns.register(SimpleTextInlineProcessor(_TIMES_SIGN), "times_sign", 70)
    converter.treeprocessors.register(_LiteralAmpersands(), "ampersands", -10)
    return converter


_UNWANTED_BLOCKS = (
    *("empty", "indent", "code", "hashheader", "setextheader"),
    *("hr", "olist", "ulist", "quote", "reference"),
)
_UNWANTED_PATTERNS = (
    *("html", "entity", "autolink", "automail", "linebreak"),
    *("reference", "image_reference", "short_reference", "short_image_ref"),
)


class _BareUrl(InlineProcessor):
    ANCESTOR_EXCLUDES = ("a",)

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[Element, int, int]:  # type: ignore[override]
        link = Element("a", href=m[0])
        link.text = AtomicString(m[0])
        return link, m.start(), m.end()


class _IconName(InlineProcessor):
    def handleMatch(self, m: re.Match[str], data: str) -> tuple[Element, int, int]:  # type: ignore[override]
        name = Element("var")
        name.text = AtomicString(m["name"])
        return name, m.start(), m.end()


class _LiteralAmpersands(Treeprocessor):
    """The library's serialiser would let `&copy;` through as an entity."""

    def run(self, root: Element) -> None:
        for element in root.iter():
            if element.text and element.tag != "code":
                element.text = element.text.replace("&", "&amp;")
            if element.tail:
                element.tail = element.tail.replace("&", "&amp;")
            for name, value in element.items():
                element.set(name, value.replace("&", "&amp;"))


class _RunReader(HTMLParser):
    """Flattens cleaned HTML, keeping only the links and pictures that may be shown."""

    def __init__(self) -> None:
        super().__init__()
        self.runs: list[Run] = []
        self._open: list[Style | None] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = {name: value or "" for name, value in attrs}
        if tag == "br":
            self._add(_BREAK.text, _BREAK.html)
        elif tag == "img":
            self._add_picture(values.get("src", ""), values.get("alt", ""))
        elif any(style and style.tag == tag for style in self._open):
            self._open.append(None)
        else:
            self._open.append(_link(values.get("href", "")) if tag == "a" else Style(tag))

    def handle_endtag(self, tag: str) -> None:
        self._open.pop()

    def handle_data(self, data: str) -> None:
        if self._open[-1:] == [_ICON_NAME]:
            self.runs.append(Run(OPAQUE, tuple(filter(None, self._open[:-1])), slot(data)))
        else:
            self._add(data)

    def _add_picture(self, source: str, alt: str) -> None:
        if _PICTURE.fullmatch(source):
            self._add(OPAQUE, f'<img src="{source}" alt="{escape(alt)}" loading="lazy">')
        else:
            self._add(alt)

    def _add(self, text: str, html: str = "") -> None:
        if text := _CONTROL.sub("", text):
            self.runs.append(Run(text, tuple(filter(None, self._open)), html))


def _link(target: str) -> Style | None:
    if rule := slug_reference(target):
        return Style("a", rule=rule)
    return Style("a", url=target, outside=True) if _OUTSIDE.fullmatch(target) else None
