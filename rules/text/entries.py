"""The parts of an entry that explain its changes."""

from dataclasses import dataclass
from enum import StrEnum


class Kind(StrEnum):
    ERRATUM = "erratum"
    CLARIFICATION = "clarification"
    BALANCE = "balance"
    ADDITION = "addition"


class Status(StrEnum):
    DRAFT = "draft"
    PROPOSED = "proposed"
    PLAYTESTING = "playtesting"
    ACCEPTED = "accepted"
    REJECTED = "rejected"
    WITHDRAWN = "withdrawn"
    NOW_OFFICIAL = "now-official"


@dataclass(frozen=True, slots=True)
class Question:
    question: str
    answer: str


@dataclass(frozen=True, slots=True)
class Example:
    """A worked example in Markdown. A paired one also has `before`: how it plays as printed."""

    title: str
    before: str | None
    after: str
