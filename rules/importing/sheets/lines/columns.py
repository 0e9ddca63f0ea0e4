"""What the columns of a table of errata are called."""

import re
from collections.abc import Sequence

_TEXT = r"(?: (?:text|wording|rule|value|version|reading))?"
_COLUMNS = {
    role: re.compile(words, re.IGNORECASE)
    for role, words in {
        "page": r"(?:pages?|pg\.?|pp?\.?)(?: ?(?:no\.?|number|#|ref\.?|\(s\)))?",
        "book": r"book|product|source|volume",
        "name": r"(?:rule|section|card|unit|entry|spell)(?: (?:name|title|no\.?|number))?|name"
        r"|title|heading|location|item|where|place|position|paragraph|topic|ref(?:erence|\.)?|case",
        "old": rf"(?:was|old|original|current|(?:as )?printed|previous|incorrect|wrong){_TEXT}"
        r"|(?:currently |it )?(?:reads|says)|error|from|before|for|replace|misprint|mistake",
        "wording": r"should \w+|(?:now )?reads? now|now reads|read|change to|replace with"
        r"|(?:new|correct(?:ed)?|revised|updated|replacement) (?:text|wording)",
        "new": rf"(?:now|new|correct(?:ed|ion)?|revised|updated?|replacement|amend\w+){_TEXT}"
        r"|to|with|after|changes?|errat(?:a|um)|fix|instruction",
        "why": r"why|reasons?|rationale|notes?|comments?|explanation|remarks?",
        "version": r"version|printing",
        "question": r"q|questions?",
        "answer": r"a|answers?|ruling",
        "count": r"#|no\.?|id",
    }.items()
}


def column_role(title: str) -> str:
    title = title.strip("*_: ")
    return next((role for role, words in _COLUMNS.items() if words.fullmatch(title)), "")


def lists_errata(roles: Sequence[str]) -> bool:
    """A game's own tables have such columns too, so nearly all of them must be known."""
    known = set(roles)
    if roles.count("") > (len(roles) > 3):
        return False
    if {"question", "answer"} <= known:
        return True
    located = "page" in known or ("name" in known and bool(known & {"old", "wording"}))
    return located and bool(known & {"new", "wording"})
