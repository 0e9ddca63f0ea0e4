"""Changes in plain words, for readers who have only the printed book in front of them."""

from rules.text.changes import Action, Address, Instruction, Position, Step, Unit, quotes_words
from rules.text.structure.plain import plain_text

_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()  # noqa: SIM905
_COUNTS = "one two three four five six seven eight nine ten".split()  # noqa: SIM905


def describe(instruction: Instruction) -> str:
    """One sentence. It ends in a colon when the new text is to be shown after it."""
    if instruction.action is Action.NOTE:
        return "Where they differ, this wins:"
    if instruction.adds_rule:
        return "New rule:"
    if instruction.action is Action.INSERT:
        return _describe_insert(instruction)
    address, old = instruction.address, instruction.old
    if quotes_words(address):
        words = _describe_words(address, old)
        if instruction.action is Action.DELETE:
            return f"Delete {words}."
        return f"Change {words} to {quoted(instruction.text)}."
    place = describe_address(address)
    if instruction.action is Action.DELETE:
        return f"Delete {place}, which reads {quoted(old)}." if old else f"Delete {place}."
    return f"Replace {place}, which reads {quoted(old)}, with:" if old else f"Replace {place} with:"


def new_wording(instruction: Instruction) -> str:
    """The text to show after `describe`, which already quotes the new words of a swap."""
    is_swap = quotes_words(instruction.address)
    return "" if is_swap and not instruction.position else instruction.text


def describe_address(address: Address) -> str:
    """Innermost first: "the second sentence of the third paragraph"."""
    return " of ".join(map(describe_step, reversed(address))) or "the whole rule"


def describe_step(step: Step) -> str:
    unit = noun(step.unit)
    if step.unit is Unit.WORDS:
        return "the quoted words"
    if step.name:
        return f"the {quoted(step.name)} {unit}"
    if step.index is None:
        return f"the {unit}"
    if step.last in (None, step.index):
        return f"the {ordinal(step.index)} {unit}"
    return _describe_run(step.index, step.last or 0, plural(step.unit))


def noun(unit: Unit) -> str:
    return "entry" if unit is Unit.SUBENTRY else unit.value


def plural(unit: Unit) -> str:
    return {Unit.SUBENTRY: "entries", Unit.WORDS: "words"}.get(unit, f"{unit.value}s")


def ordinal(index: int) -> str:
    if index < 0:
        return "last" if index == -1 else f"{ordinal(-index)}-to-last"
    if 0 < index <= len(_ORDINALS):
        return _ORDINALS[index - 1]
    endings = {} if 10 < index % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}
    return f"{index}{endings.get(index % 10, 'th')}"


def count(number: int) -> str:
    return _COUNTS[number - 1] if 0 < number <= len(_COUNTS) else str(number)


def quoted(markdown: str) -> str:
    return f"“{' '.join(plain_text(markdown).split())}”"


def _describe_run(first: int, last: int, units: str) -> str:
    if first == 1 and last > 0:
        return f"the first {count(last)} {units}"
    if last == -1 and first < 0:
        return f"the last {count(-first)} {units}"
    link = "and" if last == first + 1 else "to"
    return f"the {ordinal(first)} {link} {ordinal(last)} {units}"


def _describe_words(address: Address, old: str | None) -> str:
    *outer, step = address
    words = quoted(old) if old else describe_step(step)
    if step.every:
        words = f"every {words}"
    elif step.index is not None:
        words = f"the {ordinal(step.index)} {words}"
    return f"{words} in {describe_address(tuple(outer))}" if outer else words


def _describe_insert(instruction: Instruction) -> str:
    address, adds = instruction.address, instruction.adds
    position = instruction.position or Position.END
    if adds is None or adds is Unit.WORDS:
        what = "these words" if adds else "this"
    else:
        what = f"an {noun(adds)}" if adds is Unit.SUBENTRY else f"a {noun(adds)}"
    if quotes_words(address):
        return f"Add {what} {_beside_words(instruction)}:"
    if address and address[-1] == Step(adds or Unit.PARAGRAPH) and position in ("start", "end"):
        address = address[:-1]
    if not address:
        return f"Add {what} at the {'start' if position in ('start', 'before') else 'end'}:"
    where = position.value if position in ("before", "after") else f"at the {position.value} of"
    return f"Add {what} {where} {describe_address(address)}:"


def _beside_words(instruction: Instruction) -> str:
    address, old = instruction.address, instruction.old or ""
    first = address[-1].name
    if first and (second := old.removeprefix(first).strip()) not in ("", old):
        return f"between {quoted(first)} and {_describe_words(address, second)}"
    side = "before" if instruction.position in ("before", "start") else "after"
    return f"{side} {_describe_words(address, old or first)}"
