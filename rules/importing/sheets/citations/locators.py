"""Pages, rule numbers, books and the tags that stand beside them."""

import re

from rules.importing.sheets.citations.addresses import read_step
from rules.importing.sheets.citations.scanner import END, Scanner, phrase
from rules.importing.sheets.citations.targets import Target

_PAGE_WORD = r"(?:pages?|pgs?\.?|pp?\.?)\s*"
_PAGE_NUMBER = r"(?P<page>[0-9]{1,4})(?![0-9]|\.[0-9])"
_CODE = r"(?-i:[A-Z][A-Z0-9]{0,7})"
_SPAN = (
    rf"(?:(?:[-–]|\s[-–]\s(?=[0-9]+\s?[-–—:,.)])| to )(?P<last>[0-9]{{1,4}}))?(?P<code>{_CODE})?"
)
PAGE = phrase(_PAGE_WORD + _PAGE_NUMBER + _SPAN)
_MORE_PAGES = phrase(
    rf"(?P<joint>\+|(?:,\s*)?and|,?\s*&|,|/)\s*(?:{_PAGE_WORD})?{_PAGE_NUMBER}{_SPAN}"
    r"(?! (?:sentence|paragraph|bullet))"
)
# A longer word in capitals is as likely to be a title.
_CODE_FIRST = re.compile(
    r"^(?P<name>[\w’' ,*-]{0,100}?)\b(?P<code>[A-Z]{2}[0-9]?) "
    r"(?P<pages>pp?\. ?[0-9]+(?:[-–][0-9]+)?)(?=[*_]*[:,])"
)
_LONGEST_SPAN = 50
_SIDE = phrase("(?:left|right)(?:-hand)? column|line [0-9]+(?=[,:])")
_HINT = phrase(r",?\s*(?:(?:column|col\.?|line) [0-9]+|(?:left|right)(?:-hand)? column)")

_DOTTED = r"[0-9]{1,4}[a-z]?(?:\.(?:[0-9]{1,4}[a-z]{0,2}|(?-i:[A-Z]))){1,6}"
_NUMBER_WORD = r"(?:(?:rule|section|case|clause)s?|§+|card #)\s*"
_NUMBER = phrase(
    rf"{_NUMBER_WORD}(?P<named>{_DOTTED}|(?-i:[A-Z]?[0-9][0-9a-z]{{0,8}})(?:\.[0-9]+)*)"
    r"|step (?P<letter>(?-i:[A-Z]))"
)
_BARE_NUMBER = phrase(rf"(?P<named>(?-i:[A-Z])?{_DOTTED})(?![\"”″%])")
_MORE_NUMBERS = phrase(rf"(?:(?:,\s*)?(?:and|&)|[,/])\s*(?P<named>{_DOTTED})")
_RULE, _BOOK = phrase("rule"), phrase("book")

BOOK_TITLE = re.compile(
    r"\b(?:\w*book|manual|guide|expansion|supplement|codex|battletome|compendium"
    r"|rules reference|core rules|learn to play)\b"
    r"(?:[ ,(]+(?:v?[0-9][\w.]*|edition|printing)\)?){0,3}$",
    re.IGNORECASE,
)
_BOOK_CODE = re.compile(r"[A-Z]{2}[A-Z0-9]{0,6}")
_CARD = re.compile(r"(?:(?P<set>[A-Z][^\d,]{1,40}?),? #?|#)(?P<number>[0-9]{1,4}[a-z]?)")
_BRACKETS = phrase(r"\((?P<round>[^()\n]{1,200})\)|\[(?P<square>[^\[\]\n]{1,200})\](?![(\[])")
_OTHER = phrase(r"[^,;]+?(?=\s*(?:[,;]|$| p(?:ages?|gs?|p)?\.?\s*[0-9]))")
_FILLER = phrase(r"[;,]|(?:see|on|of|in)(?: the)?")
_TAG = re.compile(r"addition|omission|clarification|correction|change|errat(?:um|a)|deletion", re.I)
_VERSION = re.compile(
    r"new|updated?|revised|(?:(?:new|added|updated) in )?(?:v|version )[0-9][\w.]*"
    r"|\w+ printing|(?:new|added|updated|revised):? [\w ,./-]*[0-9]",
    re.IGNORECASE,
)


