"""Names that an instruction gives in passing, where nothing marks their ends."""

import re

from rules.importing.sheets.citations.phrases import without_kind
from rules.importing.sheets.citations.targets import Target
from rules.importing.sheets.instructions.leftovers import own_words

MIXED = "“%s” is read as one name. Check that it isn't a part and its rule, or an instruction."
DROPPED = "This names “%s”, which the change doesn't show. Check where it applies."

_MIXED = re.compile(
    r"\w['’]s? | (?:of|when|while|if) |\b(?:add|change|delete|remove|replace|insert|amend)[ds]?\b",
    re.IGNORECASE,
)
# Quotation marks, a separator, a page or a noun for its kind show where a name ends.
_MARKED = r"[“\"‘*_]%(name)s|%(name)s(?:[:,]| \(| (?!to\b|with\b|should\b|from\b)[a-z])"
_NAME = re.compile(r"\b(?:the|of|in|under|for) (?P<name>[A-Z][a-z]{2,}(?: [A-Z][a-z]+)*)")
_NO_NAME = re.compile(
    r"(?:Page|Paragraph|Sentence|Bullet|Step|Table|Chapter|Section|Rule|Following"
    r"|First|Second|Third|Last|Final|End|The)s?\b"
)


def name_doubt(target: Target, cited: list[str], written: str) -> str:
    """`cited` is the names that the citation gave, and `written` the instruction's own words."""
    for name in filter(None, (*target.names, *(step.name for step in target.steps))):
        loose = name not in cited and name in written
        marked = re.search(_MARKED % {"name": re.escape(name)}, written)
        if loose and not marked and _MIXED.search(name):
            return MIXED % name
    shown = " ".join([*cited, *target.names, target.book, *(s.name or "" for s in target.steps)])
    for said in _NAME.finditer(own_words(written, target)):
        name = without_kind(said["name"]).removeprefix("The ")
        is_kind = re.search(rf"\b(?:this|the) {name}(?:['’]s|[.:]| to\b| with\b)", written)
        known = name.casefold() in shown.casefold() or (is_kind and target.whole)
        if not (known or _NO_NAME.match(name)):
            return DROPPED % name
    return ""
