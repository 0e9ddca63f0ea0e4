"""A value that an author describes in their own words: "the cost of a mule goes from 3 to 4".

A long description says nothing that a machine can follow, but the old value does: the change is a
swap of words, which applies only if they occur once.
"""

from dataclasses import replace

from rules.importing.sheets import vocabulary as verbs
from rules.importing.sheets.clause import Clause
from rules.importing.sheets.replacements import word_swap
from rules.importing.sheets.scanner import STOP, Scanner, phrase
from rules.importing.sheets.targets import Target
from rules.text.changes import Action, Step, Unit

_DESCRIPTION = phrase(
    r"(?!(?:you|each|if|when|maybe|perhaps|we|i)\b)[^\W\d][\w'’-]*+(?: [\w'’-]++){0,9}?"
    r"(?= (?:from|should|(?:has|have) (?:been|\w+ed)|(?:is|are|was) (?:now|\w+ed)"
    r"|goes|drops|is [-+−0-9]\S*"
    r"|(?:increas|decreas|reduc|rais|chang)e[ds]|lowered)\b)"
)
_LABEL = phrase(
    r"(?:(?:its|the \w+['’]s|the|['’]s|(?P<printed>this \w+['’]s)) )?(?:printed )?"
    r"(?!the|first|second|last|final|word|title|name|heading)(?P<name>[^\W\d]+(?: [^\W\d]+)??)"
    r"(?= (?:should be|is now|(?:(?:is|has been) )?\w+ed to)\b)"
)
_MOVED_LABEL = phrase(r"the (?P<name>[^\W\d]+(?: [^\W\d]+)??) to")
_SHORT_LABEL = phrase(r"(?P<name>[^\W\d]+(?: [^\W\d]+)??):?(?= [-+−]?[0-9dD]\S* (?:->|→|=>))")
_NUMBER = (
    r"(?:(?:pg?\.\s?|page )?[-+−]?(?:[0-9]*D)?[0-9][\w+”″\"/%-]*+(?:[.,][0-9]+)*+"
    r"|one|two|three|four|five|six|seven|eight|nine|ten)"
)
_NO_UNIT = (
    "should|is|are|becomes?|to|and|not|rather|instead|in|on|at|as|so|for|because|if|when|throughout"
)
_AMOUNT = phrase(rf"{_NUMBER}(?: (?!(?:{_NO_UNIT})\b)[^\W\d]+){{0,2}}")
_FROM, _TO = phrase("from"), phrase(r"(?:\. )?to")
_LONGEST_VALUE = 3
_IS = phrase("is")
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
    if scanner.take(verbs.BECOMES) or scanner.take(verbs.READS) or scanner.take(_IS):
        new = _value(scanner)
        return _swap(scanner, scope, _value(scanner) if scanner.take(_NOT) else None, new)
    return None


def _new_value(scanner: Scanner, scope: Target, cited: bool) -> Clause | None:
    """With no old value, only a label of the rule's profile can show the place."""
    if cited and scanner.take(verbs.MOVES_VALUE):
        label = scanner.take(_MOVED_LABEL)
    else:
        label = scanner.take(_LABEL)
        moved = scanner.take(verbs.REPLACED) or scanner.take(verbs.VALUE_MOVED)
        if not scanner.take(_TO if moved else verbs.BECOMES):
            return None
    if not label or not (cited or label["printed"]):
        return None
    value = _value(scanner)
    if not value or len(value.split()) > _LONGEST_VALUE or not scanner.sees(STOP):
        return None
    return Clause(Action.REPLACE, _cell(scope, label["name"]), value.removesuffix("."))


def _cell(scope: Target, label: str) -> Target:
    return scope.narrowed(Target(steps=[Step(Unit.CELL, name=label)]))


def _swap(scanner: Scanner, scope: Target, old: str | None, new: str | None) -> Clause | None:
    return word_swap(scanner, replace(scope, words=old), new.rstrip(",")) if old and new else None


def _value(scanner: Scanner) -> str | None:
    amount = scanner.take(_AMOUNT)
    return amount[0] if amount else scanner.quote()
