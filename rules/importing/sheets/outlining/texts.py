"""Chunks as canonical Markdown, with their pictures brought in."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from rules.importing.collecting import PictureCollector
from rules.importing.drafts import Doubt, DraftPicture, Lines
from rules.importing.html import html_to_markdown
from rules.importing.sheets.lines.chunks import Chunk, Shape
from rules.text.structure.blocks import normalise

_REFERENCE = re.compile(r"\]\[([^\[\]]{1,100})\]")
_COLLECTED = re.compile(r"!\[\]\((.*)\)")
_LOST_PICTURE = re.compile(
    r"\[(?:image|img|picture|photo|diagram)\b[^\[\]]{0,200}\]", re.IGNORECASE
)
_LEFT_OUT = "A picture was here, and didn't come with the text. Add it, or remove this line."


def lines_of(chunks: Iterable[Chunk]) -> Lines:
    spans: list[tuple[int, int]] = []
    for first, last in sorted((chunk.first, chunk.last) for chunk in chunks):
        if spans and first <= spans[-1][1] + 1:
            spans[-1] = (spans[-1][0], max(last, spans[-1][1]))
        else:
            spans.append((first, last))
    return tuple(spans)


class Texts:
    def __init__(self, folder: Path | None) -> None:
        self.doubts: list[Doubt] = []
        self._collector = PictureCollector(folder)

    @property
    def pictures(self) -> tuple[DraftPicture, ...]:
        return self._collector.pictures

    def resolve_references(self, chunks: list[Chunk], definitions: list[Chunk]) -> list[Chunk]:
        """Turn `![alt][label]` into `![alt](target)`, bringing in embedded pictures in order."""
        targets = {}
        for chunk in definitions:
            label, _, target = chunk.text[1:].partition("]:")
            if target.strip().startswith("data:"):
                stored = _COLLECTED.fullmatch(self._collect(f"![]({target.strip()})", [chunk]))
                target = stored[1] if stored else ""
            if target:
                targets[label.lower()] = target.strip()

        def inline(match: re.Match[str]) -> str:
            return f"]({targets[match[1].lower()]})" if match[1].lower() in targets else match[0]

        if targets:
            chunks = [replace(chunk, text=_REFERENCE.sub(inline, chunk.text)) for chunk in chunks]
        # Each picture is tried here first, so that its doubt is on its own line.
        for chunk in chunks:
            if "![" in chunk.text or "<img" in chunk.text:
                self._collect(_source([chunk], marked=True), [chunk])
            elif _LOST_PICTURE.fullmatch(chunk.text):
                self.doubts.append(Doubt(_LEFT_OUT, lines_of([chunk])))
        return chunks

    def markdown(self, chunks: Sequence[Chunk], *, marked: bool) -> str:
        """Under explicit headings, lines join as in Markdown. Elsewhere each is a block."""
        runs: list[list[Chunk]] = [[]]
        for chunk in chunks:
            if chunk.shape is Shape.VERBATIM:
                runs += [[chunk], []]
            else:
                runs[-1].append(chunk)
        text = "\n\n".join(_source(run, marked) for run in runs if run)
        return normalise(self._collect(text, chunks))

    def _collect(self, markdown: str, chunks: Sequence[Chunk]) -> str:
        known = len(self._collector.problems)
        collected = self._collector.collect(markdown)
        problems = self._collector.problems[known:]
        self.doubts += [Doubt(problem, lines_of(chunks)) for problem in problems]
        return collected


def _source(run: list[Chunk], marked: bool) -> str:
    if run[0].shape is Shape.VERBATIM:
        return run[0].text
    margin = min((chunk.indent for chunk in run if not chunk.inline), default=0)
    pieces = []
    for above, chunk in zip([run[0], *run], run, strict=False):
        adjoins = not chunk.parted and (
            chunk.is_bullet or (marked and chunk.shape is above.shape is Shape.PROSE)
        )
        indent = 0 if chunk.inline or chunk.shape is not Shape.PROSE else chunk.indent - margin
        mark = f"{chunk.mark} " if chunk.shape is Shape.HEADING else chunk.mark
        pieces += ["\n" if adjoins else "\n\n", " " * indent, mark, chunk.text]
    return html_to_markdown("".join(pieces[1:]))
