"""What follows a finished instruction on its line: another that shares its verb, or a remark."""

import re

from rules.importing.sheets.citations.scanner import Scanner
from rules.importing.sheets.citations.targets import Target
from rules.importing.sheets.instructions.clause import Clause
from rules.importing.sheets.instructions.clauses import read_clause
from rules.importing.sheets.instructions.misgivings import sounds_like_editing
from rules.text.changes import Action

_VERBS = {Action.REPLACE: "Change", Action.DELETE: "Delete", Action.INSERT: "Add"}
_OBJECT = re.compile(r"(?:and |as well as )(?=[A-Z“\"‘']|the |its )|(?=[“\"‘'])")
_OWN_VERB = re.compile(r"and [^.“\"‘]{1,60} (?:should|is now|are now|becomes?|has been)\b")
_JOINED = re.compile(r"(?:and|then|as well as) |[“\"‘']")
_UNSETTLED = re.compile(
    r"\b(?:strike|delete|remove|replace|change|add)\b [^.]{0,30}\b(?:sentence|paragraph|bullet)"
    r"|\b(?:likewise|accordingly|similar(?:ly)?|the same (?:change|goes|applies)|do the same"
    r"|also applies|not (?:yet )?(?:confirmed|official|sure)|unconfirmed|only if|renumber)\b|^\?",
    re.IGNORECASE,
)
_ANOTHER = re.compile(
    r"(?<=[.!?]) (?=[A-Z][^.]{0,50}\b(?:sentence|paragraph|bullet)s?\b"
    r"|(?:Also,? )?(?i:change|replace|delete) [^.]{0,20}[“\"‘])"
)
_POINTS = re.compile(r"\b(?:sentence|paragraph|bullet|page [0-9]+|pp?\. ?[0-9]+)\b|^\(and\b")
_CROSS_REFERENCE = re.compile(r"\b(?:see|as (?:on|in)|match\w*|in line|consistent)\b", re.I)
_LONGEST_WORDING = 2000
_REASON = ("as ", "because ", "since ", "so ", "to ", "for clarity", "for consistency", "which ")


def as_replacement(rest: str) -> str:
    """After quoted wording, `and the last sentence to “…”` is a second replacement."""
    shared = Clause(Action.REPLACE, Target())
    return with_shared_verb(shared, rest) if rest.startswith("and the ") else rest


def with_shared_verb(clause: Clause, rest: str) -> str:
    """`and “c” to “d”` as `Change “c” to “d”`, if that makes an instruction of it."""
    joint = _OBJECT.match(rest)
    if not joint or clause.action not in _VERBS:
        return rest
    if _OWN_VERB.match(rest):
        return rest
    sequel = f"{_VERBS[clause.action]} {rest[joint.end() :]}"
    return sequel if read_clause(Scanner(sequel), Target(), cited=True) else rest


def split_wording(wording: str) -> tuple[str, str]:
    """Unmarked wording, and any further instruction on its line."""
    for start in _ANOTHER.finditer(wording, 0, _LONGEST_WORDING):
        if read_clause(Scanner(wording[start.end() :]), Target(), cited=False):
            return wording[: start.start()], wording[start.end() :]
    return wording, ""


def is_joined(rest: str) -> bool:
    """Whether this goes on with the sentence of the instruction before it."""
    return bool(_JOINED.match(rest))


def qualifies(remark: str) -> bool:
    """Whether a remark may hold more of the instruction, or take some of it back."""
    unfinished = remark[0].islower() and not remark.startswith(_REASON)
    points = _POINTS.search(remark) and not _CROSS_REFERENCE.search(remark)
    return unfinished or bool(points or _UNSETTLED.search(remark)) or sounds_like_editing(remark)
