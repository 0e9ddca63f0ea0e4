"""How a line opens: with a citation, an instruction, both or neither."""

import re
from dataclasses import dataclass, replace

from rules.importing.sheets.citations.addresses import read_step
from rules.importing.sheets.citations.locators import (
    BOOK_TITLE,
    read_brackets,
    read_locator,
    with_code_last,
)
from rules.importing.sheets.citations.names import (
    TABLE_NUMBER,
    ends_quoted_title,
    is_title_case,
    read_name,
)
from rules.importing.sheets.citations.phrases import read_target
from rules.importing.sheets.citations.scanner import END, MARK_OR_END, Scanner, opens_quote, phrase
from rules.importing.sheets.citations.targets import Target
from rules.importing.sheets.instructions.clause import Clause
from rules.importing.sheets.instructions.clauses import read_clause
from rules.importing.sheets.instructions.leftovers import PAGES, pages_differ
from rules.text.changes import Step, Unit

_MARK = phrase(r"\[[\sxX]\]|(?P<version>[✦★◆†])")
_SEPARATOR = phrase(r"[-–—>|]+(?![0-9])|[:,]|\.(?![^\s*_])")
_TAG = phrase(r"(?P<tag>errat(?:um|a)|correction|change|addition|omission|typo|fix)[*_]*\s?:")
_WHOLE_TEXT = phrase(r"rules? text(?=[*_]*(?::|$))")
_BRACKETED_NAME = phrase(r"\((?P<name>(?-i:[A-Z])[^().!?]{1,60})\)")
_LAST_NAME = phrase(
    r"(?:(?:feat|spell|ability|action|trait|power|weapon|special rule): )?"
    r"(?P<name>[^\W\d_][\w'’-]*+(?: [^\W\d_][\w'’-]*+){0,5})(?=[*_]*$)"
)
_ENDS_NAME = phrase(r":|[-–—]\s")
_ONLY_A_PART = re.compile(
    r"\b(?:para(?:graph)?|sentence|bullet|line|row|column|point|item|entry)s?\b|¶"
    r"|(?:^step [0-9]+|^table [0-9]+|\btable|\bchart)$",
    re.IGNORECASE,
)
_THE = phrase("(?:in )?the|in")


@dataclass(frozen=True, slots=True)
class Opening:
    """`lead` is the citation, `rest` what is left of the line, and `mark` what came before that."""

    lead: Target
    clause: Clause | None
    rest: str
    mark: str = ""


def read_opening(text: str, context: Target | None = None) -> Opening:
    """`context` is a citation on the line above that still waits for its instruction."""
    scanner = Scanner(with_code_last(text))
    lead = Target(steps=list(context.steps) if context else [])
    while mark := scanner.take(_MARK):
        lead.version_mark = mark["version"] or lead.version_mark
    mark_before, named_before_colon = "", False
    while not scanner.sees(END):
        start = scanner.at
        cited = context is not None or _is_citation(lead, mark_before)
        if not (_sees_title(scanner, lead) or _only_names(scanner, lead)) and (
            clause := read_clause(scanner, _scope(lead, context), cited=cited)
        ):
            if pages_differ(lead if lead.pages else context or lead, clause.target):
                clause.target.doubt = PAGES
            return Opening(_settled(lead), clause, scanner.rest)
        scanner.at = start
        if not _read_cited_part(scanner, lead, cited, names=not named_before_colon):
            break
        separator = scanner.take(_SEPARATOR)
        mark_before = separator[0] if separator else ""
        if mark_before == "." and lead.located and lead.names:
            _read_last_name(scanner, lead)
        named_before_colon |= mark_before in (":", ".") and bool(lead.names)
    return Opening(_settled(lead), None, scanner.rest, mark_before)


def _read_last_name(scanner: Scanner, lead: Target) -> None:
    """In "p. 9. Smith. Repair", a title that ends the line with no stop is a rule of the Smith."""
    last = scanner.sees(_LAST_NAME)
    if last and is_title_case(last["name"]) and not _sees_instruction(scanner):
        scanner.take(_LAST_NAME)
        lead.names.append(last["name"])


def _sees_instruction(scanner: Scanner) -> bool:
    return _sees_clause(Scanner(scanner.rest)) or read_step(Scanner(scanner.rest), Target())


def _is_citation(lead: Target, mark: str) -> bool:
    """A name before a comma may only be how a sentence begins: "At Night, set Speed to 2"."""
    return bool(lead.located or lead.book or lead.tag or lead.steps or (lead.names and mark != ","))


def _scope(lead: Target, context: Target | None) -> Target:
    above = context.names if context else []
    names = _settled(replace(lead, names=list(lead.names))).names or lead.names
    return Target(names=list(names), steps=list(lead.steps), above=above)


