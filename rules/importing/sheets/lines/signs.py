"""Signs of what an unmarked paragraph is for."""

import re

from rules.importing.sheets.citations.names import is_title_case
from rules.importing.sheets.citations.vocabulary import EXPLAINS
from rules.importing.sheets.lines.chunks import Chunk, Shape

_COMMENTARY = re.compile(
    r"(?<![\w-])(?:(?<!Phase )(?<!Tier )(?<!Level )(?<!Mk )I(?= [a-z]|['’])|[Ww]e|[Oo]ur|[Mm]y)\b"
    r"|\b[Tt]h(?:is|ese|e above) (?:change|fix|tweak|errat|update|correction|clarifi|amendment)"
    r"|\b[Tt]h(?:is|e next|e following) (?:section|article|post|document|mod)\b"
    r"|\b[Tt]he (?:below|following) change"
    r"|^(?:Previously|Originally|Formerly)\b|\b(?:as|was|were|never|always) (?:intended|meant)\b"
    r"|\b[Tt]he (?:old|original|previous|printed|new) (?:wording|text|rule|version)\b"
    r"|^(?:EDIT|Edit|ETA)\b ?[0-9]?:"
)
_BRACKETED = re.compile(
    r"[(\[](?:Added|Removed|Changed|Replaced|Corrected|Updated|Deleted|Clarified|Was"
    r"|This (?:brings|is a (?:change|correction)|change|was|fixes|clarifies))\b.*[)\]]\.?"
)
_SIGN_OFF = re.compile(
    r"\b(?:stay tuned|thanks?(?: you)? (?:for|to)|hope (?:you|this|that|these)|let (?:me|us) know"
    r"|in the comments|have fun|happy \w+ing|see you|that['’]s (?:all|it)|until next|good luck"
    r"|up to date|subscribe|follow us|contact (?:me|us)|all rights reserved)\b|^(?:cheers|enjoy|©)",
    re.IGNORECASE,
)
_EMPHASISED = re.compile(r"(\*{1,3}|_{1,3})(?![\s*_])([^*_]+)(?<!\s)\1([.:]?)")
_NUMBERING = re.compile(
    r"(?:(?i:part|section|chapter) (?:[0-9]{1,2}|[IVX]{1,4}|[A-Z])(?: [-–—]|[:.])"
    r"|[0-9]{1,2}(?: [-–—]|[.)])|[IVX]{1,4}(?: [-–—]|\.)) (?=[^\W_a-z])"
)
_BINDS = re.compile(
    r"\b(?:may|must|cannot|can['’]t|(?:each|every) player|per (?:turn|phase|round|game))\b", re.I
)
_STATES = re.compile(
    r"\b(?:can|each|every|any|all|only|when(?:ever)?|if|roll|appl(?:y|ies)|counts? as"
    r"|(?:is|are) (?:affected|subject|limited|allowed|treated|considered))\b|[0-9]",
    re.IGNORECASE,
)
_OPINES = re.compile(
    r"\b(?:was|were|too|felt|feels?|seems?|fun|boring|tedious|meant|aims?|ideas?|here (?:are|is)"
    r"|these (?:house )?rules|rules below|optional|experiment\w*|playtest\w*|thanks)\b",
    re.IGNORECASE,
)
_CAPTION = re.compile(
    r"[*_(\[]*(?:(?:fig(?:ure|\.)?|photo|image|picture|diagram) ?[0-9]{0,3}[:.] |caption:"
    r"|pictured\b|(?:photo|image|art(?:work)?|illustration) (?:by|credit|courtesy)\b)",
    re.IGNORECASE,
)
SHEET_WORDS = re.compile(r"\b(?:errat(?:a|um)|faqs?|house ?rules|corrections|amendments)\b", re.I)


def is_commentary(chunk: Chunk) -> bool:
    """Whether the author is talking about the rules here, rather than stating one."""
    if chunk.shape is not Shape.PROSE:
        return False
    text = chunk.text
    return bool(_COMMENTARY.search(text) or EXPLAINS.match(text) or _BRACKETED.fullmatch(text))


def states_rule(chunk: Chunk, *, surely: bool = False) -> bool:
    """Whether a paragraph tells players what to do, and says nothing of why."""
    text = chunk.text
    if chunk.shape is not Shape.PROSE or is_commentary(chunk) or _OPINES.search(text):
        return False
    return not text.startswith("![") and bool(
        _BINDS.search(text) or (not surely and _STATES.search(text))
    )


def is_labelled_caption(chunk: Chunk) -> bool:
    return chunk.shape is Shape.PROSE and len(chunk.text) < 300 and bool(_CAPTION.match(chunk.text))


def may_be_caption(chunk: Chunk, *, after_list: bool) -> bool:
    """Whether a line on its own reads like the caption of a picture that was lost."""
    text = without_emphasis(chunk.text)
    if chunk.shape is not Shape.PROSE or chunk.mark or chunk.inline or not chunk.parted:
        return False
    if not (3 < len(text.split()) < 30 and text[0].isupper()) or "](" in text:
        return False
    unpunctuated = text[-1].isalpha() or (after_list and text[-1] == "!")
    return unpunctuated and not (states_rule(chunk) or is_commentary(chunk))


def numbering_of(title: str) -> str:
    match = _NUMBERING.match(title)
    return match[0] if match else ""


def is_sign_off(chunk: Chunk) -> bool:
    return chunk.shape is Shape.PROSE and bool(_SIGN_OFF.search(chunk.text))


def emphasis_of(chunk: Chunk) -> int:
    """1 for a wholly italic paragraph, 2 for a wholly bold one, and 0 for the rest."""
    match = _EMPHASISED.fullmatch(chunk.text) if chunk.shape is Shape.PROSE else None
    return len(match[1]) if match else 0


def without_emphasis(text: str) -> str:
    match = _EMPHASISED.fullmatch(text)
    return match[2] + match[3] if match else text


def looks_like_heading(chunk: Chunk, below: Chunk) -> bool:
    over_prose = not below.mark[:1].isdigit() and (below.parted or not below.mark)
    text = without_emphasis(chunk.text)
    words = text.split()
    numbered = (
        (chunk.parted or text.startswith("Chapter")) and not chunk.mark and numbering_of(text)
    )
    wrapped = chunk.first != chunk.last and not chunk.parted
    if chunk.inline or wrapped or len(words) > (20 if numbered else 14) or "![" in text:
        return False
    if chunk.mark[:1] not in "0123456789" or not re.match(r"[\[\w]", text) or text[0].islower():
        return False
    if text.endswith((".", "!", "?", ",", ";", "”", '"', "<br>")) or is_labelled_caption(chunk):
        return False
    if numbered:
        return ":" not in text[len(numbered) :]
    if text.endswith(":"):
        return not chunk.mark and (len(words) < 3 or is_title_case(text))
    if chunk.mark:
        return chunk.parted and is_title_case(text) and (emphasis_of(chunk) > 1 or over_prose)
    if SHEET_WORDS.search(text) or text.lower().endswith("book"):
        return True
    if text.isupper() and not any(map(str.isdigit, text)):
        return True
    return ":" not in text and (len(words) <= 8 or is_title_case(text))
