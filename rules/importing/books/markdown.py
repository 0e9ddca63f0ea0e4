"""A Markdown file in any common dialect, reduced to the plain one that the outline reads."""

import re
import textwrap
from pathlib import Path

from rules.importing.books.definitions import inline_references, take_footnotes
from rules.importing.books.document import Document
from rules.importing.books.marks import anchor_mark, page_mark
from rules.importing.code import ProsePattern, outside_fences
from rules.importing.formats import Converted
from rules.importing.front_matter import split_front_matter
from rules.importing.html import html_to_markdown
from rules.importing.html.tree import COMMENT

_PAGE = re.compile(r"<!--\s*+(?:page|p\.?)[\s:]*+([0-9]{1,5})\s*+-->", re.IGNORECASE)
_UNSEEN = ProsePattern(
    rf"{COMMENT}|<(?P<name>script|style)\b(?>[^<]++|<(?!/?(?P=name)\b))*+</(?P=name)\s*+>",
    re.IGNORECASE,
)
_TAG_WITH_ID = ProsePattern(
    r"""<(?P<name>\w++)[^<>]*?\s(?:id|name)=["']?(?P<id>[^\s"'<>&]++)(?:[^<>]*+>)?"""
)
_AUTOLINK = ProsePattern(r"(?<!\]\()<(?P<address>https?://[^\s<>()\[\]]++)>")

# Kramdown's `{: .note}` and Pandoc's `{#id .class}`, but not a game's `{2}` or `{T}`.
_ATTRIBUTES = ProsePattern(r"\{(?::[^{}\n]*+|[#.][^\W\d][^{}\n]*+|#[\w.:-]++(?=\}[ #]*+$))\}", re.M)
_ATTRIBUTE_LINE = re.compile(r"^[ \t]*+\{:[^{}#\n]*+\}[ \t]*+\n", re.MULTILINE)
_ID = re.compile(r"#([^\s}]+)")
_GENERATED_CONTENTS = re.compile(
    r"<details[^<>]*+>\s*+<summary[^<>]*+>[^<>]*+</summary>[^<>]{0,200}?\{:toc\}\s*+</details>"
    r"|^(?:[-*]|1\.) .*+\n[ \t]*+\{:toc\}|^\[TOC\]$",
    re.MULTILINE,
)
_DIV_LINE = r"^:::++[ \t]*+(?:\{[^{}\n]*+\}|[\w-]++)?(?P<title>.*+)"
_DIV_BOX = re.compile(rf"{_DIV_LINE}(?<!:)\n(?P<body>(?>(?!:::|#).*+\n)++):::++[ \t]*+$", re.M)
_DIV_FENCE = re.compile(_DIV_LINE, re.MULTILINE)
_ADMONITION = re.compile(
    r"^!!! (?P<kind>\w++)(?P<title>.*+)\n(?P<body>(?>(?: {4}|\t).*+\n|\n)*+)", re.MULTILINE
)
_ALERT = re.compile(r"^> ?\[!(\w++)\]", re.MULTILINE)


def read_markdown(path: Path, source: Converted) -> Document:
    fields, text = split_front_matter(source.markdown)
    if source.title:
        fields.setdefault("title", source.title)
    text, problems = _drop_unseen(text + "\n", path.name)
    text = outside_fences(text, _simplify_blocks)
    text = _ATTRIBUTES.sub(_keep_id, text)
    text = _TAG_WITH_ID.sub(_mark_tag, text)
    text = inline_references(text, path.name)
    text = _AUTOLINK.sub(lambda link: f"[{link['address']}]({link['address']})", text)
    text, footnotes = take_footnotes(html_to_markdown(text))
    problems = (*(doubt.message for doubt in source.doubts), *problems)
    return Document(path, text, fields, footnotes, problems, source.pictures)


def _drop_unseen(text: str, name: str) -> tuple[str, tuple[str, ...]]:
    """Turn page comments into marks, and remove scripts, styles and other comments."""
    dropped: dict[str, int] = {}

    def replace(match: re.Match[str]) -> str:
        if page := _PAGE.fullmatch(match[0]):
            return page_mark(int(page[1]))
        kind = (match["name"] or "comment").lower()
        dropped[kind] = dropped.get(kind, 0) + 1
        return ""

    text = _UNSEEN.sub(replace, text)
    counts = ", ".join(f"{n} {kind}{'s' if n > 1 else ''}" for kind, n in dropped.items())
    problem = f"Left out of “{name}”, as HTML that readers wouldn't see: {counts}."
    return text, (problem,) if dropped else ()


def _simplify_blocks(text: str) -> str:
    text = _ATTRIBUTE_LINE.sub("", _GENERATED_CONTENTS.sub("", text))
    text = _DIV_BOX.sub(lambda div: _box(div["title"], div["body"]), text)
    text = _DIV_FENCE.sub(lambda fence: f"\n{fence['title'].strip(' :')}\n", text)
    text = _ADMONITION.sub(lambda box: _box(box["title"] or box["kind"].title(), box["body"]), text)
    return _ALERT.sub(lambda alert: f"> **{alert[1].title()}**", text)


def _box(title: str, body: str) -> str:
    title = title.strip(' "[]')
    lines = [f"**{title}**", ""] if title else []
    lines += textwrap.dedent(body).strip("\n").split("\n")
    return "\n" + "".join(f"> {line}\n" for line in lines) + "\n"


def _keep_id(attributes: re.Match[str]) -> str:
    return "".join(map(anchor_mark, _ID.findall(attributes[0])))


def _mark_tag(tag: re.Match[str]) -> str:
    if not tag[0].endswith(">"):
        return tag[0]
    # Anything directly inside a list would become an item.
    mark = anchor_mark(tag["id"])
    return mark + tag[0] if tag["name"] in ("ul", "ol") else tag[0] + mark
