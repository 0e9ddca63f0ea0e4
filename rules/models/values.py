"""The text engine's values, to and from the JSON columns that hold them."""

from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter

from rules.importing.books.reshaping import Edit
from rules.importing.corrections.values import Corrections
from rules.importing.drafts import Doubt, DraftBook, DraftSheet
from rules.text.changes import Citation, Instruction
from rules.text.entries import Example, Question
from rules.text.placement import Placement

_Value = TypeVar("_Value")


class Codec(Generic[_Value]):
    def __init__(self, shape: type[_Value]) -> None:
        self._adapter = TypeAdapter(shape)

    def load(self, stored: Any) -> _Value:
        return self._adapter.validate_python(stored)

    def dump(self, value: _Value) -> Any:
        return self._adapter.dump_python(value, mode="json")


CITATION = Codec(Citation)
CORRECTIONS = Codec(Corrections)
DOUBTS = Codec(tuple[Doubt, ...])
DRAFT_BOOK = Codec(DraftBook)
DRAFT_SHEET = Codec(DraftSheet)
EDITS = Codec(tuple[Edit, ...])
INSTRUCTION = Codec(Instruction)
PLACEMENT = Codec(Placement)
EXAMPLES = Codec(tuple[Example, ...])
QUESTIONS = Codec(tuple[Question, ...])
