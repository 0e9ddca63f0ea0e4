"""The stat that a change of value names, and the row that has it.

A bare "4" may be anywhere in a rule, so "Armour should be 6, not 4" keeps the name Armour.
"""

import re
from dataclasses import replace

from rules.importing.sheets.citations import vocabulary as verbs
from rules.importing.sheets.citations.phrases import without_kind
from rules.importing.sheets.citations.scanner import Scanner, phrase
from rules.importing.sheets.citations.targets import Target
from rules.importing.sheets.instructions.replacements import ITSELF
from rules.text.changes import Step, Unit

_NO_STAT = (
    "the|this|that|these|it|its|an?|in|on|of|for|from|to|and|should|is|are|has|have|was|now|been"
    "|reference|number|page|text|words?|rule|card|example|sentence|line|entry|[a-z]+(?<!spe)ed"
)
_WORD = rf"(?!(?:{_NO_STAT})\b)[^\W\d_]+"
_STAT = phrase(
    r"(?:(?:this \w+|(?:the )?(?P<owner>(?-i:[A-Z])[\w-]*(?: [\w-]+){0,2}?))['’]s? |the |its )?"
    rf"(?P<name>(?:rate|area|zone|arc) of \w+|{_WORD}(?: {_WORD})??)(?: characteristic)?"
    r"(?: (?:of|for) (?:this \w+|(?:an? |the )?"
    r"(?P<row>[\w’'-]+(?: (?!(?:when|if|in|on) )[\w’'-]+){0,3}?)))?"
    r"(?= (?:from|should (?:be|read|say)|is|are|was|has|have|goes|drops|\w+ed from)\b)"
)
_STARTS = re.compile(r"^|[:,.–—][*_]*\s")
_LONGEST_CITATION = 120
_VALUE = re.compile(r"[-+−]?[dD]?[0-9](?![0-9]*\.[0-9])")
_OWNED = re.compile(r"(?P<row>.+)['’]s? (?P<name>.+)")
# "Rate of Fire" is one name, so only an abbreviation or a common stat is parted from its "of".
_OF = re.compile(
    r"(?P<name>[A-Z]{2,4}|(?i:cost|price|range|speed|move|damage|weight|level))"
    r" of (?:the )?(?P<row>.+)"
)
_TABLE = re.compile(r"\b(?:table|chart)$", re.IGNORECASE)
# A value in a table needs a row, so there "Burst of the Carbine" and "Carbine range" are two names.
_OF_ROW = re.compile(r"(?P<name>.+) (?:of the|for(?: the)?) (?P<row>.+)")
_ROW_FIRST = re.compile(r"(?P<row>[A-Z][\w-]*(?: [A-Z][\w-]*)*) (?P<name>[a-z]+)")


def with_stat_named(target: Target, cited: list[str], written: str) -> Target:
    """`cited` names the rule, and `written` is the instruction's own words."""
    names = [*cited, *target.names]
    if names and not (target.steps or target.every) and _VALUE.match(target.words or ""):
        stat = _stat_in(written)
        if not stat or _is_rule(stat["name"], names):
            return target
        row = stat["row"] or stat["owner"]
        if row and not cited and len(names) == 1 and names[0] in stat[0]:
            # With no other rule named, what has the stat is the rule.
            return replace(target, names=[without_kind(row)], steps=_steps(None, stat["name"], []))
        return replace(target, steps=_steps(row, stat["name"], names))
    if not target.steps or any(step.unit is Unit.ROW for step in target.steps):
        return target
    *outer, last = target.steps
    label = last.name or ""
    owned = _OWNED.fullmatch(label) or _OF.fullmatch(label)
    if any(step.unit is Unit.TABLE for step in outer) or any(map(_TABLE.search, names)):
        owned = owned or _OF_ROW.fullmatch(label) or _ROW_FIRST.fullmatch(label)
    if last.unit is not Unit.CELL or not owned:
        return target
    if not (names or outer):
        return replace(target, names=[owned["row"]], steps=_steps(None, owned["name"], []))
    steps = _steps(owned["row"], owned["name"], names)
    return replace(target, steps=[*outer, *steps])


def _stat_in(written: str) -> re.Match[str] | None:
    """The stat opens the instruction, which may come after its citation."""
    for start in _STARTS.finditer(written, 0, _LONGEST_CITATION):
        scanner = Scanner(written[start.end() :])
        if not scanner.take(verbs.REPLACE):
            scanner.take(verbs.MOVES_VALUE)
        if stat := scanner.take(_STAT):
            return stat
    return None


def _steps(row: str | None, name: str, cited: list[str]) -> list[Step]:
    rows = [Step(Unit.ROW, name=row)] if row and not _is_rule(row, cited) else []
    return [*rows, Step(Unit.CELL, name=name)]


def _is_rule(name: str, cited: list[str]) -> bool:
    return name.casefold() in (*ITSELF, *map(str.casefold, cited))
