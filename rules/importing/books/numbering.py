"""Rule numbers, and how to tell them from measurements, dice and ordinary lists."""

import re
from dataclasses import dataclass

Parts = tuple[str, ...]

_DOTTED = r"(?:[A-Z]?[0-9]{1,3}|[A-Z](?=\.[0-9]))(?:\.(?:[0-9]{1,3}|[A-Za-z](?![^\W\d]))){1,8}"
_NUMBER = (
    rf"(?P<dotted>{_DOTTED}(?:[a-z]{{1,2}}[0-9]{{0,2}})?)"
    r"|(?P<lettered>[A-Z]?[0-9]{1,3}(?:[a-z][0-9]{1,2}){0,4}[a-z]?\+{0,9})"
)
_OPENING = re.compile(
    r"[ \t]*+(?:[-*+•][ \t]++)?(?P<open>\*{1,3}|_{1,3})?(?P<label>§ ?)?(?P<bracket>\[)?"
    rf"(?P<number>{_NUMBER})(?(bracket)\])(?P<stop>\\?[.):])?"
    r"(?:(?P<close>(?P=open))(?P<late_stop>[.):])?)?(?:\s++(?:[-–—]\s++)?|$)"
)
_NAME = re.compile(
    r"(?P<mark>[*_]{1,3}+)(?P<name>[^*_\s][^*_]{0,79}+)(?P<end>[*_]{1,3}+)"
    r"(?P<stop>[.:]|\s[-–—](?=\s)|—)?\s*+"
)
_PART = re.compile(r"[0-9]+|[A-Za-z]+|\+")
_DICE = re.compile(r"[0-9]*[dDW](?:[23468]|10|12|20|66|100)\+*")
_QUANTITY = re.compile(r"[0-9]+\.(?:[0-9]{3}|[0-9]+(?:[xkm]|[a-z]{2}))")
_UNIT = re.compile(
    r"(?:inch(?:es)?|[ck]?m|mm|ft|feet|met(?:er|re)s|miles|lbs?|kg|[gsc]p|xp|pts|points"
    r"|seconds|minutes|hours|days|times|[×%])(?!\w)",
    re.IGNORECASE,
)
_FIRST = frozenset({"0", "1", "a", "A", "+"})


@dataclass(frozen=True, slots=True)
class Numbered:
    """A line that opens with something like a rule number. `rest` is what follows it."""

    number: str
    parts: Parts
    rest: str
    dotted: bool
    marked: bool  # By a stop, a bracket or emphasis.

    @property
    def whole(self) -> bool:
        """A whole number, as ordinary lists have."""
        return self.number.isdecimal()

    @property
    def measures(self) -> bool:
        decimal = self.dotted and len(self.parts) <= 2 and not self.marked
        return decimal and bool(_UNIT.match(self.rest))

    @property
    def convincing(self) -> bool:
        """Whether this is a rule number by its looks alone, with no others around it."""
        if self.whole or self.measures or _DICE.fullmatch(self.number):
            return False
        if not self.dotted or _QUANTITY.fullmatch(self.number):
            return self.marked
        return self.marked or not self.rest[:1].islower()


def read_number(line: str) -> Numbered | None:
    match = _OPENING.match(line)
    if not match:
        return None
    rest = line[match.end() :]
    if rest.startswith("|"):
        return None
    if match["open"] and not match["close"]:
        rest = match["open"] + rest
    marked = any(match[name] for name in ("stop", "late_stop", "close", "bracket", "label"))
    number = match["number"]
    parts = [part.lstrip("0") or "0" for part in _PART.findall(number)]
    # Section 6.0 holds 6.1 and 6.2.
    while len(parts) > 1 and parts[-1] == "0":
        parts.pop()
    return Numbered(number, tuple(parts), rest, bool(match["dotted"]), marked)


def split_name(text: str) -> tuple[str, str]:
    """Part an opening bold or italic name from the text. A sentence's subject isn't a name."""
    match = _NAME.match(text)
    if not match or match["end"] != match["mark"][::-1]:
        return "", text
    name, rest = match["name"].strip(), text[match.end() :]
    punctuated = match["stop"] or name.endswith((".", ":"))
    if rest and not punctuated and not rest[0].isupper():
        return "", text
    if not rest and name.endswith(".") and name.count(" ") > 3:
        return "", text
    return name.rstrip(".:"), rest


def is_inside(parts: Parts, outer: Parts) -> bool:
    return 0 < len(outer) < len(parts) and parts[: len(outer)] == outer


def is_case_of(parts: Parts, outer: Parts) -> bool:
    """Wargames number the cases of 6.3 as 6.31 to 6.39. Elsewhere 6.4 has closed it by then."""
    if len(parts) != 2 or len(outer) != 2 or parts[0] != outer[0]:
        return False
    return parts[1].isdecimal() and parts[1][:-1] == outer[1] and parts[1][-1] != "0"


def follows(parts: Parts, previous: Parts) -> bool:
    """Whether a number is one that could come next: 4.2.1, 4.3 or 5.1 after 4.2."""
    for index, part in enumerate(parts):
        if index == len(previous):
            return index > 0 and _FIRST.issuperset(parts[index:])
        if part != previous[index]:
            return _is_next(part, previous[index]) and _FIRST.issuperset(parts[index + 1 :])
    return False


def _is_next(part: str, previous: str) -> bool:
    if part.isdecimal() and previous.isdecimal():
        return int(part) == int(previous) + 1
    # Some books skip the letters l and o, which look like digits.
    return len(part) == len(previous) == 1 and ord(part) - ord(previous) in (1, 2)
