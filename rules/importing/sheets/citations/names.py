"""A rule's name where a citation gives it: all the words up to the next separator."""

import re
from dataclasses import replace

from rules.importing.sheets.citations.addresses import named_step, read_step
from rules.importing.sheets.citations.locators import PAGE, read_brackets
from rules.importing.sheets.citations.scanner import END, MARK_OR_END, Scanner, phrase
from rules.importing.sheets.citations.targets import Target
from rules.importing.sheets.citations.vocabulary import ANY_VERB
from rules.text.changes import Step, Unit

_LONGEST = 100
_MOST_WORDS = 10
_BREAK = re.compile(
    r"\s[-–—>|]+\s|—|(?<=\D)–|:|,|\.(?=[*_]*(?:\s|$))|\s[*_]*(?=[(\[])|\n|$"
    r"|(?P<page>\s)(?=(?i:pages? |pp?\. ?|pg\.? ?)[0-9])"
)
_ABBREVIATION = re.compile(r"(?:\b(?:vs|no|st|mr|dr|mk|lt|sgt|capt|etc)|\b\w)$", re.IGNORECASE)
_NUMBERED = re.compile(r"(?:scenario|mission|chapter|part|phase|act|step) \w{1,5}", re.IGNORECASE)
_ENDS_TITLE = phrase(r"[:,]|[-–—](?=\s)")
# A title that is shouted keeps its commas: "Ready, Aim, Fire!"
_ENDS_CRY = re.compile(r"(?:\w+, )?\w+!")
_OWNED = re.compile(r"(?P<owner>.+)['’]s? [“\"‘](?P<name>.+)[”\"’]")
_SERIES = re.compile(r"(?:\w+, )+\w+,? (?:and|&) \w+[*_]*(?:$|[:.,]| [-–—(])")
# The headings under which books list rules of one kind.
CATEGORY = re.compile(
    r"\b(?:abilities|traits|rules|stratagems|relics|artefacts|enhancements|spells|prayers|powers"
    r"|tactics|cards|options|feats|skills|actions|weapons|wargear|items)$",
    re.IGNORECASE,
)
_IN_LOWER_CASE = re.compile(
    r"^In (?!(?:the|an?|this|each|all|both|any|general|addition)\b)(?=[a-z])"
)
_IN_THE = re.compile(r"^(?:[Ii]n|[Oo]n|[Uu]nder) the ")
_UNDER = phrase("under")
TABLE_NUMBER = phrase(r"(?:in )?table [0-9]+[-–.][0-9]+:(?= (?-i:[A-Z])[^:.]{1,60}[(,:])")
_SUBTITLE_END = re.compile(r"\.[*_]*\s| \([Pp]|, ")
_OF_TEXT = re.compile(r"\b(?:to|with|sentence|paragraph|bullet|rule)\b", re.IGNORECASE)
_CITED_TITLE = re.compile(r"(?!See\b)[^.:()]{1,60} \((?i:pages? |pp?\. ?|pg\.? ?)[0-9]+\)[*_]*")
_WITH_KIND = re.compile(
    r"[Ii]n the (?P<in>.+) [a-z]+|(?P<name>.+?) (?:section|sidebar|feat|spell|(?:special )?rule)"
)
_AFTER_COMMA = phrase("the|in|under|on|rules? text|after|before|at the")
_SMALL_WORDS = frozenset(
    {"a", "an", "and", "as", "at", "by", "for", "from", "in", "into", "of", "on", "or"}
    | {"the", "to", "vs", "vs.", "with", "&", "-", "–", "—"}
)
_SENTENCE_WORDS = frozenset(
    {"is", "are", "was", "were", "may", "must", "can", "cannot", "should", "will", "has", "have"}
    | {"you", "i", "we", "it", "if", "when", "this", "these", "that", "following", "follows"}
)


def read_name(scanner: Scanner, target: Target) -> bool:
    start = scanner.at
    scanner.take(_UNDER)
    quoted = scanner.quote()
    if quoted and (scanner.sees(MARK_OR_END) or (target.located and quoted.endswith(","))):
        target.names.append(quoted.removesuffix(",") if target.located else quoted)
        return True
    scanner.at = start
    is_table = scanner.take(TABLE_NUMBER)
    end = _name_end(scanner.text, scanner.start, split_commas=target.located)
    name = re.sub(r"\*+|(?<!\w)_+|_+(?!\w)", "", scanner.text[scanner.start : end]).strip()
    if not is_name(name):
        return False
    scanner.move_to(end)
    if is_table:
        target.steps.append(Step(Unit.TABLE, name=name))
    elif owned := _OWNED.fullmatch(name):
        target.names += [owned["owner"], owned["name"]]
        target.label = name
    else:
        _add(target, name)
    return True


