"""Naming a line by what it says, and finding it again in the post's next version."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from rapidfuzz import fuzz
from rapidfuzz.distance import Indel

from rules.importing.corrections.values import (
    Correction,
    Mark,
    NameBook,
    Settle,
    fingerprint,
)
from rules.importing.drafts import Lines

_ALIKE = 60
_NEARBY = 30
_COMPARED = 400
_SAME_NAME = 85
_LABEL = re.compile(r"[^:]{1,120}:")
_LONGEST_MARKER = len("rationale:")
_NOT_A_NAME = re.compile(r"\([^()]*\)|[\W_]")


def numbers_in(lines: Lines) -> list[int]:
    return sorted({number for first, last in lines for number in range(first, last + 1)})


def as_lines(numbers: Iterable[int]) -> Lines:
    runs: list[tuple[int, int]] = []
    for number in sorted(set(numbers)):
        first = runs.pop()[0] if runs and runs[-1][1] == number - 1 else number
        runs.append((first, number))
    return tuple(runs)


def holds(lines: Lines, number: int) -> bool:
    return any(first <= number <= last for first, last in lines)


class Source:
    """A post's lines, counted from 1. An anchor is a line's words, and which repeat of them."""

    def __init__(self, text: str) -> None:
        self._lines = re.split(r"\r\n?|\n", text)
        self.keys = {
            number: " ".join(line.casefold().split())
            for number, line in enumerate(self._lines, 1)
            if line.strip()
        }
        seen = Counter[str]()
        self._anchors = {}
        for number, key in self.keys.items():
            seen[key] += 1
            self._anchors[number] = f"{fingerprint(key)}-{seen[key]}"
        self._numbers = {anchor: number for number, anchor in self._anchors.items()}

    def line(self, number: int) -> str:
        return self._lines[number - 1]

    def written(self, lines: Lines) -> list[int]:
        """The numbers of those that aren't blank."""
        return [number for number in numbers_in(lines) if number in self.keys]

    def excerpt(self, numbers: Iterable[int]) -> str:
        """From the first of these lines to the last, with any others between them left blank."""
        wanted = set(numbers)
        span = range(min(wanted), max(wanted) + 1) if wanted else ()
        return "\n".join(self.line(number) if number in wanted else "" for number in span)

    def anchor(self, number: int) -> str:
        return self._anchors.get(number, "")

    def first_anchor(self, lines: Lines) -> str:
        return next(map(self.anchor, self.written(lines)), "")

    def number(self, anchor: str) -> int:
        """Zero for a line that isn't here."""
        return self._numbers.get(anchor, 0)


def carry(corrections: Iterable[Correction], old: Source, new: Source) -> tuple[Correction, ...]:
    """Corrections of one version, for the next. Those whose lines are gone are left behind."""
    moved = {old.anchor(was): new.anchor(now) for was, now in _successors(old, new).items()}
    return tuple(filter(None, (_carried(each, moved) for each in corrections)))


def _carried(correction: Correction, moved: dict[str, str]) -> Correction | None:
    if isinstance(correction, NameBook | Settle) or not correction.line:
        return correction
    if isinstance(correction, Mark):
        lines = tuple(moved[line] for line in correction.lines if line in moved)
        line = moved.get(correction.line, "")
        return replace(correction, line=line, lines=lines) if lines else None
    return replace(correction, line=moved[correction.line]) if correction.line in moved else None


def _successors(old: Source, new: Source) -> dict[int, int]:
    """Each line's next number: it stayed in order, moved as it was, or was reworded in place."""
    olds, news = list(old.keys), list(new.keys)
    found: dict[int, int] = {}
    for block in Indel.opcodes(list(old.keys.values()), list(new.keys.values())):
        if block.tag == "equal":
            was, now = olds[block.src_start : block.src_end], news[block.dest_start :]
            found.update(zip(was, now, strict=False))
    in_order, taken = dict(found), set(found.values())
    free = {new.keys[number]: number for number in reversed(news) if number not in taken}
    for number in olds:
        if number not in found and old.keys[number] in free:
            found[number] = free.pop(old.keys[number])
    taken = set(found.values())
    for number, nearby in _gaps(olds, news, in_order):
        if number not in found:
            scores = {n: _likeness(old.keys[number], new.keys[n]) for n in nearby if n not in taken}
            if scores and scores[best := max(scores, key=scores.__getitem__)] >= _ALIKE:
                found[number] = best
                taken.add(best)
    return found


def _gaps(
    olds: list[int], news: list[int], in_order: dict[int, int]
) -> Iterator[tuple[int, list[int]]]:
    """Each old line that didn't stay in order, with the new lines about where it would be."""
    places, place = {number: index for index, number in enumerate(news)}, -1
    for number in olds:
        place = places[in_order[number]] if number in in_order else place + 1
        if number not in in_order:
            yield number, news[max(place - _NEARBY, 0) : place + _NEARBY]


def _likeness(old: str, new: str) -> float:
    """Lines that open with a label are one item if their labels agree, whatever follows."""
    score = fuzz.ratio(old[:_COMPARED], new[:_COMPARED])
    was, now = _LABEL.match(old), _LABEL.match(new)
    if not (was and now):
        return score
    if was[0] == now[0] and len(was[0]) > _LONGEST_MARKER:
        return max(score, _ALIKE)
    names = [_NOT_A_NAME.sub("", label[0]) for label in (was, now)]
    return score if fuzz.ratio(*names) >= _SAME_NAME else 0
