"""Places where text points at another rule: "see Cover", "rule 4.2", "page 20"."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal
from urllib.parse import unquote

from rules.text.structure.blocks import BlockKind, split_blocks
from rules.text.structure.plain import plain_text


@dataclass(frozen=True, slots=True)
class Reference:
    kind: Literal["slug", "title", "number", "page"]
    value: str


Linker = Callable[[Reference], str | None]
"""Gives the URL of what a reference names, or `None` to leave its words plain."""


@dataclass(frozen=True, slots=True)
class Mention:
    """Words from `start` that may be a reference, as (end, reference) readings, longest first.

    `meant` is set where the words are surely a reference, and is what to report if none is known.
    """

    start: int
    readings: tuple[tuple[int, Reference], ...]
    meant: Reference | None = None


@dataclass(frozen=True, slots=True)
class Link:
    start: int
    end: int
    url: str


OPAQUE = "\ufffc"
"""Stands in for each character that no reference may touch: code, pictures and other links."""

_DIGIT = re.compile(r"\d")
_NUMBER = r"(?>[A-Z]?\d{1,4}(?:\.\d{1,4}|[a-z]{1,2}\d{0,3}){0,6})"
_NOT_A_QUANTITY = (
    r"(?![\w%°″]|(?<!\.\d)(?<!\.\d\d)(?<=\d)[\"”]|[.,/]\d"
    r"|[ -]?(?i:inch(?:es)?|feet|foot|ft|[cmk]?m|met(?:er|re)s?|miles?|lbs?|kg|times)\b)"
)
_AND = r"(?:,? (?:and|or|&) |, )"
_AND_OR_TO = rf"(?:{_AND}| to | ?[–-] ?)"
_CITED_NUMBER = re.compile(
    r"(?:\b(?P<word>(?i:rule|section|regulation|article))(?P<many>s)?\s|§(?P<signs>§)?\s?)"
    rf"(?P<value>{_NUMBER}){_NOT_A_QUANTITY}"
)
_CITED_PAGE = re.compile(
    r"(?<![\w.])(?i:page(?P<many>s)?\s|p(?P<signs>p)?\.\s?|pg\.?\s?)(?P<value>\d{1,4})(?!\w|\.\d)"
)
_FURTHER_NUMBER = re.compile(rf"{_AND_OR_TO}(?P<value>{_NUMBER}){_NOT_A_QUANTITY}")
_BARE_NUMBER = re.compile(rf"(?<![\w.,/$£€+−-]){_NUMBER}{_NOT_A_QUANTITY}")
_MANY_PARTS = re.compile(r"[A-Z]?\d+(?:\.\d+\.\d|\.\d+[a-z]|[a-z]+\d).*|[A-Z]\d+[a-z].*")
_DICE = re.compile(r"\d+d(?:2|3|4|6|8|10|12|20|66|100)|\d+x\d+")

_SEE = re.compile(r"\b[Ss]ee(?: also)?:? ")
_EYESIGHT = re.compile(
    r"(?:\b(?:can|cannot|could|may|might|must|will|not|to|you|they|we|who|that)|n['’]t)"
    r"(?: also| still| only)? $",
    re.IGNORECASE,
)
_WORD = r"\w[\w'’/-]{0,40}+"
_PHRASE = re.compile(rf"{_WORD}(?:(?:[,:]? | & ){_WORD}){{0,7}}(?: \(\w{{1,12}}\))?")
_PHRASE_PART = re.compile(rf"{_WORD}|\(\w+\)")
_NAME = re.compile(
    rf"{_WORD}(?:(?: (?:of|the|an?|to|in|on|with|from)){{0,2}} (?=[A-ZÀ-Þ]){_WORD}){{0,7}}"
)
_QUOTED = re.compile(r"[“\"‘«]([^“”\"«»\n\ufffc]{1,100}?)[.,;]?(?:[”\"»]|’(?!\w))")
_LEAD_IN = re.compile(r"(?:the (?:(?:section|chapter|rules?) (?:on|for) )?)?")
_KIND_OF_PLACE = re.compile(r" (?:section|rules?|table|chapter)\b")
_SEPARATOR = re.compile(rf"{_AND}| (?:(?:and|or) )?(?=[“\"])")
_NOT_A_NAME = re.compile(
    r"(?i:above|below|also|next|previous|here|overleaf|pages?|pp?|pg)\b"
    r"|(?i:rules?|sections?|regulations?|articles?) [A-Z]?\d|[A-Z]?\d"
)
_NUMBERED_PLACE = re.compile(r"(?i:table|figure|fig|diagram|chapter|appendix|part|step|example)\b")
_SMALL_WORDS = frozenset({"a", "an", "and", "for", "in", "of", "on", "or", "the", "to", "with"})
_LONGEST_LIST = 8

_RULE_PATH = re.compile(r"\.\./([^/\s?#.]+)/?(?:#[\w-]*)?")
_CODE_OR_LINK = re.compile(
    r"\\.|`+[^`]+`+|(?P<picture>!)?\[[^\[\]]*\]\((?P<target>[^()\s]*)[^()]{0,200}\)"
)


def slug_reference(target: str) -> Reference | None:
    """The rule that a Markdown link's target names, if it is `../slug/`."""
    match = _RULE_PATH.fullmatch(target)
    return Reference("slug", unquote(match[1])) if match else None


