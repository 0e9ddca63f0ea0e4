"""New wording whose end its author marked: by quotes, indentation, italics or a box."""

import re
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from itertools import islice, takewhile

from rules.importing.sheets.citations.locators import PAGE
from rules.importing.sheets.citations.scanner import closing_quote, opens_quote
from rules.importing.sheets.instructions.sequels import as_replacement
from rules.importing.sheets.lines.chunks import Chunk, Shape
from rules.importing.sheets.lines.signs import emphasis_of, without_emphasis

_MOST_CHUNKS = 60
_AFTER_WORDING = re.compile(r"[*_]*(?:[.,;]?$|[.;]\s|\s\(|\s(?:with|to)\s?[:“\"‘]|\sand the\s)")
_NEXT_ITEM = re.compile(
    r"(?:Change to|Replace with|Should read)\b"
    r"|(?:Change|Replace|Add) th.{0,40}\b(?:sentence|paragraph|bullet|rule|following)"
)
_HIGHLIGHT = re.compile(r"(?<=\S )\*\*([^*]+)\*\*|<u>([^<]+)</u>")
_BOX_MARK = re.compile(r"^ *> ?", re.MULTILINE)


def take_quotation(queue: deque[Chunk]) -> list[Chunk] | None:
    """Take the quoted wording at the front of the queue, and put back what follows its close."""
    opening = without_emphasis(queue[0].text)
    if queue[0].shape is not Shape.PROSE or not opens_quote(opening):
        return None
    chunks = [replace(queue[0], text=opening)]
    close = closing_quote(opening, 0)
    if close is None or not _ends_wording(opening, close):
        chunks += takewhile(_may_be_quoted, islice(queue, 1, _MOST_CHUNKS))
        close = closing_quote("\n".join(chunk.text for chunk in chunks), 0)
    if close is None:
        return None
    count = 0
    while close >= len(chunks[count].text):
        close -= len(chunks[count].text) + 1
        count += 1
    last = chunks[count]
    inside, after = last.text[:close], last.text[close + 1 :]
    if not _ends_wording(last.text, close):
        return None
    for _ in range(count + 1):
        queue.popleft()
    if rest := after.lstrip("*_.,; "):
        queue.appendleft(last.remainder(as_replacement(rest)))
    quoted = [*chunks[:count], replace(last, text=inside)]
    return [_unquoted(chunk, opening[0], opens=not at) for at, chunk in enumerate(quoted)]


def _ends_wording(text: str, close: int) -> bool:
    return bool(_AFTER_WORDING.match(text, close + 1)) or text.endswith((".", "!", "?"), 0, close)


def is_quoted(chunk: Chunk) -> bool:
    """Whether a paragraph is whole sentences in quotation marks, and nothing else."""
    text = chunk.text
    if chunk.shape is not Shape.PROSE or chunk.mark or not opens_quote(text):
        return False
    return closing_quote(text, 0) == len(text) - 1 and text[-2] in ".!"


def _may_be_quoted(chunk: Chunk) -> bool:
    ends = chunk.shape in (Shape.HEADING, Shape.VERBATIM)
    instructs = chunk.text.endswith(":") and _NEXT_ITEM.match(chunk.text)
    return not (ends or instructs) and not PAGE.match(chunk.text.lstrip("*_"))


def _unquoted(chunk: Chunk, mark: str, *, opens: bool) -> Chunk:
    text = chunk.text
    close = closing_quote(text, 0)
    # The mark in “ships’” or “6"” closes nothing.
    unclosed = close is None or text[close - 1] in "s0123456789"
    if opens or (text.startswith(mark) and unclosed):
        text = text[1:]
    # Inside quoted wording, bold shows what changed.
    return replace(chunk, text=_HIGHLIGHT.sub(lambda match: match[1] or match[2], text).strip())


def take_set_off(queue: deque[Chunk], instruction: Chunk) -> list[Chunk] | None:
    """Take the wording at the front of the queue if it is boxed, indented or in italics."""
    first = queue[0]
    if first.shape is Shape.BOX:
        return [replace(queue.popleft(), text=_BOX_MARK.sub("", first.text))]
    if emphasis_of(first) == 1:
        italic = _take_while(queue, lambda chunk: emphasis_of(chunk) == 1)
        return [replace(chunk, text=without_emphasis(chunk.text)) for chunk in italic]
    if first.inline or first.indent < instruction.indent + 2:
        return None
    indented = _take_while(queue, lambda chunk: chunk.indent >= instruction.indent + 2)
    if not instruction.is_bullet or sum(chunk.indent == first.indent for chunk in indented) > 1:
        return indented
    child = deque([replace(first, mark=""), *indented[1:]])
    return (take_quotation(child) or []) + list(child)


def _take_while(queue: deque[Chunk], belongs: Callable[[Chunk], bool]) -> list[Chunk]:
    taken = []
    while queue and belongs(queue[0]):
        taken.append(queue.popleft())
    return taken
