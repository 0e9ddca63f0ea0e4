"""One level of an address in words: "the last two bullets", "paragraph 3", "the 4-5 row"."""

import re
from collections.abc import Callable

from rules.importing.sheets.citations.scanner import Scanner, phrase
from rules.importing.sheets.citations.targets import Target
from rules.text.changes import Step, Unit

_ORDINALS = (
    *("first", "second", "third", "fourth", "fifth", "sixth"),
    *("seventh", "eighth", "ninth", "tenth", "eleventh", "twelfth"),
)
_CARDINALS = (
    *("one", "two", "three", "four", "five", "six"),
    *("seven", "eight", "nine", "ten", "eleven", "twelve"),
)
_VALUES = {word: n for words in (_ORDINALS, _CARDINALS) for n, word in enumerate(words, 1)}
_VALUES |= {"penultimate": -2, "antepenultimate": -3, "next": 2}
_VALUES |= dict.fromkeys(("opening", "initial", "introductory"), 1)
_VALUES |= dict.fromkeys(("last", "final", "closing", "concluding"), -1)

_NOUNS = {
    Unit.PARAGRAPH: r"paragraphs?|paras?\b\.?|¶",
    Unit.SENTENCE: r"sentences?|lines?",
    Unit.BULLET: r"bullet(?:ed)?(?:[-\s](?:point|item))?s?|(?:list )?items?|points?|steps?"
    r"|(?<=(?:st|nd|rd|th)\s)benefit",
    Unit.TABLE: r"tables?|charts?",
    Unit.ROW: r"rows?|results?",
    Unit.CELL: r"cells?|columns?|values?|characteristics?|stats?(?! block)",
    Unit.SUBENTRY: r"sub-?entry|entry|trait|ability|action|property|option|definition",
}
_UNITS = {unit: phrase(nouns) for unit, nouns in _NOUNS.items()}
_NAMED = (Unit.TABLE, Unit.ROW, Unit.CELL, Unit.SUBENTRY)
# Nouns that mean a piece of text even with no ordinal or name.
_PLAIN = phrase(
    r"paragraphs?|sentences?|bullets?|table|chart|row|cell|sub-?entry"
    r"|(?<=this\s)(?:step|point)"
)
_LINE = phrase("lines?")

_NTH = rf"{'|'.join(_ORDINALS)}|[0-9]{{1,4}}(?:st|nd|rd|th)"
_FROM_END = phrase(rf"(?P<nth>next|{_NTH})[-\s](?:(?:to|from)[-\s])?(?:the )?last")
_ORDINAL = phrase(
    rf"(?:very )?(?P<nth>{_NTH}|opening|initial|introductory|last|final|closing|concluding"
    "|(?:ante)?penultimate)"
)
_COUNT = phrase(rf"#?(?P<nth>{'|'.join(_CARDINALS)}|[0-9]{{1,4}})(?!\.[0-9])")
_THROUGH = phrase(r"(?:to|through|[-–])(?: the)?")
_AND = phrase(r"(?:(?:,\s*)?(?:and|&)|,)(?: the)?")
_QUALIFIER = phrase(r"full|whole|complete|numbered|main|(?P<rules>rules?)")
_BACKWARDS = phrase("from (?:the )?(?:end|bottom)")
_ALL_AFTER = phrase("(?:everything|all(?: of)?(?: the)? text) after the")
_KEY = phrase(r"[0-9]{1,4}(?:[-–][0-9]{1,4}|\+)?")
_FOR = phrase("for|headed|labell?ed|named|titled|called")


def read_step(scanner: Scanner, target: Target) -> bool:
    for read in (_remainder, _ordinal_first, _key_first, _unit_first):
        start = scanner.at
        if step := read(scanner, target):
            target.steps.append(step)
            return True
        scanner.at = start
    return False


def read_unit(scanner: Scanner, among: tuple[Unit, ...] = tuple(_UNITS)) -> Unit | None:
    return next((unit for unit in among if scanner.take(_UNITS[unit])), None)


def named_step(scanner: Scanner, name: str) -> Step | None:
    """The step that a noun after `name` makes of it, as "table" does of "Winds"."""
    unit = read_unit(scanner, _NAMED)
    return Step(unit, name=name) if unit else None


