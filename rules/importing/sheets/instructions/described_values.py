"""A value that an author describes in their own words: "the cost of a mule goes from 3 to 4".

A long description says nothing that a machine can follow, but the old value does: the change is a
swap of words, which applies only if they occur once.
"""

import re
from dataclasses import replace

from rules.importing.sheets.citations import vocabulary as verbs
from rules.importing.sheets.citations.phrases import without_kind
from rules.importing.sheets.citations.scanner import STOP, Scanner, phrase
from rules.importing.sheets.citations.targets import Target
from rules.importing.sheets.instructions.clause import Clause
from rules.importing.sheets.instructions.replacements import ITSELF, word_swap
from rules.text.changes import Action, Step, Unit

_DESCRIPTION = phrase(
    r"(?!(?:you|each|if|when|maybe|perhaps|we|i)\b)[^\W\d][\w'’-]*+(?: [\w'’-]++){0,9}?"
    r"(?= (?:from|should|(?:has|have) (?:been|\w+ed)|(?:is|are|was) (?:now|\w+ed)"
    r"|goes|drops|is [-+−0-9]\S*"
    r"|(?:increas|decreas|reduc|rais|chang)e[ds]|lowered)\b)"
)
_LABEL = phrase(
    r"(?:(?:its|the (?P<owner>[\w-]+(?: [\w-]+){0,2}?)['’]s?|the|['’]s"
    r"|(?P<printed>this \w+['’]s)) )?(?:printed )?"
    r"(?!the|first|second|last|final|word|title|name|heading)(?P<name>[^\W\d]+(?: [^\W\d]+)??)"
    r"(?: (?:of|for) (?:this \w+|(?:an? |the )?(?P<row>[\w’'-]+(?: [\w’'-]+){0,3}?)))?"
    r"(?= (?:should be|is now|(?:(?:is|has been) )?\w+ed to)\b)"
)
_MOVED_LABEL = phrase(r"(?:the |its )?(?P<name>[^\W\d]+(?: [^\W\d]+)??) to")
_SHORT_LABEL = phrase(r"(?P<name>[^\W\d]+(?: [^\W\d]+)??):?(?= [-+−]?[0-9dD]\S* (?:->|→|=>))")
_NUMBER = (
    r"(?:(?:pg?\.\s?|page )?[-+−]?(?:[0-9]*D)?[0-9][\w+”″\"/%-]*+(?>[.,][0-9]+)*+"
    r"|one|two|three|four|five|six|seven|eight|nine|ten)"
)
_NO_UNIT = (
    "should|is|are|becomes?|to|and|not|rather|instead|in|on|at|as|so|for|because|if|when|throughout"
)
_AMOUNT = phrase(rf"{_NUMBER}(?: (?!(?:{_NO_UNIT})\b)[^\W\d]+){{0,2}}")
_FROM, _TO = phrase("from"), phrase(r"(?:\. )?to")
_LONGEST_VALUE = 3
_ABBREVIATED = re.compile(r" (?:lb|ft|oz)$")
_STATES = phrase(r"is|should (?:have|cost|refer to|show|list|give|deal|take)")
_NOT = phrase(r"\.?[,(]?\s*(?:(?:and )?not|rather than|instead of|(?:up|down) from|was)")


def read_described_value(scanner: Scanner, scope: Target, cited: bool) -> Clause | None:
    start = scanner.at
    if cited and (clause := _arrow(scanner, scope)):
        return clause
    scanner.at = start
    if cited and (clause := _old_and_new(scanner, scope)):
        return clause
    scanner.at = start
    return _new_value(scanner, scope, cited)


def _arrow(scanner: Scanner, scope: Target) -> Clause | None:
    if label := scanner.take(_SHORT_LABEL):
        scope = _cell(scope, label["name"])
    old = _value(scanner)
    return _swap(scanner, scope, old, _value(scanner) if scanner.take(verbs.BECOMES) else None)


def _old_and_new(scanner: Scanner, scope: Target) -> Clause | None:
    commanded = scanner.take(verbs.REPLACE) or scanner.take(verbs.MOVES_VALUE)
    if not scanner.sees(_FROM):
        scanner.take(_DESCRIPTION)
    if commanded or scanner.take(verbs.REPLACED) or scanner.take(verbs.VALUE_MOVED):
        old = _value(scanner) if scanner.take(_FROM) else None
        return _swap(scanner, scope, old, _value(scanner) if scanner.take(_TO) else None)
    if scanner.take(verbs.BECOMES) or scanner.take(verbs.READS) or scanner.take(_STATES):
        new = _value(scanner)
        return _swap(scanner, scope, _value(scanner) if scanner.take(_NOT) else None, new)
    return None


def _new_value(scanner: Scanner, scope: Target, cited: bool) -> Clause | None:
    """With no old value, only a label of the rule's profile can show the place."""
    if cited and scanner.take(verbs.MOVES_VALUE):
        label = scanner.take(_MOVED_LABEL)
    else:
        label = scanner.take(_LABEL)
        scope = _with_owner(scope, label["row"] or label["owner"]) if label else scope
        moved = scanner.take(verbs.REPLACED) or scanner.take(verbs.VALUE_MOVED)
        if not scanner.take(_TO if moved else verbs.BECOMES):
            return None
    if not label or not (cited or label["printed"]):
        return None
    value = _value(scanner)
    if not value or len(value.split()) > _LONGEST_VALUE or not scanner.sees(STOP):
        return None
    if _ABBREVIATED.search(value):
        value += "." if scanner.next_character == "." else ""
    else:
        value = value.removesuffix(".")
    return Clause(Action.REPLACE, _cell(scope, label["name"]), value)


def _with_owner(scope: Target, owner: str | None) -> Target:
    """What has the value is the rule itself, by its name or its kind, or else a row of it."""
    cited = " ".join([*scope.names, *scope.above]).casefold()
    if not owner or owner.casefold() in ITSELF or owner.casefold() in cited:
        return scope
    if cited or scope.steps:
        return scope.narrowed(Target(steps=[Step(Unit.ROW, name=owner)]))
    return scope.narrowed(Target(names=[without_kind(owner)]))


def _cell(scope: Target, label: str) -> Target:
    return scope.narrowed(Target(steps=[Step(Unit.CELL, name=label)]))


def _swap(scanner: Scanner, scope: Target, old: str | None, new: str | None) -> Clause | None:
    if not (old and new):
        return None
    if old.isdigit() and _AMOUNT.fullmatch(new):
        # In "3 health instead of 4", the unit is printed already.
        new = new.split()[0]
    return word_swap(scanner, replace(scope, words=old), new.rstrip(","))


def _value(scanner: Scanner) -> str | None:
    amount = scanner.take(_AMOUNT)
    return amount[0] if amount else scanner.quote()
