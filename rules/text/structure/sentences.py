"""Sentences of rules text, which is full of stops that end nothing."""

import re

from rules.text.structure.blocks import BREAK, CJK_LETTER

STOPS = ".!?…。！？"
_CLOSERS = r"""(?>\]\([^()\s]*\)|["'”’»“)\]*_`」』）])*+"""
_MARK = re.compile(
    rf"(?P<stop>[.!?…]++{_CLOSERS})|(?P<cjk>[。！？]++(?>[”’)」』）]|[*_]++(?=\s|$))*+)"
    rf"|(?P<line>{BREAK})|[()（）「」]"
)
_NEXT_WORD = re.compile(r"""\s*+[*_"'“‘«„(\[]*+(.?)""")
_LAST_WORD = re.compile(r"(?<![\w.])(?:\w\. )?[\w.]+$")
_ENDS_WITH_STOP = re.compile(rf"[{STOPS}]{_CLOSERS}$")
_NEVER_LAST = re.compile(
    r"e\. ?g|i\. ?e|cf|vs|viz|approx|incl|excl|esp|mr|mrs|ms|dr|st|capt|lt|sgt"
    r"|z|z\. ?b|d\. ?h|u\. ?a|bzw|ca|vgl|ggf|evtl|inkl|sog|p\. ?ex|т|т\. ?[екн]|см|напр"
)
_NOT_LAST_BEFORE_A_NUMBER = re.compile(
    r"pp?|pgs?|nos?|nr|figs?|ch|chap|sec|para|vol|art|max|min|lvl?|s|abb|kap|с|стр|рис|гл"
)
_LONGEST_ABBREVIATION = 12


def split_sentences(text: str, start: int = 0, end: int | None = None) -> list[tuple[int, int]]:
    """The start and end of each sentence in a stretch of one paragraph, item or cell."""
    end = len(text) if end is None else end
    last_close = max(text.rfind(bracket, start, end) for bracket in ")）」")
    found = []
    depth = 0
    for mark in _MARK.finditer(text, start, end):
        depth += sum(map(mark[0].count, "(（「")) - sum(map(mark[0].count, ")）」"))
        depth = max(depth, 0) if mark.end() <= last_close else 0
        if mark["line"]:
            found.append(_trimmed(text, start, mark.start()))
            start, depth = mark.end(), 0
        elif not depth and mark.lastgroup and _ends_sentence(text, mark, end):
            found.append(_trimmed(text, start, mark.end()))
            start = mark.end()
    found.append(_trimmed(text, start, end))
    return [(first, last) for first, last in found if any(map(str.isalnum, text[first:last]))]


def final_stop(text: str) -> int | None:
    """The offset of the stop that ends some text, behind any closing quotes and marks."""
    stop = _ENDS_WITH_STOP.search(text, max(len(text) - 200, 0))
    return stop.start() if stop else None


def space_between(left: str, right: str) -> str:
    """What parts two sentences or words: nothing in scripts that are written without spaces."""
    unspaced = CJK_LETTER.match(left[-1:]) or CJK_LETTER.match(right)
    return "" if unspaced or right.startswith(tuple(",;:.!?)")) else " "


def _ends_sentence(text: str, stop: re.Match[str], end: int) -> bool:
    if stop["cjk"]:
        # These particles carry a sentence on from the quotation or aside that just closed.
        return stop[0][-1] in STOPS or not text.startswith(
            tuple("とっのをがはにでも、"), stop.end()
        )
    following = _NEXT_WORD.match(text, stop.end(), end)
    letter = following[1] if following else ""
    if not letter or not text[stop.end()].isspace() or letter.islower():
        return False
    word = _LAST_WORD.search(text[max(stop.start() - _LONGEST_ABBREVIATION, 0) : stop.start()])
    if stop[0] != "." or not word:
        return True
    forms = (word[0].lower(), word[0].lower().rpartition(" ")[2])
    if word[0] != "Z" and any(map(_NEVER_LAST.fullmatch, forms)):
        return False
    return not (letter.isdigit() and _NOT_LAST_BEFORE_A_NUMBER.fullmatch(forms[1]))


def _trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    piece = text[start:end]
    return end - len(piece.lstrip()), start + len(piece.rstrip())