def find_mentions(text: str) -> tuple[Mention, ...]:
    """Whatever could be a reference in text as a reader sees it, in order."""
    mentions: list[Mention] = []
    # Most text has neither, which is far quicker to see than that no pattern fits.
    if _DIGIT.search(text):
        mentions += _cited(text, _CITED_NUMBER, "number")
        mentions += _cited(text, _CITED_PAGE, "page")
        mentions += _bare_numbers(text)
    if "see" in text or "See" in text:
        mentions += _titles(text)
    return tuple(sorted(mentions, key=lambda mention: mention.start))


def follow(mentions: Sequence[Mention], link: Linker) -> Iterator[Link | Reference]:
    """A link for each mention that is known, and the reference for each sure one that isn't."""
    taken = 0
    for mention in mentions:
        if mention.start < taken:
            continue
        for end, reference in mention.readings:
            if url := link(reference):
                yield Link(mention.start, end, url)
                taken = end
                break
        else:
            if mention.meant:
                yield mention.meant


def dangling_references(markdown: str, link: Linker) -> list[Reference]:
    """The sure references that lead nowhere, each once."""
    dangling: list[Reference] = []

    def hide(match: re.Match[str]) -> str:
        reference = None if match["picture"] else slug_reference(match["target"] or "")
        if reference and not link(reference):
            dangling.append(reference)
        return match[0] if match[0].startswith("\\") else OPAQUE

    for block in split_blocks(markdown):
        if block.kind is BlockKind.CODE:
            continue
        for piece in re.split(r"\n|<br>| \| ", block.text):
            mentions = find_mentions(plain_text(_CODE_OR_LINK.sub(hide, piece)))
            dangling += (found for found in follow(mentions, link) if isinstance(found, Reference))
    return list(dict.fromkeys(dangling))


def _cited(text: str, cue: re.Pattern[str], kind: Literal["number", "page"]) -> Iterator[Mention]:
    """Numbers after a word such as "rule" or "p.", and the rest of a list after its plural."""
    for first in cue.finditer(text):
        match: re.Match[str] | None = first
        start = first.start()
        while match:
            reference = Reference(kind, match["value"])
            sure = kind == "number" and (match is first or not reference.value.isdigit())
            yield Mention(start, ((match.end(), reference),), reference if sure else None)
            plural = first["many"] or first["signs"]
            if match := _FURTHER_NUMBER.match(text, match.end()) if plural else None:
                start = match.start("value")


def _bare_numbers(text: str) -> Iterator[Mention]:
    for match in _BARE_NUMBER.finditer(text):
        number, (start, end) = match[0], match.span()
        before = text[max(start - 9, 0) : start].lower()
        bracketed = before.endswith("(") and text.startswith(")", end)
        pointed_at = not number.isdigit() and (bracketed or before.endswith(("see ", "see also ")))
        if (pointed_at or _MANY_PARTS.fullmatch(number)) and not _DICE.fullmatch(number):
            yield Mention(start, ((end, Reference("number", number)),))


def _titles(text: str) -> Iterator[Mention]:
    for cue in _SEE.finditer(text):
        before = text[max(cue.start() - 20, 0) : cue.start()]
        if _EYESIGHT.search(before):
            continue
        position, bracketed = cue.end(), before.endswith("(")
        for _ in range(_LONGEST_LIST):
            mentions, end = _title_at(text, position, any_case=bracketed)
            yield from mentions
            if not mentions or not (separator := _SEPARATOR.match(text, end)):
                break
            position, bracketed = separator.end(), False


def _title_at(text: str, position: int, *, any_case: bool) -> tuple[list[Mention], int]:
    """The mentions of one title, and where a list of titles would go on."""
    lead_in = _LEAD_IN.match(text, position)
    start = lead_in.end() if lead_in else position
    if quoted := _QUOTED.match(text, start):
        reference = Reference("title", quoted[1])
        meant = reference if quoted[1][0].isupper() else None
        return [Mention(quoted.start(1), ((quoted.end(1), reference),), meant)], quoted.end()
    phrase, name = _PHRASE.match(text, start), _NAME.match(text, start)
    if not phrase or not name or _NOT_A_NAME.match(text, start):
        return [], start
    capitalised = text[start].isupper()
    names_a_place = start > position and _KIND_OF_PLACE.search(text, position + 3, phrase.end())
    if not (capitalised or any_case or names_a_place):
        return [], start
    readings = tuple(
        (part.end(), Reference("title", text[start : part.end()]))
        for part in reversed(list(_PHRASE_PART.finditer(text, start, phrase.end())))
        if part[0] not in _SMALL_WORDS
    )
    # A table's or a figure's name is often a caption, which is no rule and so can't dangle.
    is_caption = _NUMBERED_PLACE.match(text, start) or text.startswith(" table", name.end())
    meant = Reference("title", name[0]) if capitalised and not is_caption else None
    return [Mention(start, readings, meant)], name.end()
