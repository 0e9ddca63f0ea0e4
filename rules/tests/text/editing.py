"""Shorthand for writing changes, binding them and reading the result."""

from rules.text.binding.binder import bind
from rules.text.changes import Action, Instruction, Position, Step, Unit
from rules.text.placement import ActiveChange, Miss
from rules.text.resolver import resolve


def _step(unit):
    def step(which=None, last=None):
        if isinstance(which, str):
            return Step(unit, name=which)
        return Step(unit, which, last)

    return step


paragraph, sentence, bullet = _step(Unit.PARAGRAPH), _step(Unit.SENTENCE), _step(Unit.BULLET)
table, row, cell = _step(Unit.TABLE), _step(Unit.ROW), _step(Unit.CELL)
subentry, words = _step(Unit.SUBENTRY), _step(Unit.WORDS)
EVERY = Step(Unit.WORDS, every=True)


def put(text, *address, old=None):
    return Instruction(Action.REPLACE, address, text, old)


def cut(*address, old=None):
    return Instruction(Action.DELETE, address, old=old)


def add(adds, text, position, *address, old=None):
    unit = Unit(adds) if adds else None
    return Instruction(Action.INSERT, address, text, old, position and Position(position), unit)


def swap(old, new, *within):
    return put(new, *within, words(), old=old)


def bound(key, instruction, printed, *beneath, official=False):
    found = bind(instruction, printed, beneath)
    missed = isinstance(found, Miss)
    placement, reason = (None, found.reason) if missed else (found, "")
    return ActiveChange(key, f"“Change {key}”", instruction, official, placement, reason)


def apply(printed, *instructions, named=True):
    """Resolve changes that were each written for the printed text, keyed from 1."""
    changes = [bound(key, each, printed) for key, each in enumerate(instructions, start=1)]
    return resolve(printed, changes, named=named)


def states(resolution):
    return " ".join(outcome.state for outcome in resolution.outcomes)
