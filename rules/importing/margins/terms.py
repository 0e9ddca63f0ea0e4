"""What English text plainly says of a cap, a bye and the like. These are only suggestions."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from rules.text.structure.plain import plain_text
from rules.text.structure.sentences import split_sentences

_LONGEST_PARAGRAPH = 2000
_N = r"(\d{1,9})(?![\d%]|[.,/–-]\d)"
_MARGIN = r"\b(?:margins?(?: of victory)?|mov)\b"
_MARGIN_OF = re.compile(
    rf"(?:{_MARGIN}(?: of| is| to|:| =)?|\b(?:wins?|victory) by)(?: at least)? {_N}"
    rf"|\b{_N}(?:[ -]points?)? {_MARGIN}"
)
_BYE = re.compile(r"\bbyes?\b")
_CONCESSION = re.compile(r"\b(?:conced|concession|forfeit|resign|surrender)")
_CONCEDER_GETS = re.compile(
    rf"\b(?:conced|forfeit|resign)(?:(?!opponent|winner|other)[^.;])*?"
    rf"\b(?:gets?|receives?|scores?|earns?|takes?) {_N} (?:tournament |event |match )?points?"
)
_CAPS = [
    re.compile(pattern)
    for pattern in (
        rf"{_MARGIN}\D{{0,30}}\b(?:capped at|limited to|at most|maximum of|cap of|cap is) {_N}",
        rf"\b(?:max|maximum|largest|highest) (?:possible )?{_MARGIN}(?: is| of|:| =)? {_N}",
        rf"(?:\bno {_MARGIN}|{_MARGIN}\D{{0,30}}(?:not|n[’']t|never)\b)"
        rf"\D{{0,30}}\b(?:than|exceeds?|above|over) {_N}",
        rf"{_MARGIN}\D{{0,30}}\b(?:than|exceeds?|above|over) {_N}\D{{1,60}}\b\1\b",
    )
]
_WIPEOUT = re.compile(
    r"\bwip(?:e|es|ed|ing)[ -]?(?:\w+ ){0,2}out|\btabl(?:ed|ing)\b"
    r"|\b(?:destroy|eliminat|kill)\w* (?:all|every|the entire)\b"
)
_WORTH = re.compile(
    rf"\b(?:scores?|scoring|worth|counts? as) (?:the full |a full )?{_N}(?! (?:tournament|extra))"
)
_TIE = re.compile(r"\b(?:tie|tied|ties|same score|scores are (?:equal|level))\b")
_OF_THE_GAME = re.compile(r"\b(?:scores?|game|match)\b")
_TIE_WINNER = re.compile(r"\b(first|second) player wins|\bto the (first|second) player")


@dataclass(frozen=True, slots=True)
class Term:
    """`name` is a setting of the scoring, and `quote` the sentence that gives its value."""

    name: str
    value: int | str
    quote: str


def read_terms(markdown: str) -> tuple[Term, ...]:
    """A setting that the text gives two values for is left out."""
    found: dict[str, list[Term]] = defaultdict(list)
    for line in plain_text(markdown).split("\n"):
        paragraph = line[:_LONGEST_PARAGRAPH].lstrip("•· ")
        topic = ""
        for start, end in split_sentences(paragraph):
            quote = paragraph[start:end]
            sentence = quote.casefold()
            topic = _topic(sentence) or topic
            for name, value in _said(sentence, topic):
                found[name].append(Term(name, value, quote))
    return tuple(same[0] for same in found.values() if len({each.value for each in same}) == 1)


def _topic(sentence: str) -> str:
    """The setting that a margin stands for, from here to the end of the paragraph."""
    if _BYE.search(sentence):
        return "bye_margin"
    return "concession_margin" if _CONCESSION.search(sentence) else ""


def _said(sentence: str, topic: str) -> Iterator[tuple[str, int | str]]:
    caps = [found for pattern in _CAPS if (found := pattern.search(sentence))]
    if caps and not _topic(sentence):
        yield "margin_cap", int(caps[0][1])
    elif topic:
        # The margin of 0 that such a sentence may mention is the other player's.
        margins = [int(before or after) for before, after in _MARGIN_OF.findall(sentence)]
        yield from ((topic, margin) for margin in margins if margin)
    if (found := _CONCEDER_GETS.search(sentence)) and int(found[1]):
        yield "conceder_points", int(found[1])
    if _WIPEOUT.search(sentence) and (found := _WORTH.search(sentence)):
        yield "wipeout_value", int(found[1])
    is_of_a_tie = _TIE.search(sentence) and _OF_THE_GAME.search(sentence)
    if is_of_a_tie and (found := _TIE_WINNER.search(sentence)):
        yield "tie", found[1] or found[2]
