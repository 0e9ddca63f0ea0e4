"""What one cell of a margin table can say: a range of margins, points, or both players' points."""

import re
from dataclasses import dataclass

_WHOLE = r"(?:\d{1,3}(?:,\d{3}){1,2}(?!\d)|\d{1,9})"
_POINTS = r"(?:\d{1,9} ?½|½|\d{1,9}(?:\.\d{1,9}|,\d{1,2})?|(?<![\w.])\.\d{1,9})"
_TO = r" ?(?:-{1,2}|~|\.{2,3}|…|to|through|and) ?"
_UNIT = r"(?: ?(?:points?|pts?|vps?)\b\.?)?"
_AND_UP = r"(?: ?\+| ?(?:or|and|&) (?:more|up|above|over|higher|greater|better)| plus\b| ?- ?∞)"
_AND_DOWN = r" (?:or|and|&) (?:less|fewer|under|below|lower)"
_ABOVE = r"(?:>|over|above|more than|greater than) ?"
_AT_LEAST = r"(?:>=|≥|at least) ?"
_BELOW = r"(?:<|under|below|less than|fewer than) ?"
_AT_MOST = r"(?:<=|≤|up to|at most) ?"

# Words may stand around the figures ("Major win, 15-29 VP"), but no other figure may.
_RANGE = re.compile(
    rf"\D*?(?:(?P<low>{_WHOLE}){_UNIT}{_TO}(?P<high>{_WHOLE})"
    rf"|{_AT_LEAST}(?P<least>{_WHOLE})|(?P<up>{_WHOLE}){_UNIT}{_AND_UP}"
    rf"|{_AT_MOST}(?P<most>{_WHOLE})|(?P<down>{_WHOLE}){_UNIT}{_AND_DOWN}"
    rf"|{_ABOVE}(?P<above>{_WHOLE})|{_BELOW}(?P<below>{_WHOLE})"
    rf"|(?P<bare>{_WHOLE}))\D*"
)
_DRAW = re.compile(r"(?:an? )?(?:draw|drawn|tie|tied|level|equal)\b\D*")
_ONE = re.compile(rf"[^\d½-]*?(?P<points>-?{_POINTS})[^\d½]*")
_TWO = re.compile(rf"[^\d½-]*?(-?{_POINTS})(?![\d½]|[.,]\d)[^\d½]+?(-?{_POINTS})[^\d½]*")
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-") | dict.fromkeys("*_`\\"))

# The figures of a line whose cells are parted by no more than a space.
FIGURES = re.compile(
    rf"(?:{_AT_LEAST}|{_AT_MOST}|{_ABOVE}|{_BELOW})?(?:{_WHOLE}(?![.,]?\d|½)|{_POINTS})"
    rf"(?:(?: ?(?:-|/|to) ?|:){_POINTS}(?:,?\d)*|{_UNIT}(?:{_AND_UP}|{_AND_DOWN}))?"
    r"|^(?:draw|tie)\b(?=\D*\d+\D+\d+\D*$)"
)


@dataclass(frozen=True, slots=True)
class Span:
    """An end that the cell leaves unsaid is `None`. A bare number is taken as a start."""

    start: int | None
    end: int | None
    is_bare: bool = False
    is_draw: bool = False


def tidied(text: str) -> str:
    return text.translate(_DASHES).replace("\N{NO-BREAK SPACE}", " ").casefold().strip()


def read_span(cell: str) -> Span | None:
    if _DRAW.fullmatch(cell):
        return Span(0, 0, is_draw=True)
    if (found := _RANGE.fullmatch(cell)) is None:
        return None
    said = {name: int(text.replace(",", "")) for name, text in found.groupdict().items() if text}
    [(name, number), *_] = said.items()
    match name:
        case "low":
            return Span(min(said.values()), max(said.values()))
        case "least" | "up" | "above":
            return Span(number + (name == "above"), None)
        case "most" | "down" | "below":
            return Span(None, number - (name == "below"))
    return Span(number, None, is_bare=True)


def read_number(text: str) -> int | float | None:
    """Points with no words around them."""
    return _number(text) if re.fullmatch(rf"[-+]?{_POINTS}", text) else None


def read_points(cell: str) -> int | float | None:
    found = _ONE.fullmatch(cell)
    return _number(found["points"]) if found else None


def read_pair(cell: str) -> tuple[int | float, int | float] | None:
    """Both players' points in one cell, as 6/5 or 11-9."""
    found = _TWO.fullmatch(re.sub(r"(?<=[\d½]) ?- ?(?=[\d½])", "/", cell))
    return (_number(found[1]), _number(found[2])) if found else None


def _number(text: str) -> int | float:
    number = float(text.replace(" ", "").replace("½", ".5").replace(",", "."))
    return int(number) if number.is_integer() else number