def _only_names(scanner: Scanner, lead: Target) -> bool:
    """Whether a name comes next that could be taken for an instruction or its quoted words.

    "Remove Curse (p. 9): …" and "“Tacking”: …" are both names.
    """
    start = scanner.at
    ahead = Target()
    quoted = opens_quote(scanner.next_character)
    found = read_name(scanner, ahead) and not ahead.steps
    if found and quoted and lead.located:
        found = ends_quoted_title(scanner, ahead.names[-1])
    elif found and quoted:
        found = bool(scanner.sees(_ENDS_NAME) or read_brackets(scanner, ahead))
    elif found:
        found = is_title_case(ahead.names[-1]) and read_brackets(scanner, ahead)
        found = found and bool(scanner.take(_SEPARATOR)) and not scanner.sees(END)
    scanner.at = start
    return found


def _read_cited_part(scanner: Scanner, lead: Target, cited: bool, *, names: bool) -> bool:
    start = scanner.at
    if tag := scanner.take(_TAG):
        lead.tag = tag["tag"].lower()
        return True
    if read_locator(scanner, lead, bare_numbers=not lead.number):
        if lead.number or scanner.sees(MARK_OR_END) or not scanner.next_character.islower():
            return True
        # "Page 9 says that…" is a sentence about the book, unless an instruction follows.
        if _sees_clause(scanner):
            return True
        lead.pages = []
        scanner.at = start
        return False
    if lead.located and not lead.names and (name := scanner.take(_BRACKETED_NAME)):
        lead.names.append(name["name"])
        return True
    if lead.names and scanner.take(_WHOLE_TEXT):
        return True
    titled = names and _sees_title(scanner, lead)
    if (cited or lead.cites) and not titled and _read_address(scanner, lead):
        return True
    scanner.at = start
    if names and not lead.tag and _read_name(scanner, lead):
        return True
    scanner.at = start
    return False


def _sees_title(scanner: Scanner, lead: Target) -> bool:
    """Whether a title comes next that only looks like a part: "Step Three", "Table Quarters"."""
    start, ahead = scanner.at, Target()
    if not lead.located and read_locator(scanner, ahead, bare_numbers=True):
        scanner.take(_SEPARATOR)
    title_start = scanner.at
    if (lead.located or ahead.located) and not lead.names and read_step(scanner, Target()):
        scanner.at = title_start
        read_name(scanner, ahead)
    scanner.at = start
    name = "".join(ahead.names)
    return is_title_case(name) and not _ONLY_A_PART.search(name)


def _sees_clause(scanner: Scanner) -> bool:
    start = scanner.at
    found = read_clause(scanner, Target(), cited=True)
    scanner.at = start
    return found is not None


def _read_address(scanner: Scanner, lead: Target) -> bool:
    start = scanner.at
    scanner.take(_THE)
    if scanner.sees(TABLE_NUMBER) or not read_step(scanner, Target()):
        return False
    scanner.at = start
    found = read_target(scanner)
    if found.words is not None or not scanner.sees(MARK_OR_END):
        return False
    vars(lead).update(vars(lead.narrowed(found)))
    return True


def _read_name(scanner: Scanner, lead: Target) -> bool:
    found = Target(pages=lead.pages, number=lead.number, above=lead.names)
    quoted = opens_quote(scanner.next_character)
    if not read_name(scanner, found):
        return False
    name = found.names[-1] if found.names else ""
    stop = scanner.sees(_SEPARATOR)
    sure = quoted or (lead.located and is_title_case(name))
    if stop and stop[0] in ".," and name and not sure and not _fits_before(scanner, name, stop):
        return False
    if quoted and name.endswith((".", "!", "?")) and lead.cites:
        return False
    if [step.unit for step in lead.steps] == [Unit.TABLE] and lead.steps[0].name and name:
        lead.steps.append(Step(Unit.ROW, name=name))
        return True
    lead.names += found.names
    lead.steps += found.steps
    lead.label = found.label
    return True


def _fits_before(scanner: Scanner, name: str, stop: re.Match[str]) -> bool:
    """A full stop or a comma more often ends a short sentence or its first words than a name."""
    after = Scanner(scanner.text[stop.end() : stop.end() + 300])
    if is_title_case(name):
        return stop[0] == "," or not after.sees(END) or " " not in name
    return _sees_clause(after) or read_locator(after, Target()) or read_step(after, Target())


def _settled(lead: Target) -> Target:
    if lead.located and not lead.book and lead.names and BOOK_TITLE.search(lead.names[0]):
        lead.book = lead.names.pop(0)
    return lead
