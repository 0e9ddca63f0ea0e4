"""Signs, in a change that was read without a hitch, that it was read wrong all the same."""

import re

from rules.importing.sheets.citations.names import CATEGORY, is_title_case
from rules.importing.sheets.citations.targets import Target
from rules.text.changes import Action, Instruction, Unit

_UNIT = r"(?:sentence|paragraph|para|bullet)s?"
_PLACE = re.compile(
    rf"\b(?:first|second|third|fourth|fifth|last|final|[0-9]+(?:st|nd|rd|th)) (?:\w+ )?{_UNIT}\b"
    rf"|\b{_UNIT} [0-9]",
    re.IGNORECASE,
)
_NO_TITLE = re.compile(
    rf"\b{_UNIT}\b(?-i:(?<![A-Z]{{3}}))|\b(?:should|reads|says)\b"
    r"|[“\"]|^(?:under|in|on) (?-i:the)\b",
    re.I,
)
_QUOTES = re.compile(r"[“\"‘]\w")
_HEDGE = re.compile(
    r"\b(?:perhaps|maybe|possibl[ey]|propos\w+|suggest\w+|unconfirmed|unofficial"
    r"|if you (?:own|have|use|play|prefer))\b|\?$",
    re.IGNORECASE,
)
_LEFTOVER = re.compile(
    r"[.,;:](?!\.)|(?:to|with|should|reads?|as follows)\b[^.]{0,20}[:“\"‘]"
    r"|[a-z(][^.:\n]{0,60}:\s+[A-Z“\"‘]|[a-z(][^.\n]{0,40}[“‘][^”’]{12,}\.[”’]$"
)
_INSTRUCTION = re.compile(
    rf"\b(?:add|change|delete|remove|replace|strike|insert)\b [^.]{{0,30}}\b{_UNIT}\b"
    r"|\bshould (?:now )?(?:read|say)\b|\bnow reads\b"
    r"|\b(?:change|delete|remove|replace|insert) (?:the (?:words?|phrase|text)\b|[“\"‘])"
    rf"|\b(?:first|second|third|fourth|last|final) (?:sentence|paragraph)s? (?:is|are|should|has)\b"
    r"|\b(?:this|the same)(?: change)? (?:also )?(?:applies|goes)\b[^.]{0,30}\bp(?:ages?|\.)"
    r"|\b(?:errat(?:um|a)|misprint|typo)\b",
    re.IGNORECASE,
)
_JOINS = re.compile(r" (?:and|&) |\w ?/ ?[A-Z]")
_FEW_WORDS = 3

TITLE = "The rule's name seems to hold part of the instruction. Check the rule and the place."
SEVERAL_RULES = "This may name several rules, and is read as one. Give each its own change."
PREFACE = "The words before the instruction may narrow it or take it back. Check the change."
SECOND_NAME = "A second name stands before the instruction. Check which rule is meant."
WORDING = "The new wording seems to hold part of an instruction. Check where it starts and ends."
SHORT = "These few words would replace the whole rule. Check that they aren't just a part of it."
SPILLS = "Several paragraphs would replace a sentence or less. Check where the new wording ends."
SCRAP = "These words would replace a whole sentence or more. Check that they aren't a part of it."
ADRIFT = "The new wording is a fragment. Check which words it replaces, or quote them."
LONG = "A whole sentence would replace a few words. Check what is to be replaced."


def misgiving(instruction: Instruction, target: Target, preface: str) -> str:
    """`preface` is what the author wrote between the citation and the instruction."""
    if instruction.action is Action.NOTE:
        return ""
    text, address = instruction.text, instruction.address
    if any(map(_NO_TITLE.search, target.names)):
        return TITLE
    if _names_several(target):
        return SEVERAL_RULES
    unplaced = not address and not instruction.adds_rule and _QUOTES.search(preface)
    if unplaced or _HEDGE.search(preface) or (_PLACE.search(preface) and not target.steps):
        return PREFACE
    if _is_lost_name(preface, target):
        return SECOND_NAME
    if _LEFTOVER.match(text) or sounds_like_editing(text):
        return WORDING
    if instruction.action is Action.REPLACE and _is_adrift(instruction):
        return ADRIFT
    return _out_of_scale(instruction) if instruction.action is Action.REPLACE else ""


def _is_lost_name(preface: str, target: Target) -> bool:
    shown = preface in (*target.names, *(step.name for step in target.steps))
    return preface[-1:].isalpha() and is_title_case(preface) and not shown


def _is_adrift(instruction: Instruction) -> bool:
    """A fragment's place is certain only as the start or the end of a sentence that is named."""
    open_ends = instruction.text.startswith("…") + instruction.text.endswith("…")
    if not open_ends or instruction.old:
        return False
    return open_ends > 1 or not any(step.unit is Unit.SENTENCE for step in instruction.address)


def _names_several(target: Target) -> bool:
    """A title may have an "and" in it, but seldom over a stat or on two pages."""
    *path, title = target.names or [""]
    if len(target.pages) > 1 and path and not CATEGORY.search(path[-1]):
        return True
    of_profile = any(step.unit is Unit.CELL or step.name == "Keywords" for step in target.steps)
    return bool(_JOINS.search(title)) and (of_profile or len(target.pages) > 1)


def sounds_like_editing(text: str) -> bool:
    return bool(_INSTRUCTION.search(text))


def _is_scrap(text: str) -> bool:
    """Whether this can't stand as a sentence, and no ellipsis says that it is a fragment."""
    unfinished = text[-1:].isalnum() and len(text.split()) <= _FEW_WORDS
    return text.isascii() and (text[:1].islower() or unfinished)


def _out_of_scale(instruction: Instruction) -> str:
    text, address, old = instruction.text, instruction.address, instruction.old or ""
    if not address:
        is_phrase = (
            text.isascii()
            and "\n" not in text
            and text[-1:].isalnum()
            and len(text.split()) <= _FEW_WORDS
        )
        return SHORT if is_phrase else ""
    last = address[-1]
    if last.unit in (Unit.SENTENCE, Unit.WORDS, Unit.CELL) and not last.last and "\n\n" in text:
        return "" if "\n\n- " in text else SPILLS
    if last.unit in (Unit.SENTENCE, Unit.PARAGRAPH) and _is_scrap(text):
        return SCRAP
    swaps_title = address[-1].unit is Unit.WORDS and old.istitle() and old not in text
    return LONG if swaps_title and len(text.split()) > len(old.split()) + _FEW_WORDS else ""
