"""The patterns of tokens and queries in JavaScript's dialect, so that each is written once."""

import re

from rules.text.citing import names
from rules.text.search import query, tokens

_PATTERNS = {
    "token": tokens.TOKEN,
    "unspaced": tokens.IS_UNSPACED,
    "accents": tokens.ACCENTS,
    "inches": tokens.INCHES,
    "elided": tokens.ELIDED,
    "dice": re.compile(f"^{tokens.DICE.pattern}$"),
    "notInATerm": tokens.NOT_IN_A_TERM,
    "digitsDashed": tokens.DIGITS_DASHED,
    "unprintable": query.UNPRINTABLE,
    "quoted": query.QUOTED,
    "pageCited": query.PAGE_CITED,
    "beforeANumber": query.BEFORE_A_NUMBER,
    "qualifier": names.QUALIFIER,
}
# A class, an escape, an atomic group's opening, a repeat that may be possessive, or a space.
_PIECE = re.compile(r"\[(?:\\.|[^\]\\])+\]|\\.|\(\?>|[*+]\+?|\s")
_ALPHANUMERIC = r"\p{L}\p{N}"
# JavaScript's own \d, \w and \b know only ASCII. These patterns have \b only where a word ends.
_ESCAPES = {r"\d": r"\p{Nd}", r"\w": f"[{_ALPHANUMERIC}_]", r"\b": f"(?![{_ALPHANUMERIC}_])"}
_ALPHANUMERIC_BUT = r"[^\W_"


def javascript_patterns() -> dict[str, tuple[str, str]]:
    """The arguments of `new RegExp`, by name."""
    return {
        name: (_source(pattern), "giu" if pattern.flags & re.IGNORECASE else "gu")
        for name, pattern in _PATTERNS.items()
    }


def _source(pattern: re.Pattern[str]) -> str:
    def translate(match: re.Match[str]) -> str:
        piece = match[0]
        if piece.startswith(_ALPHANUMERIC_BUT):
            return f"(?:(?![{piece.removeprefix(_ALPHANUMERIC_BUT)})[{_ALPHANUMERIC}])"
        if piece.startswith("["):
            return piece.replace(r"\w", f"{_ALPHANUMERIC}_").replace(r"\"", '"')
        if piece.isspace():
            return "" if pattern.flags & re.VERBOSE else piece
        # JavaScript has no atomic groups or possessive repeats, and these match the same without.
        if piece == "(?>":
            return "(?:"
        return piece[0] if piece[0] in "*+" else _ESCAPES.get(piece, piece)

    source = _PIECE.sub(translate, pattern.pattern)
    return "".join(c if c.isprintable() else f"\\u{{{ord(c):x}}}" for c in source)