def _remainder(scanner: Scanner, target: Target) -> Step | None:
    step = _ordinal_first(scanner, target) if scanner.take(_ALL_AFTER) else None
    last = step and (step.last or step.index)
    if not step or not last or last == -1:
        return None
    target.doubt = "This is read as a run of units of one kind. Check that it takes all it should."
    return Step(step.unit, last + 1, -1)


def _ordinal_first(scanner: Scanner, target: Target) -> Step | None:
    first = read_ordinal(scanner)
    if first is None:
        return None
    last, more = None, []
    if first in (1, -1) and (count := scanner.take(_COUNT)):
        first, last = (1, _value(count)) if first == 1 else (-_value(count), -1)
    elif scanner.take(_THROUGH):
        last = read_ordinal(scanner)
        if last is None:
            return None
    else:
        more = _read_more(scanner, read_ordinal)
    qualifier = scanner.take(_QUALIFIER)
    is_line = scanner.sees(_LINE)
    unit = read_unit(scanner)
    if unit is None:
        return None
    if qualifier and qualifier["rules"]:
        target.doubt = "This count may skip flavour text. Check that it finds the right place."
    if is_line:
        target.doubt = "Printed lines are lost here, so this counts sentences. Check the place."
    if last is None and scanner.take(_BACKWARDS):
        first = -first
    return _listed(Step(unit, first, last), more, target)


def _read_more(scanner: Scanner, read: Callable[[Scanner], int | None]) -> list[int]:
    more, end = [], scanner.at
    while scanner.take(_AND) and (index := read(scanner)):
        more.append(index)
        end = scanner.at
    scanner.at = end
    return more


def _listed(step: Step, more: list[int], target: Target) -> Step:
    """Neighbours make one run, and any other list is several places."""
    if more and all(index == (step.index or 0) + n for n, index in enumerate(more, 1)):
        return Step(step.unit, step.index, more[-1])
    target.others += [Step(step.unit, index) for index in more]
    return step


def _read_count(scanner: Scanner) -> int | None:
    count = scanner.take(_COUNT)
    return _value(count) if count else None


def _key_first(scanner: Scanner, target: Target) -> Step | None:
    key = scanner.take(_KEY)
    return Step(Unit.ROW, name=key[0]) if key and read_unit(scanner, (Unit.ROW,)) else None


def _unit_first(scanner: Scanner, target: Target) -> Step | None:
    plain, before = scanner.sees(_PLAIN), scanner.text[max(scanner.at - 8, 0) : scanner.at].lower()
    if scanner.sees(_LINE) or not (unit := read_unit(scanner)):
        return None
    after_noun = scanner.at
    plural = scanner.text[:after_noun].rstrip("*_").endswith("s")
    if unit in _NAMED:
        if scanner.take(_FOR) and unit is not Unit.TABLE and (key := scanner.take(_KEY)):
            return Step(Unit.CELL if unit is Unit.CELL else Unit.ROW, name=key[0])
        if name := scanner.quote():
            return Step(unit, name=name)
        scanner.at = after_noun
    if unit is Unit.ROW and not plural and (key := scanner.sees(_KEY)) and not key[0].isdigit():
        scanner.take(_KEY)
        return Step(unit, name=key[0])
    if not (count := scanner.take(_COUNT)):
        return (_all_of(unit, before, target) if plural else Step(unit)) if plain else None
    first = _value(count)
    if plural and scanner.take(_THROUGH):
        last = _read_count(scanner)
        return Step(unit, first, last) if first and last else None
    more = _read_more(scanner, _read_count) if plural else []
    return _listed(Step(unit, first), more, target) if first else None


def _all_of(unit: Unit, before: str, target: Target) -> Step:
    if before.endswith("both"):
        return Step(unit, 1, 2)
    if unit is Unit.BULLET and before.endswith("the"):
        target.doubt = "This is read as every bullet of the rule. Check that."
        return Step(unit, 1, -1)
    return Step(unit)


def read_ordinal(scanner: Scanner) -> int | None:
    if match := scanner.take(_FROM_END):
        return -_value(match) or None
    match = scanner.take(_ORDINAL)
    return (_value(match) or None) if match else None


def _value(match: re.Match[str]) -> int:
    word = match["nth"].casefold()
    return _VALUES.get(word) or int(re.sub("[^0-9]", "", word) or 0)
