"""The HTML that people mix into Markdown, rewritten as Markdown. Only `<br>` is left."""

import html
import re
from html.entities import html5

from rules.importing.code import CODE_SPAN, outside_fences
from rules.importing.html.tables import table_to_markdown
from rules.importing.html.tree import Element, ended_names, parse
from rules.importing.inline import BLANK_LINES, SUPERSCRIPT, WHITE_SPACE, link_target, wrap
from rules.text.structure.tables import BARE_PIPE

_EMPHASIS = {"b": "**", "strong": "**", "i": "*", "em": "*", "cite": "*"}
_EMPHASIS |= dict.fromkeys(("s", "del", "strike"), "~~") | {"code": "`"}
_TITLES = frozenset({"summary", "dt"})
_HEADINGS = {f"h{level}": "#" * level for level in range(1, 7)}
_BLOCKS = frozenset(
    {"p", "div", "section", "article", "header", "footer", "main", "nav", "center", "hr"}
    | {"details", "figure", "figcaption", "dl", "dd", "li", "tr", "td", "th", "caption"}
)
_MAX_QUOTE_DEPTH = 10

# HTML in these is converted apart, so that the result stays inside its box or its cell.
_ENCLOSED = re.compile(r"(?P<box>(?>^ {0,3}>.*+\n?)++)|^ *+\|.*\|[ \t]*+$", re.MULTILINE)
_QUOTE_MARK = re.compile(r"^ {0,3}> ?", re.MULTILINE)
_ENTITY = re.compile(rf"{CODE_SPAN}|&(#[0-9]{{1,7}};|#[xX][0-9a-fA-F]{{1,6}};|\w{{2,32}};)")


def html_to_markdown(fragment: str) -> str:
    """Convert tags and entities, and leave the Markdown around them as it is.

    Unknown tags leave their text. Comments go. Scripts and styles stay, as harmless text.
    """
    if "<" not in fragment and "&" not in fragment:
        return fragment
    ended = ended_names(fragment)
    return outside_fences(fragment, lambda text: _convert(text, ended))


def _convert(text: str, ended: frozenset[str], depth: int = 0) -> str:
    pieces = []
    position = 0
    for match in _ENCLOSED.finditer(text):
        if ("<" in match[0] or "&" in match[0]) and depth < _MAX_QUOTE_DEPTH:
            pieces.append(_content(parse(text[position : match.start()], ended)))
            pieces.append(_box(match[0], ended, depth) if match["box"] else _row(match[0], ended))
            position = match.end()
    pieces.append(_content(parse(text[position:], ended)))
    return "".join(pieces)


def _box(lines: str, ended: frozenset[str], depth: int) -> str:
    inside = _convert(_QUOTE_MARK.sub("", lines), ended, depth + 1)
    return _quote(inside) + ("\n" if lines.endswith("\n") else "")


def _row(line: str, ended: frozenset[str]) -> str:
    indent, *cells = BARE_PIPE.split(line)
    texts = [BARE_PIPE.sub(r"\\|", _inline(parse(cell, ended))) for cell in cells]
    return f"{indent}| {' | '.join(texts)}".rstrip()


def _quote(text: str) -> str:
    lines = BLANK_LINES.sub("\n\n", text).strip("\n").split("\n")
    return "\n".join(f"> {line}" if line else ">" for line in lines)


def _content(element: Element, flat: bool = False) -> str:
    """`flat` is for where only one line fits: blocks are then parted by NUL, for `_inline`."""
    return "".join(
        _decode(child) if isinstance(child, str) else _element(child, flat)
        for child in element.children
    )


def _inline(element: Element) -> str:
    parts = WHITE_SPACE.sub(" ", _content(element, flat=True)).split("\0")
    return "<br>".join(filter(None, (part.strip(" ") for part in parts)))


def _decode(text: str) -> str:
    return _ENTITY.sub(_character, text) if "&" in text else text


def _character(match: re.Match[str]) -> str:
    if not match[1] or not (match[1].startswith("#") or match[1] in html5):
        return match[0]
    character = html.unescape(match[0]).replace("\xad", "")
    if character in ("*", "_", "`", "[", "]", "#", "\\"):
        return f"\\{character}"
    return " " if character < " " and character else character


def _element(element: Element, flat: bool) -> str:
    name = element.name
    if name == "br":
        return "<br>"
    if name == "img":
        return f"![{element.attribute('alt')}]({link_target(element.attribute('src'))})"
    if (block := _block(element, flat)) is not None:
        return f"\0{block}\0" if flat else f"\n\n{block.strip()}\n\n"
    text = _content(element, flat)
    if not element.closed:
        return text
    if name in _EMPHASIS:
        return wrap(text, _EMPHASIS[name], _EMPHASIS[name])
    if name == "a" and (target := element.attribute("href")):
        return wrap(text, "[", f"]({link_target(target)})")
    if name == "sup" and text.isdecimal():
        # Without this, 10<sup>2</sup> would read as 102.
        return text.translate(SUPERSCRIPT)
    return wrap(text, "“", "”") if name == "q" else text


def _block(element: Element, flat: bool) -> str | None:
    name = element.name
    if name in _TITLES or (flat and name in _HEADINGS):
        text = _inline(element)
        return text if "**" in text or "# " in text else wrap(text, "**", "**")
    if name in _BLOCKS or (flat and name in ("table", "blockquote", "aside", "ul", "ol", "pre")):
        return _content(element, flat)
    if name in _HEADINGS:
        return f"{_HEADINGS[name]} {_inline(element)}"
    if name == "table":
        return table_to_markdown(element, _inline)
    if name in ("ul", "ol"):
        return _list(element)
    if name in ("blockquote", "aside"):
        return _quote(_content(element).strip())
    if name == "pre":
        return "```\n" + html.unescape(_raw_text(element)).strip("\n") + "\n```"
    return None


def _raw_text(element: Element) -> str:
    return "".join(c if isinstance(c, str) else _raw_text(c) for c in element.children)


def _list(element: Element) -> str:
    start = element.attribute("start")
    number = int(start[:6]) if start.isdecimal() else 1
    lines = []
    for child in element.children:
        item = child if isinstance(child, Element) else Element("", children=[child])
        own = Element("")
        nested = []
        for part in [item] if item.name in ("ul", "ol") else item.children:
            if isinstance(part, Element) and part.name in ("ul", "ol"):
                nested += [f"    {line}" for line in _list(part).split("\n")]
            else:
                own.children.append(part)
        if text := _inline(own):
            lines.append(f"{number}. {text}" if element.name == "ol" else f"- {text}")
            number += 1
        lines += nested
    return "\n".join(lines)
