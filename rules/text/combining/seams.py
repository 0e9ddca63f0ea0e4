"""Mending the text where edits meet it, without losing track of who wrote what."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import pairwise

from rapidfuzz.distance import Levenshtein

from rules.text.binding.swaps import FIRST_LETTER
from rules.text.combining.order import Run
from rules.text.placement import Case, Edit
from rules.text.structure.blocks import BREAK, CJK, BlockKind, normalise, split_blocks
from rules.text.structure.outline import ITEM_MARK

# Write this text in place of the characters between two offsets.
Patch = tuple[int, int, str]
# Each edit that is still to be seen, with the offsets of what it wrote.
Seams = list[tuple[int, int, Edit]]

_SEPARATORS = re.compile(rf"(?>[ \n]|{BREAK})*+")
_NEEDS_A_SPACE = re.compile(rf"(?![{CJK}])[^\W_]{{2}}|[.,;:!?)][^\W_]")


def mend(runs: list[Run], edits: Mapping[str, Edit]) -> list[Run]:
    """Runs that join up to canonical Markdown."""
    steps: tuple[Callable[[str, Seams], Iterable[Patch]], ...]
    steps = (_drop_bare_marks, _close_gaps, _set_capitals, _renumber, _make_canonical)
    text, seams = _survey(runs, edits)
    for step in steps:
        if patches := sorted(set(step(text, seams))):
            runs = _patched(runs, patches)
            text, seams = _survey(runs, edits)
    return runs


def _survey(runs: list[Run], edits: Mapping[str, Edit]) -> tuple[str, Seams]:
    seams = []
    start = 0
    for run in runs:
        if run.writer:
            seams.append((start, start + len(run.text), edits[run.writer]))
        start += len(run.text)
    return "".join(run.text for run in runs), seams


def _drop_bare_marks(text: str, seams: Seams) -> Iterator[Patch]:
    """A bullet goes with the last of its words."""
    for start, _, edit in seams:
        if not edit.text:
            line = text.rfind("\n", 0, start) + 1
            end = text.find("\n", start) % (len(text) + 1)
            if (mark := ITEM_MARK.match(text, line, end)) and not text[mark.end() : end].strip():
                yield line, end, ""


def _close_gaps(text: str, seams: Seams) -> Iterator[Patch]:
    """Of the separators on either side of a deletion, only the strongest stays."""
    cuts = deque(start for start, _, edit in seams if not edit.text)
    while cuts:
        start = _separators_before(text, cuts[0])
        end = separators.end() if (separators := _SEPARATORS.match(text, start)) else start
        edges = [start, cuts.popleft()]
        while cuts and cuts[0] <= end:
            edges.append(cuts.popleft())
        pieces = list(pairwise([*edges, end]))
        kept = max(reversed(pieces), key=lambda piece: _strength(text[slice(*piece)]))
        if not _is_needed(text, pieces):
            kept = (end, end)
        yield from ((*piece, "") for piece in pieces if piece != kept and piece[0] < piece[1])


def _separators_before(text: str, offset: int) -> int:
    while text.endswith((" ", "\n", BREAK), 0, offset):
        offset -= len(BREAK) if text[offset - 1] == ">" else 1
    return offset


def _strength(separator: str) -> tuple[bool, ...]:
    is_break = BREAK in separator
    return "\n\n" in separator, "\n" in separator and not is_break, is_break, bool(separator)


def _is_needed(text: str, pieces: list[tuple[int, int]]) -> bool:
    start, end = pieces[0][0], pieces[-1][1]
    if not start or end == len(text):
        return False
    if text[start:end].strip(" ") or (pieces[0][1] > start and pieces[-1][0] < end):
        return True
    # The deleted words touched a bracket, a stop or a mark, and so should their neighbour.
    return bool(_NEEDS_A_SPACE.fullmatch(text[start - 1] + text[end]))


def _set_capitals(text: str, seams: Seams) -> Iterator[Patch]:
    cases: dict[int, Case] = {}
    for _, end, edit in seams:
        if edit.mending.next_case and (first := FIRST_LETTER.match(text, end)):
            # The first edit before a letter knows whether that letter still opens a sentence.
            cases.setdefault(first.start(1), edit.mending.next_case)
    for offset, case in cases.items():
        letter = text[offset]
        yield offset, offset + 1, letter.upper() if case is Case.UPPER else letter.lower()


def _renumber(text: str, seams: Seams) -> Iterator[Patch]:
    counted = [seam for seam in seams if seam[2].mending.counts_from is not None]
    for block in split_blocks(text) if counted else ():
        touching = (
            edit for start, end, edit in counted if block.start <= end and start <= block.end
        )
        if block.kind is BlockKind.LIST and (edit := next(touching, None)):
            yield from _count_items(text, block.start, block.end, edit.mending.counts_from or 0)


def _count_items(text: str, start: int, end: int, first: int) -> Iterator[Patch]:
    numbers = {0: first - 1}
    for mark in ITEM_MARK.finditer(text, start, end):
        depth = len(mark["indent"])
        numbers = {outer: number for outer, number in numbers.items() if outer <= depth}
        if mark["number"]:
            numbers[depth] = numbers.get(depth, 0) + 1
            if mark["number"] != str(numbers[depth]):
                yield *mark.span("number"), str(numbers[depth])


def _make_canonical(text: str, _: Seams) -> Iterator[Patch]:
    canonical = normalise(text)
    if canonical != text:
        for step in Levenshtein.opcodes(text, canonical, score_hint=8):
            if step.tag != "equal":
                yield step.src_start, step.src_end, canonical[step.dest_start : step.dest_end]


def _patched(runs: list[Run], patches: list[Patch]) -> list[Run]:
    """What a patch writes is credited to the run in which it starts."""
    waiting = deque(patches)
    total = sum(len(run.text) for run in runs)
    mended = []
    start = done = 0
    for run in runs:
        end = start + len(run.text)
        pieces = []
        while run.text and waiting and (waiting[0][0] < end or end == total):
            first, last, new = waiting.popleft()
            pieces.append(run.piece(max(done - start, 0), first - start))
            pieces.append(Run(run.writer, run.offset + min(first, end - 1) - start, new))
            done = max(done, last)
        pieces.append(run.piece(max(done - start, 0)))
        mended += [piece for piece in pieces if piece.text] if run.text else [run]
        start = end
    return mended
