"""Lines that are no part of a sheet: page numbers, running headers and a web page's styles."""

import re
from collections import defaultdict
from itertools import pairwise

from rules.importing.sheets.citations.locators import PAGE
from rules.importing.sheets.citations.names import is_title_case
from rules.importing.sheets.lines.columns import column_role
from rules.importing.sheets.lines.signs import SHEET_WORDS
from rules.importing.sheets.lines.tidying import Line
from rules.importing.sheets.lines.wraps import Wraps, is_finished, is_unfinished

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
    r"|\(?continued(?: on next page| overleaf)?\)?"
    r"|(?:last edited|posted) by .{1,40} (?:on|at|»|-) .{0,30}[0-9].{0,60}",
    re.IGNORECASE,
)
_VERSION = re.compile(r"(?:version |v)[0-9][0-9.]*", re.IGNORECASE)
_STYLE_OPENS = re.compile(r"(?:/\*.{0,200}?\*/ ?)?[-.#@*:\[a-z][^{}]{0,300}\{(?: ?[-a-z]+ ?:|$)")
_OF_A_SHEET = re.compile(r"errata|faq|update|rules|commentary|version|edition|\|", re.IGNORECASE)
_NAMES_SHEET = re.compile(r"\w.*(?:errata|faqs?|updates?|commentary|reference)$|\|", re.I)
_STYLE_LINE = re.compile(r"[-a-z]+ ?:[^{}]*+\}?|\}+")
_FOLIO = re.compile(r"^([0-9]{1,3})\b(?![.)])|(?<![\w.])([0-9]{1,3})$")
_NOTICE = re.compile(r"©|Copyright|(?:@|\([Cc]\)) ?[0-9]{4}|.*\b[Pp]ermission (?:is )?granted to")
_CELL_LENGTH = 25
_LONGEST_HEADER = 160
_NEAR = 2
_FEWEST_GAPS = 3
_SHORTEST_PAGE = 8


def without_noise(lines: list[Line]) -> list[Line]:
    """A sentence that the noise cut in two is left on adjoining lines."""
    filled = [(number, line.strip()) for number, line in lines if line.strip()]
    breaks = _page_breaks(filled)
    breaks |= _interruptions(filled)
    noise = breaks | _running_headers(filled, breaks) | _styles(filled)
    noise |= {number for number, line in filled if _WEB_FURNITURE.fullmatch(line)}
    kept: list[Line] = []
    blanks: list[Line] = []
    cut = False
    double_spaced = _is_double_spaced(filled)
    for number, line in lines:
        if number in noise:
            cut = True
        elif not line.strip():
            blanks.append((number, line))
        else:
            resumes = cut and kept and not is_finished(kept[-1][1]) and _runs_on(kept[-1][1], line)
            kept += [
                *([] if resumes or (double_spaced and len(blanks) < 2) else blanks),
                (number, line),
            ]
            blanks, cut = [], False
    return kept


def _is_double_spaced(filled: list[Line]) -> bool:
    """Whether the copy has a blank line after every line of type, even in mid-sentence."""
    gaps = [
        last > first + 1
        for (first, above), (last, below) in pairwise(filled)
        if above[-1].islower() and below[0].islower() and not PAGE.match(below)
    ]
    return sum(gaps) >= max(_FEWEST_GAPS, 0.9 * len(gaps), len(filled) / 10)


def _runs_on(above: str, line: str) -> bool:
    if is_unfinished(above):
        return True
    return line.lstrip()[0].islower() or bool(_AWAITS_NUMBER.search(above.rstrip()[-10:]))


def _page_breaks(filled: list[Line]) -> set[int]:
    breaks = {number for number, line in filled if _PAGE_BREAK.fullmatch(line)}
    if any(len(line) < _CELL_LENGTH and column_role(line) == "page" for _, line in filled):
        return breaks
    padded = [(0, ""), *filled, (0, "")]
    counted = (0, 0)
    # Where lines are filled to a width, none is left with only a number in mid-sentence.
    filled_out = Wraps([line for _, line in filled]).width is not None
    for at, (number, line) in enumerate(filled):
        if not _NUMBER.fullmatch(line):
            continue
        above, below = padded[at][1], padded[at + 2][1]
        # Among other short lines, a number is a cell of a table or a new value.
        in_text = len(above) > _CELL_LENGTH or is_finished(above) or len(below) > 2 * _CELL_LENGTH
        marked = any(_PAGE_BREAK.fullmatch(beside) for beside in (above, below))
        in_turn = int(line) == counted[0] + 1 and at > counted[1] + 8
        cuts = filled_out and len(above) > _CELL_LENGTH and below[:1].islower()
        stray = cuts or _is_stray(above, below, in_text)
        if "|" not in (above, below) and (marked or in_turn or stray):
            breaks.add(number)
            counted = (int(line), at)
    return breaks


def _is_stray(above: str, below: str, in_text: bool) -> bool:
    wrapped = not is_finished(above) and below[:1].islower() and not SHEET_WORDS.search(above)
    return in_text and not wrapped and not _AWAITS_NUMBER.search(above[-10:])


def _interruptions(filled: list[Line]) -> set[int]:
    """Running heads that need no page break to give them away.

    They count the pages themselves, or stand in the middle of a sentence.
    """
    places: defaultdict[str, list[int]] = defaultdict(list)
    for at, (_, line) in enumerate(filled):
        if len(line) <= _LONGEST_HEADER and not line[0].islower() and _may_be_header(line):
            places[_FOLIO.sub("", line).strip(" |-–—")].append(at)
    heads: list[int] = []
    for words, found in places.items():
        cuts = any(_cuts_sentence(filled, at) for at in found)
        folios = [int(folio[0]) for at in found if (folio := _FOLIO.search(filled[at][1]))]
        several = len(words.split()) > 2 and _looks_like_head(words)
        if _NOTICE.match(words) or (several and len(found) > 1 and cuts):
            heads += found if cuts or len(found) > 1 else []
        elif several and folios and (cuts or _is_numbered_head(words, folios, found)):
            heads += found
    return {filled[at][0] for at in heads if at}


def _looks_like_head(words: str) -> bool:
    return words.isupper() or (is_title_case(words) and bool(_OF_A_SHEET.search(words)))


def _is_numbered_head(words: str, folios: list[int], places: list[int]) -> bool:
    if len(places) == 1:
        return places[0] > _SHORTEST_PAGE and bool(_NAMES_SHEET.search(words))
    in_turn = len(folios) > 1 and all(0 < b - a <= _NEAR for a, b in pairwise(folios))
    return in_turn and all(b - a > _SHORTEST_PAGE for a, b in pairwise(places))


def _cuts_sentence(filled: list[Line], at: int) -> bool:
    if not 0 < at < len(filled) - 1:
        return False
    above, below = filled[at - 1][1], filled[at + 1][1]
    goes_on = below[0].islower() or is_unfinished(above)
    return not is_finished(above) and len(above) > _CELL_LENGTH and goes_on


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
    if _NOTICE.match(line) or _VERSION.fullmatch(line):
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
