"""What an author says about a rule, as values that know nothing of any one edition."""

from dataclasses import dataclass
from enum import StrEnum


class Action(StrEnum):
    REPLACE = "replace"
    INSERT = "insert"
    DELETE = "delete"
    NOTE = "note"


class Unit(StrEnum):
    PARAGRAPH = "paragraph"
    SENTENCE = "sentence"
    BULLET = "bullet"
    SUBENTRY = "subentry"
    TABLE = "table"
    ROW = "row"
    CELL = "cell"
    WORDS = "words"
    # Only ever what an insert adds: the address of a whole rule is empty.
    RULE = "rule"


class Position(StrEnum):
    BEFORE = "before"
    AFTER = "after"
    START = "start"
    END = "end"


@dataclass(frozen=True, slots=True)
class Step:
    """One level of an address.

    `index` counts from 1, or from the end when negative; `last` ends a run. `name` names a
    sub-entry, a table, a row (by its key) or a cell (by its column). A `words` step finds the
    instruction's `old`; when words are inserted between two anchors, `old` holds both and `name`
    the first.
    """

    unit: Unit
    index: int | None = None
    last: int | None = None
    name: str | None = None
    every: bool = False


Address = tuple[Step, ...]


def quotes_words(address: Address) -> bool:
    """Whether it ends at quoted words, rather than at a whole unit."""
    return bool(address) and address[-1].unit is Unit.WORDS


@dataclass(frozen=True, slots=True)
class Instruction:
    """What to do to a rule. `old` is wording that the author quotes; `text` is Markdown.

    An insert with `before` or `after` goes beside the addressed unit, and with `start` or `end`
    inside it. A last step with no index, of the very unit that is added, means "among those":
    "add a paragraph" is `(Step(PARAGRAPH),)` at the `end`.

    A note with no text only attaches its entry's questions and examples to the rule.
    """

    action: Action
    address: Address = ()
    text: str = ""
    old: str | None = None
    position: Position | None = None
    adds: Unit | None = None

    @property
    def adds_rule(self) -> bool:
        return self.adds is Unit.RULE

    @property
    def deletes_rule(self) -> bool:
        return self.action is Action.DELETE and not self.address


@dataclass(frozen=True, slots=True)
class Citation:
    """How an author names a rule. Every part is optional.

    `book` is a code, title or alias; `path` holds the titles above the rule, outermost first.
    """

    title: str = ""
    number: str = ""
    book: str = ""
    pages: tuple[int, ...] = ()
    path: tuple[str, ...] = ()
