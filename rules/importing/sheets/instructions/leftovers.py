"""What an instruction says that its reading doesn't show.

The reader passes over words to reach a reading. This goes the other way: whatever in the author's
words points at text must be in the result, or else it is doubted.
"""

import re
from collections.abc import Iterator

from rules.importing.sheets.citations.addresses import read_step
from rules.importing.sheets.citations.locators import PAGE
from rules.importing.sheets.citations.scanner import Scanner, closing_quote
from rules.importing.sheets.citations.targets import Target
from rules.importing.sheets.instructions.clause import Clause
from rules.text.changes import Action, Position, Step, Unit

_WORD_OR_QUOTE = re.compile(r"(?<!\w)(?:[“\"‘']|\w+)")
_SMALLER = re.compile(r"\b(?:words?|phrase|term|number|clause|references?)\b")
_BESIDE_RULE = re.compile(
    r"\b(?:(?<!§ )heading(?! §)|title|example|diagram|caption|summary|footnote"
    r"|(?:left|right)(?:-hand)? column"
    r"|(?i:designer['’]?s['’]? note))\b"
)
_ADDED = re.compile(r"\bfollowing [\w’']+")
_LONGEST = 600

PLACE = "This names a place that the change doesn't show. Check where it applies."
PAGES = "This gives two different pages. Check which rule it is about."
WORDS = "This speaks of some words but doesn't quote them. Check what is to change."
BESIDE = "This points at “%s”, which the change doesn't show. Check where it applies."


def unreflected(clause: Clause, scope: Target, written: str) -> str:
    """`scope` is what the citation said, and `written` the instruction's own words."""
    target = clause.target
    if clause.action is Action.NOTE or clause.adds is Unit.RULE:
        return ""
    own = own_words(written, target)
    units = [step.unit for step in target.steps]
    said = [*(step for step in scope.steps if step.index), *_counted(own)]
    if len(set(units)) < len(units) or not all(_shows(clause, step) for step in said):
        return PLACE
    pages = (int(page["page"]) for page in PAGE.finditer(own) if _starts_word(page))
    if any(pages_differ(Target(pages=[(page,)]), target) for page in pages):
        return PAGES
    if clause.position in (Position.START, Position.END) and any(s.last for s in target.steps):
        return PLACE
    quotes = target.words or (clause.action is Action.DELETE and clause.text is None)
    if clause.action is not Action.INSERT and not quotes and _SMALLER.search(own):
        return "" if Unit.CELL in units or "following" in own else WORDS
    # Quoted words find their own place.
    beside = None if quotes else _BESIDE_RULE.search(_ADDED.sub("", own))
    return BESIDE % beside[0] if beside else ""


def pages_differ(cited: Target, said: Target) -> bool:
    first, second = ({page for place in each.pages for page in place} for each in (cited, said))
    return bool(first and second) and first.isdisjoint(second)


def _starts_word(match: re.Match[str]) -> bool:
    return not match.string[match.start() - 1 : match.start()].isalpha()


def own_words(written: str, target: Target) -> str:
    """Without quotations, old wording and names, which may hold any word."""
    written, kept, at = written[:_LONGEST], [], 0
    for mark in _WORD_OR_QUOTE.finditer(written):
        if mark.start() >= at and (close := closing_quote(written, mark.start())):
            kept.append(written[at : mark.start()])
            at = close + 1
    own = "§".join([*kept, written[at:]])
    for name in (target.old, target.words, *(step.name for step in target.steps), *target.names):
        if name and not _BESIDE_RULE.fullmatch(name):
            own = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", "§", own)
    return own


def _counted(text: str) -> Iterator[Step]:
    end = 0
    for word in _WORD_OR_QUOTE.finditer(text):
        scanner, found = Scanner(text), Target()
        scanner.at = word.start()
        if word.start() >= end and read_step(scanner, found):
            end = scanner.at
            yield from (step for step in found.steps if step.index)


def _shows(clause: Clause, said: Step) -> bool:
    # A new third bullet is put after the second, and one between two units after the first.
    slack = 1 if clause.action is Action.INSERT else 0
    return any(
        step.unit is said.unit and abs((step.index or 0) - (said.index or 0)) <= slack
        for step in (*clause.target.steps, *clause.target.others, *clause.also)
    )
