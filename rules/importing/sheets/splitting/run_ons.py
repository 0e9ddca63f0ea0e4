"""Items that were run together on one line, parted again."""

import re
from collections.abc import Iterator
from dataclasses import replace

from rules.importing.sheets.citations.locators import PAGE
from rules.importing.sheets.citations.names import is_title_case
from rules.importing.sheets.instructions.openings import read_opening
from rules.importing.sheets.lines.chunks import Chunk, Shape
from rules.importing.sheets.lines.wraps import INSTRUCTS
from rules.importing.sheets.splitting.items import is_located_item

_STOP = re.compile(r"(?<!\bp)(?<!\bpp)(?<!\bpg)(?<!\b[QA])[.!?][)”\"’*_]{0,3} +", re.I)
_MAY_CITE = re.compile(
    r"[^.!?:]{0,70}?(?:\b(?i:p(?:ages?|gs?|p)?\.? ?)[0-9]|\b[0-9]+\.[0-9]|\b(?i:rule) [0-9])"
)
_MARKER = re.compile(r"[*_]{0,2}(?:Q[0-9]{0,3}|Question|Designer['’]s [Nn]ote)[*_]{0,2}:")
_BEFORE_QUESTION = re.compile(
    rf"([^:?]{{1,100}}?)(?::| [-–—])[*_]{{0,2}} (?={_MARKER.pattern})(?![*_]*D)"
)
_HEADING_RUN_IN = re.compile(
    r"(\b(?:Pages?|PAGES?) [0-9][^.:‘“\"]{0,120}?[^\W_]) "
    rf"(?=(?!Th|In |Under){INSTRUCTS.pattern})"
)
_WINDOW = 300


def part_run_ons(chunks: list[Chunk]) -> list[Chunk]:
    return [piece for chunk in chunks for piece in _pieces(chunk)]


def _pieces(chunk: Chunk) -> Iterator[Chunk]:
    if chunk.shape is Shape.PROSE:
        chunk = replace(chunk, text=_HEADING_RUN_IN.sub(r"\1: ", chunk.text))
    text, start, piece = chunk.text, 0, chunk
    cited = _BEFORE_QUESTION.match(text) if chunk.shape is Shape.PROSE else None
    if cited and read_opening(cited[1]).lead.located:
        yield replace(chunk, text=cited[1])
        start, piece = cited.end(), replace(chunk, mark="")
    for stop in _STOP.finditer(text if chunk.shape is Shape.PROSE else "", start):
        before = text[start : stop.end()] if stop.end() - start < 60 else ""
        if _starts_item(text[stop.end() : stop.end() + _WINDOW]) and not _only_cites(before):
            yield replace(piece, text=text[start : stop.end()].rstrip())
            start, piece = stop.end(), replace(chunk, mark="", parted=True)
    yield replace(piece, text=text[start:]) if start else chunk


def _starts_item(text: str) -> bool:
    if _MARKER.match(text):
        return True
    if not _MAY_CITE.match(text):
        return False
    opening = read_opening(text)
    if opening.clause:
        return opening.lead.located
    stated = opening.mark not in ("", ",", ".") or (opening.lead.tag and text[0] != "(")
    heads = bool(PAGE.match(text) and opening.lead.names and text[-1].isalnum())
    return bool((stated and opening.rest) or (heads and not opening.rest)) and is_located_item(
        opening
    )


def _only_cites(text: str) -> bool:
    """A name and a full stop may be how a citation begins: "Tolls. Page 4: …"."""
    opening = read_opening(text)
    names = opening.lead.names
    return bool(text) and not (opening.clause or opening.rest) and all(map(is_title_case, names))
