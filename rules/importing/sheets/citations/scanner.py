"""A cursor that takes phrases and quotations off the front of a line."""

import re

Phrase = re.Pattern[str]

_DOUBLE, _SINGLE = '“”"„«»', "‘’'"
_OPENERS = "“\"„«‘'"
_MARKS = {family: re.compile(f"[{family}]") for family in (_DOUBLE, _SINGLE)}
_GAP = re.compile(r"[\s*_]*+")
_CLOSING_EMPHASIS = re.compile(r"[*_]++(?![^\W_])")
_SPACE = r"[\s*_]++"
_WORD_END = r"(?:(?<![^\W_])|(?![^\W_]|-[^\W\d_]))"
# No instruction takes this many phrases, and the limit keeps hostile lines cheap.
_MOST_PHRASES = 400


def phrase(pattern: str) -> Phrase:
    """Whole words in any case. A space in the pattern also passes over emphasis marks."""
    return re.compile(f"(?:{pattern.replace(' ', _SPACE)}){_WORD_END}", re.IGNORECASE)


COLON = phrase(":")
COMMA = phrase(",")
STOP = phrase(r"[.;!](?![^\s*_])|$")
END = phrase("$")
MARK_OR_END = phrase(r"[-–—>:,.(\[]|$")


class Scanner:
    """Each method moves on only when it finds what it looks for. To go back, set `at`."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0
        self._taken = 0

    @property
    def start(self) -> int:
        """Where the next word or mark begins."""
        gap = _GAP.match(self.text, self.at)
        return gap.end() if gap else self.at

    @property
    def rest(self) -> str:
        return self.text[self.at :].strip()

    @property
    def next_character(self) -> str:
        return self.text[self.start : self.start + 1]

    def sees(self, pattern: Phrase) -> re.Match[str] | None:
        return pattern.match(self.text, self.start) if self._taken < _MOST_PHRASES else None

    def take(self, pattern: Phrase) -> re.Match[str] | None:
        match = self.sees(pattern)
        if match:
            self.move_to(match.end())
        return match

    def quote(self) -> str | None:
        start = self.start
        close = closing_quote(self.text, start) if self._taken < _MOST_PHRASES else None
        if close is None or not self.text[start + 1 : close].strip():
            return None
        self.move_to(close + 1)
        return self.text[start + 1 : close].strip()

    def sees_quote(self) -> bool:
        start = self.at
        found = self.quote()
        self.at = start
        return found is not None

    def move_to(self, offset: int) -> None:
        emphasis = _CLOSING_EMPHASIS.match(self.text, offset)
        self.at = emphasis.end() if emphasis else offset
        self._taken += 1


def opens_quote(text: str) -> bool:
    return text.startswith(tuple(_OPENERS))


def without_stop(words: str) -> str:
    """A stop inside the quotation marks is wording only if they hold a whole sentence."""
    return words if words[0].isupper() and " " in words else words.removesuffix(".") or words


def closing_quote(text: str, start: int) -> int | None:
    """Where the quotation that opens at `start` closes, past apostrophes, inches and nesting."""
    if not opens_quote(text[start : start + 1]):
        return None
    marks = _MARKS[_DOUBLE if text[start] in _DOUBLE else _SINGLE]
    depth = 1
    unsure = None
    for mark in marks.finditer(text, start + 1):
        at = mark.start()
        before, after = text[at - 1], text[at + 1 : at + 2]
        # A long quotation may open each of its paragraphs anew.
        if (before.isalnum() and after.isalpha()) or (before == "\n" and after.strip()):
            continue
        if mark[0] in _OPENERS and (before.isspace() or before in "([—") and after.strip():
            if unsure is not None:
                break
            depth += 1
        elif depth > 1:
            depth -= 1
        elif before.isdigit() or (before == "s" and mark[0] in _SINGLE):
            unsure = at
        else:
            return at
    return unsure
