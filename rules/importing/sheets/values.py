"""A value that an author describes in their own words: "the cost of a mule goes from 3 to 4".

The description says nothing that a machine can follow, but the old value does: the change is a
swap of words, which applies only if they occur once.
"""

from dataclasses import replace

from rules.importing.sheets import vocabulary as verbs
from rules.importing.sheets.clause import Clause
from rules.importing.sheets.replacements import word_swap
from rules.importing.sheets.scanner import Scanner, phrase
from rules.importing.sheets.targets import Target

_DESCRIPTION = phrase(
    r"(?!(?:you|each|if|when|maybe|perhaps|we|i)\b)[^\W\d][\w'’-]*+(?: [\w'’-]++){0,9}?"
    r"(?= (?:from|should|(?:has|have) been|(?:is|are|was) (?:now|\w+ed)|goes|drops|changes"
    r"|(?:increas|decreas|reduc|rais|chang)e[ds]|lowered)\b)"
)
_NUMBER = (
    r"(?:[-+−]?(?:[0-9]*D)?[0-9][\w+”″\"/%-]*+(?:[.,][0-9]+)*+"
    r"|one|two|three|four|five|six|seven|eight|nine|ten)"
)
_NO_UNIT = "to|and|not|rather|instead|in|on|at|as|so|for|because|if|when|throughout"
_AMOUNT = phrase(rf"{_NUMBER}(?: (?!(?:{_NO_UNIT})\b)[^\W\d]+){{0,2}}")
_FROM, _TO = phrase("from"), phrase("to")
_NOT = phrase(r"[,(]?\s*(?:(?:and )?not|rather than|instead of|(?:up|down) from|was)")


def read_described_value(
    scanner: Scanner, scope: Target, cited: bool, *, start: int | None = None
) -> Clause | None:
    if not cited:
        return None
    scanner.at = scanner.at if start is None else start
    commanded = scanner.take(verbs.REPLACE) or scanner.take(verbs.MOVES_VALUE)
    if not scanner.sees(_FROM):
        scanner.take(_DESCRIPTION)
    if commanded or scanner.take(verbs.REPLACED) or scanner.take(verbs.VALUE_MOVED):
        old = _value(scanner) if scanner.take(_FROM) else None
        new = _value(scanner) if scanner.take(_TO) else None
    elif scanner.take(verbs.BECOMES) or scanner.take(verbs.READS):
        new = _value(scanner)
        old = _value(scanner) if scanner.take(_NOT) else None
    else:
        return None
    if not old or not new:
        return None
    return word_swap(scanner, replace(scope, words=old), new.rstrip(","))


def _value(scanner: Scanner) -> str | None:
    amount = scanner.take(_AMOUNT)
    return amount[0] if amount else scanner.quote()