def with_code_last(line: str) -> str:
    """A line that opens by citing "RB p. 4", with that in the form "p. 4RB"."""
    match = _CODE_FIRST.match(line)
    if not match or not all(word[0].isupper() for word in re.findall(r"\w{4,}", match["name"])):
        return line
    return match.expand(r"\g<name>\g<pages>\g<code>") + line[match.end() :]


def read_locator(scanner: Scanner, target: Target, *, bare_numbers: bool = False) -> bool:
    return (
        _read_pages(scanner, target)
        or _read_number(scanner, target, bare_numbers)
        or read_brackets(scanner, target)
        or bool(scanner.take(_SIDE))
    )


def _read_pages(scanner: Scanner, target: Target) -> bool:
    match = scanner.take(PAGE)
    if not match:
        return False
    target.pages = []
    if match["last"] and " – " in match[0].replace("-", "–") and not _ascends(match):
        # In "Page 95 – 3. Attack", the dash leads to a numbered title.
        target.pages.append((int(match["page"]),))
        scanner.at = match.end("page")
        return True
    while match:
        pages = _span(int(match["page"]), int(match["last"] or match["page"]))
        if match.groupdict().get("joint") == "+":
            pages = target.pages.pop() + pages
        target.pages.append(pages)
        target.book = match["code"] or target.book
        match = scanner.take(_MORE_PAGES)
    while scanner.take(_HINT):
        pass
    return True


def _ascends(match: re.Match[str]) -> bool:
    return 0 < int(match["last"]) - int(match["page"]) <= _LONGEST_SPAN


def _span(first: int, last: int) -> tuple[int, ...]:
    if last < first:
        # "112-13" leaves out the digits that stay the same.
        last = int(str(first)[: -len(str(last))] + str(last))
    return tuple(range(first, last + 1)) if 0 <= last - first <= _LONGEST_SPAN else (first, last)


def _read_number(scanner: Scanner, target: Target, bare: bool) -> bool:
    match = scanner.take(_NUMBER) or (scanner.take(_BARE_NUMBER) if bare else None)
    if match:
        target.number = match["named"] or match["letter"]
        while more := scanner.take(_MORE_NUMBERS):
            target.other_numbers.append(more["named"])
    return bool(match)


def read_brackets(scanner: Scanner, target: Target) -> bool:
    """Take brackets that cite or tag. Others, as in "Ram (X)", are part of a name."""
    match = scanner.sees(_BRACKETS)
    found = _bracketed((match["round"] or match["square"]).strip()) if match else None
    if not match or found is None:
        return False
    scanner.move_to(match.end())
    vars(target).update(vars(target.narrowed(found)))
    return True


def _bracketed(text: str) -> Target | None:
    if _TAG.fullmatch(text):
        return Target(tag=text.lower())
    if _VERSION.fullmatch(text):
        return Target(version_mark=text)
    if text.lower() in ("new rule", "new case", "new section"):
        return Target(tag="new rule")
    if text.lower() == "no rule":
        return Target(tag="general")
    scanner, target = Scanner(text), Target()
    others = []
    while not scanner.sees(END):
        if scanner.take(_FILLER) or _read_cited_part(scanner, target):
            continue
        if not (other := scanner.take(_OTHER)):
            return None
        others.append(other[0].strip("*_ "))
    book = ", ".join(others)
    if target.cites or target.steps or _BOOK_CODE.fullmatch(book) or BOOK_TITLE.search(book):
        target.book = target.book or book
        return target
    card = _CARD.fullmatch(text)
    return Target(number=card["number"], book=card["set"] or "") if card else None


def _read_cited_part(scanner: Scanner, target: Target) -> bool:
    start = scanner.at
    if scanner.take(_RULE) and (number := scanner.quote()):
        target.number = number
        return True
    scanner.at = start
    if scanner.take(_BOOK) and (book := scanner.quote()):
        target.book = book
        return True
    scanner.at = start
    return (
        _read_pages(scanner, target)
        or _read_number(scanner, target, bare=True)
        or read_step(scanner, target)
    )
