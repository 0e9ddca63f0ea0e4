"""The words that open a line to say what it is: `Entry:`, `Kind:`, `Why:`, `Q:`, `Example:`."""

import json
import re
from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from rules.text.entries import Kind


class Role(StrEnum):
    """What a heading starts."""

    TITLE = "title"
    INTRODUCTION = "introduction"
    SECTION = "section"
    MOD = "mod"
    ENTRY = "entry"
    CLOSING = "closing"
    # These are only ever guessed: a heading inside a mod, and one over reasons for what is above.
    GROUP = "group"
    APPENDIX = "appendix"


class Topic(Enum):
    WHY = auto()
    QUESTION = auto()
    ANSWER = auto()
    EXAMPLES = auto()
    EXAMPLE = auto()
    AS_PRINTED = auto()
    CHANGED = auto()
    CAPTION = auto()


@dataclass(slots=True)
class Heading:
    """A lower `rank` is further out. `kind`, `holds_mods`, `book` and `version` hold under it.

    `rule` is the rule that its questions are about. An entry that `governs` is required by the
    others under the heading above it.
    """

    title: str
    rank: int
    role: Role | None = None
    kind: Kind | None = None
    holds_mods: bool = False
    book: str = ""
    version: str = ""
    rule: str = ""
    governs: bool = False


@dataclass(frozen=True, slots=True)
class Field:
    key: str
    value: str


@dataclass(frozen=True, slots=True)
class Aside:
    topic: Topic
    title: str = ""


_STRING = r'"(?>[^"\\]|\\.)*+"'
_LISTED = re.compile(rf"\s*+({_STRING}(?=\s*(?:;|$))|[^;]++)")
_HEADING = re.compile(r"(section|mod|entry):(.*)|(introduction|closing):?", re.I | re.A)
_FIELD = re.compile(
    r"\**(kind|status|slug|absorbed by|version|copied from|requires|excludes|in section|in mod)"
    r"\**:\**(.*)",
    re.IGNORECASE | re.ASCII,
)


def _marker(pattern: str) -> re.Pattern[str]:
    return re.compile(
        rf"(?P<open>[*_]{{0,3}})(?:{pattern})(?P<close>[*_]{{1,3}}(?=\s|$))?\s*", re.I
    )


_COLON = r"[*_]{0,3}\s?:"
_AFTER_LETTER = rf"(?:{_COLON}|[.)](?=[\s*_])|[*_]{{0,3}} [-–—](?= )|(?= \(p[^()]{{1,40}}\):))"
AUTHOR = r"(?:design(?:er)?|developer|dev|author|editor)(?:['’]s|s['’]?)?"
_ASIDES = {
    Topic.WHY: _marker(
        rf"(?:why|reason(?:ing| for (?:the )?change)?|rationale|explanation|intent|"
        rf"(?:additional|play|historical|{AUTHOR}) (?:note|comment|commentary)s?){_COLON}"
        r"|why\?(?= \S)"
    ),
    Topic.QUESTION: _marker(rf"(?:q|question) ?[0-9]{{0,3}}{_AFTER_LETTER}"),
    Topic.ANSWER: _marker(rf"(?:a|answer) ?[0-9]{{0,3}}{_AFTER_LETTER}"),
    Topic.EXAMPLES: _marker(r"(?:worked )?examples[*_]{0,3}:?(?=[*_]*$)"),
}
NOTE = _marker(r"(?:notes?|comment(?:ary)?|n\.?b\.?)" + _COLON)
_EXAMPLE = _marker(
    rf"(?:worked )?example(?: \((?P<title>{_STRING}|[^()]{{0,200}})\)| (?P<label>#?\w{{1,3}}\b))?"
    rf"(?:(?:, | [-–—] | \()(?P<side>[^:()]{{1,60}}?)\)?)?{_COLON}"
)
_BEFORE = re.compile(r"\b(?:printed|current|old|before|original|as written|previous)", re.I)
_AFTER = re.compile(r"\b(?:chang|new|errat|after|revised|updated|house)", re.I)


def read_heading(text: str, rank: int) -> Heading | None:
    match = _HEADING.fullmatch(text)
    if not match:
        return None
    return Heading(unquoted(match[2] or ""), rank, Role((match[1] or match[3]).lower()))


def read_field(text: str) -> Field | None:
    match = _FIELD.fullmatch(text)
    return Field(match[1].lower(), match[2].strip()) if match else None


def read_aside(text: str) -> tuple[Aside, str] | None:
    """The marker, and the rest of its line."""
    for topic, pattern in _ASIDES.items():
        if match := pattern.match(text):
            return Aside(topic), after_marker(match)
    match = _EXAMPLE.match(text)
    return (_example(match), after_marker(match)) if match else None


def after_marker(match: re.Match[str]) -> str:
    rest = match.string[match.end() :]
    closed = match["close"] or match["open"] in match[0][len(match["open"]) :]
    return rest if closed else rest.replace(match["open"], "", 1)


def _example(match: re.Match[str]) -> Aside:
    title = f"Example {match['label']}" if match["label"] else unquoted(match["title"] or "")
    side = match["side"] or ""
    if _BEFORE.search(side):
        return Aside(Topic.AS_PRINTED, title)
    if _AFTER.search(side):
        return Aside(Topic.CHANGED, title)
    return Aside(Topic.EXAMPLE, ": ".join(filter(None, (title, side))))


def unquoted(value: str) -> str:
    """A value as typed, or what it holds if it is a JSON string."""
    value = value.strip()
    if not re.fullmatch(_STRING, value):
        return value
    try:
        text = str(json.loads(value))
        text.encode()
    except ValueError:
        return value
    return value if "\0" in text else text


def listed(value: str) -> list[str]:
    return [unquoted(item) for item in _LISTED.findall(value.strip()) if item.strip()]


def quoted(value: str, unsafe: str = "") -> str:
    """A value as `unquoted` will read it back, in a place where `unsafe` marks mean something."""
    plain = value and value == value.strip() and value.isprintable() and value[0] not in '"*'
    if plain and not set(value) & set(unsafe):
        return value
    return json.dumps(value, ensure_ascii=not value.isprintable())
