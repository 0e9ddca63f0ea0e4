"""Lines of type as Markdown text, in which nothing printed is mistaken for markup."""

import re
from collections.abc import Iterable
from itertools import groupby

from rules.importing.formats.pdf.model import Run, Span, Style
from rules.importing.formats.pdf.words import Vocabulary

# Stands for a page's mark until the text around it has been escaped.
PAGE_TURN = "\x00"
_BREAK = "\n"
_MARKUP = re.compile(r"[\\*`]|(?<![^\W_])_|_(?![^\W_])|(?<=\])[(\[:]|(?<=\[)\^|~(?=~)|(?<=\{)[:#.]")
_HTML = re.compile(r"<(?=[A-Za-z/!?])|&(?=#?\w{1,32};)")
_BLOCK_OPENING = re.compile(r"^(?:[#>|]|[-+](?= |$)|[-=](?=[-=])|:(?=::)|!(?=!!))", re.MULTILINE)
_ENTITIES = {"<": "&lt;", "&": "&amp;"}


def join_lines(
    runs: list[Run], vocabulary: Vocabulary, breaks: Iterable[int] = (), turns: Iterable[int] = ()
) -> list[Span]:
    """`breaks` and `turns` index the lines that follow a hard break, and that start a page."""
    spans = list(runs[0].spans)
    breaks, turns = set(breaks), set(turns)
    for index, run in enumerate(runs[1:], 1):
        cut, between = vocabulary.seam(runs[index - 1].text, run.text)
        text, style = spans.pop()
        if index in breaks:
            cut, between = False, _BREAK
        spans.append(Span(text[: -1 if cut else None] + between, style))
        spans += _turned(run.spans, bool(between)) if index in turns else run.spans
    return spans


def _turned(spans: tuple[Span, ...], parted: bool) -> list[Span]:
    """A word that is broken over two pages stays whole, on the first."""
    if not parted:
        for index, (text, style) in enumerate(spans):
            if " " in text:
                turned = Span(text.replace(" ", f" {PAGE_TURN}", 1), style)
                return [*spans[:index], turned, *spans[index + 1 :]]
        return [*spans, Span(PAGE_TURN, spans[-1].style)]
    return [Span(PAGE_TURN + spans[0].text, spans[0].style), *spans[1:]]


def without_opening(spans: list[Span], length: int) -> list[Span]:
    kept = []
    for text, style in spans:
        kept.append(Span(text[length:], style))
        length = max(0, length - len(text))
    return kept


def plain(spans: list[Span]) -> str:
    return _escape(" ".join("".join(span.text for span in spans).split())).rstrip("¶ ")


def emphasised(spans: list[Span]) -> str:
    parts = []
    for mark, group in groupby((span for span in spans if span.text), lambda s: _mark(s.style)):
        text = "".join(span.text for span in group)
        parts.append(_BREAK.join(_wrap(_escape(line), mark) for line in text.split(_BREAK)))
    return "".join(parts).strip(" ")


def as_block(text: str) -> str:
    return _BLOCK_OPENING.sub(r"\\\g<0>", text).replace(_BREAK, "<br>\n")


def _mark(style: Style) -> str:
    return "*" * (2 * style.bold + style.italic)


def _wrap(text: str, mark: str) -> str:
    if not mark or not any(map(str.isalnum, text)):
        return text
    before, words, after = text.partition(text.strip(f" {PAGE_TURN}"))
    return f"{before}{mark}{words}{mark}{after}"


def _escape(text: str) -> str:
    return _HTML.sub(lambda match: _ENTITIES[match[0]], _MARKUP.sub(r"\\\g<0>", text))
