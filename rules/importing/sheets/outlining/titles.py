"""Titles for entries that their author gave none."""

import textwrap
from collections import Counter

from rules.importing.sheets.outlining.holders import Holder
from rules.text.citing.names import exact_key
from rules.text.structure.plain import plain_text

_LONGEST = 80


def title_for(entry: Holder) -> str:
    citation = entry.changes[0].citation
    asks = entry.questions and not entry.changes[0].instruction.text
    if citation.title and not asks:
        return citation.title
    if citation.title and asks:
        return _shortened(plain_text(entry.questions[0].question)) or citation.title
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


def tell_governors_apart(entries: list[Holder], mods: list[Holder]) -> None:
    """An entry is required by its title, so no mod or other entry may share that."""
    titles = Counter(exact_key(holder.heading.title) for holder in (*entries, *mods))
    seen: Counter[str] = Counter()
    for heading in (entry.heading for entry in entries if entry.heading.governs):
        key = exact_key(heading.title)
        seen[key] += 1
        if titles[key] > 1:
            heading.title += ": general rule" + (f" {seen[key]}" if seen[key] > 1 else "")


def _shortened(text: str) -> str:
    short = textwrap.shorten(text[: 2 * _LONGEST], _LONGEST, placeholder="…")
    return text[: _LONGEST - 1] + "…" if short == "…" else short