def ends_quoted_title(scanner: Scanner, quoted: str) -> bool:
    """Whether what was just quoted, after a page, is a heading rather than words to change."""
    ended = scanner.sees(_ENDS_TITLE) or scanner.text[: scanner.at - 1].endswith(",")
    opens_line = not ANY_VERB.search(scanner.text, 0, max(scanner.text.find(quoted), 0))
    return bool(ended) and opens_line and is_title_case(quoted)


def _add(target: Target, name: str) -> None:
    """A name may end in the noun for its kind, as "Winds table" does."""
    head, _, noun = name.rpartition(" ")
    ahead = Scanner(noun)
    if head and noun.islower() and (step := named_step(ahead, head)) and ahead.sees(END):
        target.steps.append(replace(step, name=_IN_THE.sub("", head)))
    elif (kind := _WITH_KIND.fullmatch(name)) and is_title_case(kind["in"] or kind["name"]):
        target.names.append(kind["in"] or kind["name"])
    elif noun == "Section" and target.above and is_title_case(head):
        # On its own, "Rifle Section" is as likely to be the whole name.
        target.names.append(head)
    else:
        target.names.append(_IN_LOWER_CASE.sub("", name))


def _name_end(text: str, start: int, *, split_commas: bool) -> int:
    window = text[start : start + 3 * _LONGEST]
    for stop in _BREAK.finditer(window):
        after = Scanner(window[stop.end() :])
        if stop["page"]:
            ends = _is_title_before_page(window[: stop.start()])
        elif stop[0] == ".":
            ends = not _ABBREVIATION.search(window, 0, stop.start()) or not after.rest
        elif stop[0] == ":":
            numbered = _NUMBERED.fullmatch(window, 0, stop.start())
            cited_after = not split_commas and _CITED_TITLE.fullmatch(after.rest)
            ends = not ((numbered or cited_after) and _is_subtitle(after.rest))
        elif stop[0] == ",":
            listed = _is_series(window)
            ends = _starts_more(after) or (split_commas and not listed and _starts_name(after.rest))
        elif stop[0].strip("*_").isspace() and stop[0] != "\n":
            ends = read_brackets(after, Target())
        else:
            ends = True
        if ends:
            return start + stop.start()
    return start


def _is_title_before_page(text: str) -> bool:
    """As in "Rules Reference page 7", but not "See page 7" or "Turn to page 7"."""
    last = "".join(text.lower().split()[-1:])
    return is_title_case(text) and last not in _SMALL_WORDS and last not in ("see", "also")


def _is_series(text: str) -> bool:
    """Whether commas part like things, as in "Smoke, Fog and Night", and so make no path."""
    return bool(_SERIES.match(text)) and not CATEGORY.search(text.partition(",")[0])


def path_of(title: str) -> list[str]:
    """The names in a heading such as "Ploys, Slip Away", outermost first."""
    names = title.split(", ")
    return names if all(map(is_title_case, names)) and not _is_series(title) else [title]


def _starts_name(text: str) -> bool:
    return text[:1].isupper() and not _ENDS_CRY.match(text)


def _is_subtitle(text: str) -> bool:
    text = _SUBTITLE_END.split(text, maxsplit=1)[0]
    instructs = ANY_VERB.match(text) and (" " not in text or _OF_TEXT.search(text))
    return is_title_case(text) and text[-1].isalnum() and not instructs


def _starts_more(after: Scanner) -> bool:
    if any(after.sees(pattern) for pattern in (PAGE, ANY_VERB, _AFTER_COMMA)):
        return True
    return read_step(after, Target()) or bool(
        re.match(
            r"[^,:]{1,60}(?:, [^,:]{1,60})? (?:column|row|[Ss]ection|[Aa]bility)\b", after.rest
        )
    )


def is_name(text: str) -> bool:
    """Whether these words could be a title, rather than the start of a sentence."""
    words = text.split()
    if not words or len(text) > _LONGEST or len(words) > _MOST_WORDS or not text[0].isalnum():
        return False
    if is_title_case(text):
        return True
    sentence_like = any(word.lower() in _SENTENCE_WORDS for word in words)
    return len(words) <= 6 and not text[0].islower() and not sentence_like


def is_title_case(text: str) -> bool:
    words = [word for word in text.split() if word not in _SMALL_WORDS]
    return bool(words) and not any(word[0].islower() for word in words)
