"""Questions and answers: how they show without their markers, and what they are about."""

import re

from rules.importing.sheets.citations.locators import PAGE, read_brackets, read_locator
from rules.importing.sheets.citations.scanner import END, Scanner
from rules.importing.sheets.citations.targets import Target
from rules.importing.sheets.lines.chunks import Chunk, Shape
from rules.importing.sheets.lines.markers import Topic, read_aside
from rules.importing.sheets.lines.signs import emphasis_of, without_emphasis

FAQ = re.compile(r"\b(?:faqs?|questions|q ?(?:&|and) ?as?|rulings|clarifications)\b", re.I)
_ASKS = re.compile(r"\?[*_”\"]{0,3}(?: ?[(\[][^()\[\]]{1,80}[)\]])?[*_]{0,3}$")
_YES_OR_NO = re.compile(r"[*_]*(?:Yes|No|Never|Always)\b[*_]*(?:[.,;!]| [-–—]|$)")
_RUN_IN = re.compile(r"(\*\*|\*|__)([^*_]{5,400}\?(?: \([^()]{1,80}\))?)\1\s+(?=[^\s(])")
_LAST_BRACKETS = re.compile(r"[(\[][^()\[\]]{1,80}[)\]]\.?$")
_FIRST_BRACKETS = re.compile(r"[(\[][^()\[\]]{1,80}[)\]]:?")
_MENTION = re.compile(r"\b(?:pages?|pg\.|p\.|rule(?= [0-9]+\.[0-9])) ?[0-9]", re.IGNORECASE)


def unmarked_question(chunk: Chunk, below: Chunk | None, *, in_faq: bool) -> tuple[str, str] | None:
    """A question with no "Q:", and any answer on the same line."""
    if run_in := _RUN_IN.match(chunk.text):
        answer = chunk.text[run_in.end() :]
        return (run_in[2], answer) if in_faq or _YES_OR_NO.match(answer) else None
    if below is None or below.shape is Shape.HEADING or not asks(chunk.text):
        return None
    marker = read_aside(below.text)
    answered = marker[0].topic is Topic.ANSWER if marker else _YES_OR_NO.match(below.text)
    set_off = emphasis_of(chunk) or not chunk.text.startswith("Why")
    if answered or (in_faq and set_off and not marker and not asks(below.text)):
        return without_emphasis(chunk.text), ""
    return None


def asks(text: str) -> bool:
    return bool(_ASKS.search(text[-100:]))


def cited_in(question: str) -> tuple[Target, str]:
    """The citation in brackets before or after a question, and the question without it."""
    last = _LAST_BRACKETS.search(question, max(0, len(question) - 90))
    for match in filter(None, (last, _FIRST_BRACKETS.match(question))):
        target, scanner = Target(), Scanner(match[0].rstrip(".:"))
        if read_brackets(scanner, target) and scanner.sees(END) and target.located:
            return target, (question[: match.start()] + question[match.end() :]).strip()
    scanner, target = Scanner(question), Target()
    if scanner.sees(PAGE) and read_locator(scanner, target) and scanner.next_character in ":-–—":
        return target, scanner.rest.lstrip(":-–— ")
    return mentioned_in(question), question


def mentioned_in(text: str) -> Target:
    """The page or rule number that a text mentions, if it mentions just one."""
    target = Target()
    mentions = list(_MENTION.finditer(text))
    if len(mentions) == 1:
        read_locator(Scanner(text[mentions[0].start() :]), target)
    return target
