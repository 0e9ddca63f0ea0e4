"""The numbers that Word shows before paragraphs. A file holds only the recipe for them."""

import re
from dataclasses import dataclass, replace
from xml.etree.ElementTree import Element

from rules.importing.formats.word.xml import W, integer, value

_LEVELS = 9
_PLACEHOLDER = re.compile(r"%([1-9])")
_ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
_ROMAN |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}
_LONGEST_LABEL = 60


def format_number(number: int, kind: str) -> str:
    text = f"{number:02}" if kind == "decimalZero" else str(number)
    if kind.endswith("Letter") and 0 < number <= 130:
        text = chr(ord("a") + (number - 1) % 26) * ((number + 25) // 26)
    elif kind.endswith("Roman") and 0 < number < 4000:
        text = ""
        for letters, worth in _ROMAN.items():
            times, number = divmod(number, worth)
            text += letters * times
    return text.upper() if kind.startswith("upper") else text


@dataclass(frozen=True, slots=True)
class _Level:
    start: int = 1
    kind: str = "decimal"
    pattern: str = ""
    is_legal: bool = False


class Labels:
    """Lists that share a definition share their count, unless one says where it restarts."""

    def __init__(self, numbering: Element) -> None:
        definitions = {
            element.get(f"{W}abstractNumId", ""): element
            for element in numbering.iter(f"{W}abstractNum")
        }
        by_style = {value(element, "styleLink"): element for element in definitions.values()}
        levels = {element: _levels(element) for element in definitions.values()}
        self._lists: dict[str, tuple[Element, dict[int, _Level]]] = {}
        self._restarts: dict[str, set[int]] = {}
        self._counts: dict[Element, dict[int, int]] = {}
        for element in numbering.iter(f"{W}num"):
            definition = definitions.get(value(element, "abstractNumId"))
            if definition is not None and (style := value(definition, "numStyleLink")):
                definition = by_style.get(style)
            if definition is not None:
                self._add(element, definition, levels[definition] | _levels(element))

    def next(self, list_id: str, depth: int) -> str:
        if list_id not in self._lists or depth not in self._lists[list_id][1]:
            return ""
        definition, levels = self._lists[list_id]
        level, counts = levels[depth], self._counts.setdefault(definition, {})
        if depth in self._restarts[list_id]:
            self._restarts[list_id].remove(depth)
            counts.pop(depth, None)
        counts[depth] = counts.get(depth, level.start - 1) + 1
        for deeper in range(depth + 1, _LEVELS):
            counts.pop(deeper, None)
        if level.kind == "bullet":
            return "•" if level.pattern.strip() else ""

        def number(placeholder: re.Match[str]) -> str:
            at = int(placeholder[1]) - 1
            own = levels.get(at, _Level())
            count = counts.setdefault(at, own.start)
            kind = "decimal" if level.is_legal else own.kind
            return "" if kind == "none" else format_number(count, kind)

        return _PLACEHOLDER.sub(number, level.pattern).strip()

    def _add(self, element: Element, definition: Element, levels: dict[int, _Level]) -> None:
        list_id = element.get(f"{W}numId", "")
        self._lists[list_id], self._restarts[list_id] = (definition, levels), set()
        for override in element.iter(f"{W}lvlOverride"):
            depth = integer(override.get(f"{W}ilvl", ""))
            if depth in levels and (start := value(override, "startOverride")):
                levels[depth] = replace(levels[depth], start=integer(start))
                self._restarts[list_id].add(depth)


def _levels(parent: Element) -> dict[int, _Level]:
    return {
        integer(level.get(f"{W}ilvl", "")) % _LEVELS: _Level(
            integer(value(level, "start") or "1"),
            value(level, "numFmt"),
            value(level, "lvlText")[:_LONGEST_LABEL],
            level.find(f"{W}isLgl") is not None,
        )
        for level in parent.iter(f"{W}lvl")
    }
