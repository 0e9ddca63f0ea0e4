"""Titles for entries that their author gave none."""

import textwrap

from rules.importing.sheets.holders import Holder
from rules.text.plain import plain_text

_LONGEST = 80


def title_for(entry: Holder) -> str:
    citation = entry.changes[0].citation
    if citation.title:
        return citation.title
    if citation.number:
        return f"Rule {citation.number}"
    outer = entry.mod or entry.section
    section = outer.heading.title if outer else ""
    pages = list(dict.fromkeys(page for change in entry.changes for page in change.citation.pages))
    if pages:
        listed = ", ".join(map(str, pages))
        if section:
            return f"{section}, {'pp.' if len(pages) > 1 else 'p.'} {listed}"
        return f"{'Pages' if len(pages) > 1 else 'Page'} {listed}"
    question = plain_text(entry.questions[0].question) if entry.questions else ""
    return _shortened(question) or section or "Untitled"


def _shortened(text: str) -> str:
    short = textwrap.shorten(text[: 2 * _LONGEST], _LONGEST, placeholder="…")
    return text[: _LONGEST - 1] + "…" if short == "…" else short
