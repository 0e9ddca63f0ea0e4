"""Hard wraps: which lines are the rest of the one above, and how the two are joined."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from rules.importing.sheets.citations.locators import PAGE
from rules.importing.sheets.citations.names import is_name
from rules.importing.sheets.citations.scanner import opens_quote
from rules.importing.sheets.citations.vocabulary import ANY_VERB, EXPLAINS
from rules.importing.sheets.lines.markers import read_aside, read_field
from rules.text.structure.blocks import BREAK

_FINISHED = re.compile(r"[.!?:…。][)\]”\"’'*_]{0,4}$")
_UNFINISHED = re.compile(
    r"(?:[,(&]|\b(?:the|an?|of|and|or|in|on|see|should|now|pp?\.|pg\.|e\.g\.|i\.e\.))$"
)
_OPEN_BRACKET = re.compile(r"\((?:[^()]{0,30}\b)?(?:pp?\.?|pg\.?|pages?|rule)$", re.IGNORECASE)
_QUESTION = re.compile(r"[*_]*[QA][0-9]{0,3}:")
_CITES = re.compile(
    r"[*_\[(✦ ]{0,3}(?:(?:New|Updated|v[0-9.]+)[\])] )?(?:[QA][:.]|!\[|[0-9]+\.[0-9.]+\]? [A-Z(]"
    r"|(?i:p(?:ages?|gs?|p)?\.?\s?[0-9]{1,4})[A-Z]{0,4}\b(?![.,]?\)| [a-z]{2}(?<!an)))"
)
_NAMES = re.compile(
    r"[*_\[(✦ ]{0,3}(?P<name>[A-Z][^\s.:]*(?: [^\s.:]+){0,7}?)"
    r"(?::|(?P<cited> \((?i:p|rule)[^()]{1,40}\)[*_]{0,2}(?:[:.]|$| [-–—])))"
)
INSTRUCTS = re.compile(
    r"[*_]*(?:(?:Change|Replace|Delete|Remove|Add|Insert|Amend|Strike|Increase|Reduce) "
    r"(?:the|this|to|with|a|all|\w+ characteristic|[“\"‘])|(?:Change|Replace|Delete|Add|Errat\w+):"
    r"|(?:Should|Now) (?:now )?(?:read|say|be)"
    r"|(?:Th(?:e|is)|In|Under) [^.]{0,40}\b(?:should|sentence|paragraph|bullet|phrase|word))"
)
_NEW_SENTENCE = re.compile(r"(?:Th(?:e|is)|In|Under|At|If|When|You|Each) [a-z]")
_BROKEN_WORD = re.compile(r"(?<![\w-])[\w-]++(?<=-) *\n\s*\w+")
_WORD = re.compile(r"\w+(?:-\w+)*")
_PREFIXES = frozenset({"non", "self", "half", "multi", "anti", "semi", "well", "one", "two", "to"})
_WIDEST = 130
_SHORTEST = 20


def is_finished(line: str) -> bool:
    return bool(_FINISHED.search(line.rstrip()[-6:]))


def is_unfinished(line: str) -> bool:
    """Whether a line stops at a word that no sentence or heading ends in."""
    return bool(_UNFINISHED.search(line.rstrip()[-12:]))


class Wraps:
    """`width` is the column at which the text was wrapped, if it was."""

    def __init__(self, lines: Sequence[str]) -> None:
        self._lines = lines
        self.width = _width(lines)
        ends = [bool(b.strip()) for a, b in pairwise(lines) if self._ends_short(a, b)]
        # Where blank lines part the paragraphs, a full line is taken at its word.
        self._spaced = 2 * sum(ends) < len(ends)

    def _ends_short(self, line: str, below: str) -> bool:
        listed = below.lstrip()[:1] in tuple("-•*")
        return is_finished(line) and not (listed or self.is_full(line, below))

    def is_full(self, line: str, below: str) -> bool:
        """Whether the first word below would not have fitted on this line."""
        length = len(line.rstrip())
        if self.width is None or not below.strip() or length > 1.3 * self.width:
            return False
        return length + 1 + len(below.split(maxsplit=1)[0]) > self.width

    def is_cut(self, line: str, below: str) -> bool:
        """Whether a line ran out of room in mid-sentence."""
        in_citation = bool(_OPEN_BRACKET.search(line.rstrip()[-40:]))
        return in_citation or (self.is_full(line, below) and not is_finished(line))

    def continues(self, previous: str, line: str, below: str) -> bool:
        """Whether a line is the rest of the one above. `below` is the line after it."""
        tail, length = previous.rstrip()[-40:], len(previous.rstrip())
        full = self.is_full(previous, line)
        if read_field(previous.strip()):
            return False
        if tail.endswith(BREAK) or _OPEN_BRACKET.search(tail):
            return True
        if line.startswith(("– ", "— ")) and PAGE.fullmatch(previous.strip()):
            return True
        if previous.lstrip().startswith("![") and tail.endswith(")"):
            return False
        if _UNFINISHED.search(tail) and (length > 30 or full or line[0].islower()):
            return not _QUESTION.match(line)
        if tail.endswith((" to", " with", " read")) and opens_quote(line):
            return True
        if line.startswith("page") and self.is_cut(previous, line) and tail[-1].islower():
            return True
        if _CITES.match(line) or read_aside(line):
            return False
        if _starts_afresh(tail, line, below):
            return False
        named = _NAMES.match(line)
        if named and named["cited"] and not (full and self._spaced and self.is_cut(previous, line)):
            return False
        labelled = bool(named and is_name(named["name"].strip("*_")))
        if not is_finished(tail):
            if labelled and full and line.endswith(":") and INSTRUCTS.match(previous.lstrip()):
                return True
            in_quote = opens_quote(previous.lstrip()) and tail[-1].islower()
            if line[0].islower() or in_quote or (full and (self._spaced or not labelled)):
                return True
            wide = length >= (self.width * (0.8 if self._spaced else 0.55) if self.width else 70)
            return wide and not (labelled or ANY_VERB.match(line))
        # The rest of a paragraph fills its line or ends a sentence, and a heading does neither.
        heads = len(line) < 0.5 * length and line[-1].isalnum() and line[0].isupper()
        if not full or labelled or heads:
            return False
        if self._spaced or line[0].islower():
            return True
        return not (tail.endswith(":") or ANY_VERB.match(line) or EXPLAINS.match(line))

    def joined(self, text: str, below: str) -> str:
        """A line, ready for the next to be put after it."""
        if text.endswith(("  ", "\\", BREAK)):
            return text + "\n"
        text = text.rstrip()
        if not (text.endswith("-") and text[-2:-1].isalnum()):
            return text + " "
        head = _WORD.findall(text[-60:])[-1]
        tail = _WORD.match(below)
        return text[:-1] if tail and self._is_one_word(head.lower(), tail[0]) else text

    def _is_one_word(self, head: str, tail: str) -> bool:
        """A hyphen is the author's own if the rest of the text says so, or it joins whole words."""
        if not (tail[0].islower() and head.isalpha()) or f"{head}-{tail}" in self._words:
            return False
        if head + tail in self._words:
            return True
        whole = len(head) > 2 and len(tail) > 2 and {head, tail} <= self._words
        return not (whole or head in _PREFIXES or (head == "re" and tail.startswith("roll")))

    @cached_property
    def _words(self) -> frozenset[str]:
        return frozenset(_WORD.findall(_BROKEN_WORD.sub(" ", "\n".join(self._lines).lower())))


def _starts_afresh(tail: str, line: str, below: str) -> bool:
    """Whether this is the instruction under a rule's name, or the name over an instruction."""
    if not is_finished(tail):
        return bool(INSTRUCTS.match(line) or _NEW_SENTENCE.match(line))
    name = line.partition(" (")[0]
    return is_name(name) and not is_finished(name) and bool(INSTRUCTS.match(below.lstrip()))


def _width(lines: Sequence[str]) -> int | None:
    broken = sorted(
        (len(line.rstrip()), len(below.split(maxsplit=1)[0]))
        for line, below in pairwise(lines)
        if len(line) > _SHORTEST and below.lstrip()[:1].islower() and not line.endswith(BREAK)
    )
    if len(broken) < 2:
        return None
    # Type of a fixed width breaks at one column. Printed type has a ragged count of letters.
    widest = broken[-1][0]
    exact = 10 * sum(length + 1 + word > widest for length, word in broken) >= 9 * len(broken)
    width = widest if exact else broken[len(broken) * 3 // 4][0] - 1
    unwrapped = sum(len(line) > 1.5 * width and line[0] != "|" for line in lines)
    return width if width <= _WIDEST and unwrapped < len(broken) else None
