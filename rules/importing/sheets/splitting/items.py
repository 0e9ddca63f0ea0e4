"""Whether a line starts an item, and which rule that item is about."""

import re
from dataclasses import replace

from rules.importing.sheets.citations.names import is_title_case
from rules.importing.sheets.citations.phrases import rule_mentioned
from rules.importing.sheets.citations.scanner import Scanner
from rules.importing.sheets.citations.targets import Target
from rules.importing.sheets.instructions.clauses import read_clause
from rules.importing.sheets.instructions.described_values import read_described_value
from rules.importing.sheets.instructions.openings import Opening, read_opening
from rules.importing.sheets.lines.signs import SHEET_WORDS
from rules.importing.sheets.lines.wraps import is_finished
from rules.text.changes import Unit

_LABELS = re.compile(
    r"(?:last )?updated?|edit|version|date|author|by|source|credits?|p\.?s\.?|warning|tip|important"
    r"|contact|disclaimer|exception|see(?: .*)?|for example|remember|tl;dr|effect|cost|special",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"[.!?:]\s+(?=[A-Z])")
_LOOKS_BACK = re.compile(r"\b(?:was|were|too|we|intended)\b", re.IGNORECASE)
_LONGEST_PREFACE = 1200


def is_located_item(opening: Opening) -> bool:
    """Whether a page or number with no instruction opens this line, and isn't just mentioned."""
    lead = opening.lead
    if not (lead.located or lead.tag):
        return False
    if lead.names and _LABELS.fullmatch(lead.names[0]):
        return False
    if opening.mark == ":" or (opening.mark and opening.mark not in ".,"):
        return True
    if opening.rest[:1].islower():
        return False
    return all(map(is_title_case, lead.names)) or not (opening.mark or opening.rest)


def is_named_item(opening: Opening) -> bool:
    """Whether this is a name, a colon and what could be a rule."""
    lead = opening.lead
    if not lead.names or opening.mark != ":" or _LABELS.fullmatch(lead.names[0]):
        return False
    if lead.steps or lead.book:
        return True
    stated = len(opening.rest.split()) > 2 or not opening.rest.isascii()
    return lead.names[0][0].isalpha() and stated and is_finished(opening.rest)


def find_later_clause(opening: Opening) -> tuple[str, Opening]:
    """Look past an author's reasons for an instruction in the same paragraph."""
    if opening.clause:
        return "", opening
    for end in _SENTENCE_END.finditer(opening.rest, 0, _LONGEST_PREFACE):
        scanner = Scanner(opening.rest[end.end() :])
        scope = Target(steps=list(opening.lead.steps))
        clause = read_clause(scanner, scope, cited=False)
        # A rule may tell players to lower a value too, but it doesn't speak of the past.
        if not clause and _LOOKS_BACK.search(opening.rest, 0, end.end()):
            clause = read_described_value(scanner, scope, cited=True)
        if clause:
            lead = opening.lead
            if not (lead.names or lead.number or clause.target.names):
                lead = replace(lead, names=rule_mentioned(opening.rest[: end.end()]))
            found = replace(opening, lead=lead, clause=clause, rest=scanner.rest)
            return opening.rest[: end.end()].strip(), found
    return "", opening


def part_named_by(heading: str) -> Target | None:
    """A heading with no page may still cite a part of a rule: "Sloop, Shallow Draught ability"."""
    opening = read_opening(heading)
    lead = opening.lead
    return lead if lead.names and lead.steps and not (opening.rest or opening.clause) else None


def read_change_of_value(text: str, heading: str) -> Opening | None:
    """A heading that could open a new rule names a printed one, if a stat is changed under it."""
    opening = read_opening(text, Target(names=[heading]))
    if not opening.clause or opening.lead.cites or SHEET_WORDS.search(heading):
        return None
    target = opening.clause.target
    is_value = any(step.unit is Unit.CELL for step in target.steps) or any(
        map(str.isdigit, target.words or "")
    )
    return opening if is_value and not target.cites else None


def target_of(opening: Opening) -> Target:
    return opening.lead.narrowed(opening.clause.target) if opening.clause else opening.lead
