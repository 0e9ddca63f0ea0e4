"""Signs of what an unmarked paragraph is for."""

import re

from rules.importing.sheets.chunks import Chunk, Shape
from rules.importing.sheets.names import is_title_case
from rules.importing.sheets.vocabulary import EXPLAINS

_COMMENTARY = re.compile(
    r"(?<![\w-])(?:(?<!Phase )(?<!Tier )(?<!Level )(?<!Mk )I(?= [a-z]|['’])|[Ww]e|[Oo]ur|[Mm]y)\b"
    r"|\b[Tt]h(?:is|ese|e above) (?:change|fix|tweak|errat|update|correction|clarifi|amendment)"
    r"|^(?:Previously|Originally|Formerly)\b|\b(?:as|was|were|never|always) (?:intended|meant)\b"
)
_BRACKETED = re.compile(r"\((?:Added|Removed|Changed|Replaced|Corrected|Updated|Was)\b.*\)\.?")
_SIGN_OFF = re.compile(
    r"\b(?:stay tuned|thanks?(?: you)? (?:for|to)|hope (?:you|this|that|these)|let (?:me|us) know"
    r"|in the comments|have fun|happy \w+ing|see you|that['’]s (?:all|it)|until next|good luck"
    r"|up to date|subscribe|follow us|contact (?:me|us)|all rights reserved)\b|^(?:cheers|enjoy|©)",
    re.IGNORECASE,
)
_EMPHASISED = re.compile(r"(\*{1,3}|_{1,3})(?![\s*_])([^*_]+)(?<!\s)\1([.:]?)")
SHEET_WORDS = re.compile(r"\b(?:errat(?:a|um)|faqs?|house ?rules|corrections|amendments)\b", re.I)


def is_commentary(chunk: Chunk) -> bool:
    """Whether the author is talking about the rules here, rather than stating one."""
    if chunk.shape is not Shape.PROSE:
        return False
    text = chunk.text
    return bool(_COMMENTARY.search(text) or EXPLAINS.match(text) or _BRACKETED.fullmatch(text))


def is_sign_off(chunk: Chunk) -> bool:
    return chunk.shape is Shape.PROSE and bool(_SIGN_OFF.search(chunk.text))


def emphasis_of(chunk: Chunk) -> int:
    """1 for a wholly italic paragraph, 2 for a wholly bold one, and 0 for the rest."""
    match = _EMPHASISED.fullmatch(chunk.text) if chunk.shape is Shape.PROSE else None
    return len(match[1]) if match else 0


def without_emphasis(text: str) -> str:
    match = _EMPHASISED.fullmatch(text)
    return match[2] + match[3] if match else text


def looks_like_heading(chunk: Chunk) -> bool:
    text = without_emphasis(chunk.text)
    words = text.split()
    if chunk.inline or chunk.first != chunk.last or len(words) > 14 or "![" in text:
        return False
    if chunk.mark[:1] not in "0123456789" or not re.match(r"[\[\w]", text) or text[0].islower():
        return False
    if text.endswith((".", "!", "?", ",", ";", "”", '"', "<br>")):
        return False
    if text.endswith(":"):
        return not chunk.mark and (len(words) < 3 or is_title_case(text))
    if chunk.mark:
        return chunk.parted and is_title_case(text) and emphasis_of(chunk) > 1
    if SHEET_WORDS.search(text) or text.lower().endswith("book"):
        return True
    return ":" not in text and (len(words) <= 8 or is_title_case(text))
