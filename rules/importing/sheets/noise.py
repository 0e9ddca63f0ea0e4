"""Lines that are no part of a sheet: page numbers, running headers and a web page's styles."""

import re
from collections import defaultdict

from rules.importing.sheets.columns import column_role
from rules.importing.sheets.locators import PAGE
from rules.importing.sheets.signs import SHEET_WORDS
from rules.importing.sheets.tidying import Line
from rules.importing.sheets.wraps import is_finished

_PAGE_BREAK = re.compile(
    r"<!-- *page [\w-]{1,9} *-->|(?:page )?[0-9]{1,3} of [0-9]{1,3}|page [0-9]{1,3} ?/ ?[0-9]{1,3}"
    r"|[-–—] ?[0-9]{1,3} ?[-–—]",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"[0-9]{1,3}")
_DIGITS = re.compile(r"[0-9]+")
_AWAITS_NUMBER = re.compile(r"(?:[:|,(]|\b(?:pp?\.|pg\.?|pages?|to|be|of|with))$", re.IGNORECASE)
_WEB_FURNITURE = re.compile(
    r"advertisements?|sponsored(?: content)?|share (?:this|on \w+)(?: \w+)?:?|skip to (?:main )?"
    r"content|back to top|like this:|loading(?:\.\.\.|…)|leave a (?:comment|reply)|<!--[^>]*-->"
    r"|\(?continued(?: on next page| overleaf)?\)?",
    re.IGNORECASE,
)
_STYLE_OPENS = re.compile(r"(?:/\*.{0,200}?\*/ ?)?[-.#@*:\[a-z][^{}]{0,300}\{(?: ?[-a-z]+ ?:|$)")
_STYLE_LINE = re.compile(r"[-a-z]+ ?:[^{}]*+\}?|\}+")
_CELL_LENGTH = 25
_LONGEST_HEADER = 100
_NEAR = 2


def without_noise(lines: list[Line]) -> list[Line]:
    """A sentence that the noise cut in two is left on adjoining lines."""
    filled = [(number, line.strip()) for number, line in lines if line.strip()]
    breaks = _page_breaks(filled)
    noise = breaks | _running_headers(filled, breaks) | _styles(filled)
    noise |= {number for number, line in filled if _WEB_FURNITURE.fullmatch(line)}
    kept: list[Line] = []
    blanks: list[Line] = []
    cut = False
    for number, line in lines:
        if number in noise:
            cut = True
        elif not line.strip():
            blanks.append((number, line))
        else:
            resumes = cut and kept and not is_finished(kept[-1][1]) and _runs_on(kept[-1][1], line)
            kept += [*([] if resumes else blanks), (number, line)]
            blanks, cut = [], False
    return kept


def _runs_on(above: str, line: str) -> bool:
    return line.lstrip()[0].islower() or bool(_AWAITS_NUMBER.search(above.rstrip()[-10:]))


def _page_breaks(filled: list[Line]) -> set[int]:
    breaks = {number for number, line in filled if _PAGE_BREAK.fullmatch(line)}
    if any(len(line) < _CELL_LENGTH and column_role(line) == "page" for _, line in filled):
        return breaks
    padded = [(0, ""), *filled, (0, "")]
    counted = (0, 0)
    for at, (number, line) in enumerate(filled):
        if not _NUMBER.fullmatch(line):
            continue
        above, below = padded[at][1], padded[at + 2][1]
        # Among other short lines, a number is a cell of a table or a new value.
        in_text = len(above) > _CELL_LENGTH or is_finished(above) or len(below) > 2 * _CELL_LENGTH
        marked = any(_PAGE_BREAK.fullmatch(beside) for beside in (above, below))
        in_turn = int(line) == counted[0] + 1 and at > counted[1] + 8
        if "|" not in (above, below) and (marked or in_turn or _is_stray(above, below, in_text)):
            breaks.add(number)
            counted = (int(line), at)
    return breaks


def _is_stray(above: str, below: str, in_text: bool) -> bool:
    wrapped = not is_finished(above) and below[:1].islower() and not SHEET_WORDS.search(above)
    return in_text and not wrapped and not _AWAITS_NUMBER.search(above[-10:])


def _running_headers(filled: list[Line], breaks: set[int]) -> set[int]:
    """Short lines that come again beside page breaks, or that name the sheet again and again."""
    places: defaultdict[str, list[int]] = defaultdict(list)
    for at, (_, line) in enumerate(filled):
        if len(line) <= _LONGEST_HEADER and _may_be_header(line):
            places[_DIGITS.sub("0", line).casefold()].append(at)
    headers = set()
    for words, found in places.items():
        beside = [
            at
            for at in found
            if any(n in breaks for n, _ in filled[max(at - _NEAR, 0) : at + _NEAR + 1])
        ]
        names_sheet = len(words.split()) > 1 and bool(SHEET_WORDS.search(words) or "©" in words)
        numbered = "0" in words and len({filled[at][1] for at in found}) == 1
        if names_sheet and len(found) > (1 if beside or numbered else 2):
            headers |= set(found)
        elif len(beside) > 1 and len(beside) >= len(found) - 1:
            headers |= set(beside)
    # At the very top it is the sheet's title.
    top = next((at for at, (number, _) in enumerate(filled) if number not in breaks), 0)
    return {filled[at][0] for at in headers - {top}}


def _may_be_header(line: str) -> bool:
    if line.startswith(("©", "Copyright")):
        return True
    cites = PAGE.match(line.lstrip("*_")) or "(p" in line or _DIGITS.match(line.partition(".")[2])
    states = is_finished(line) or "\t" in line or line[0] in "#|-•>!"
    return len(line) > 3 and not states and (not cites or bool(SHEET_WORDS.search(line)))


def _styles(filled: list[Line]) -> set[int]:
    found = set()
    depth = 0
    for number, line in filled:
        if ("{" in line and _STYLE_OPENS.match(line)) or (depth and _STYLE_LINE.fullmatch(line)):
            found.add(number)
            depth = max(depth + line.count("{") - line.count("}"), 0)
        else:
            depth = 0
            found |= {number} if line.startswith(("<style", "</style", "@import ")) else set()
    return found
