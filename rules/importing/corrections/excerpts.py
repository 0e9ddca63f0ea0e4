"""Finding a post's lines in the Markdown that was made of them, to move them elsewhere.

Only words are compared, since reading changes marks, wraps and spaces.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import product

from rules.importing.drafts import DraftChange, DraftEntry, DraftSheet
from rules.importing.html import html_to_markdown
from rules.text.changes import Action, quotes_words
from rules.text.entries import Example, Question
from rules.text.structure.blocks import join_blocks, normalise

_WORD = re.compile(r"[^\W_]+")
_HEADING_MARK = re.compile(r"^ {0,3}#{1,6} ", re.MULTILINE)
_LONGEST_LABEL = 24
_LONGEST_MARKER = 2
_TELLING = 4

Edit = Callable[[str], str]


def markdown_of(lines: str) -> str:
    return normalise(html_to_markdown(_HEADING_MARK.sub("", lines)))


def has_prose(change: DraftChange) -> bool:
    """Whether more wording can go with the change's own."""
    is_swap = quotes_words(change.instruction.address)
    return not is_swap and change.instruction.action is not Action.DELETE


def with_text(change: DraftChange, text: str) -> DraftChange:
    return replace(change, instruction=replace(change.instruction, text=text))


def find(text: str, lines: str, skipped: int = 0) -> tuple[int, int] | None:
    """Where a text has the words of these lines, less the first few, with their punctuation."""
    wanted = [word.casefold() for word in _WORD.findall(lines)][skipped:]
    if not wanted or max(wanted, key=len) not in text.casefold():
        return None
    words = list(_WORD.finditer(text))
    haystack = f" {' '.join(word[0].casefold() for word in words)} "
    at = haystack.find(f" {' '.join(wanted)} ")
    if at < 0:
        return None
    first = haystack.count(" ", 0, at)
    last = first + len(wanted) - 1
    before = text[words[first - 1].end() if first else 0 : words[first].start()]
    after = text[words[last].end() : words[last + 1].start() if words[last + 1 :] else len(text)]
    opens, closes = not first or "\n" in before, not words[last + 1 :] or "\n" in after
    # A few words prove nothing by being somewhere in a sentence.
    if len(wanted) < _TELLING and not (closes and (opens or not skipped)):
        return None
    lead = before.rpartition("\n" if opens else " ")[2]
    tail = after.partition("\n" if closes else " ")[0]
    return words[first].start() - len(lead), words[last].end() + len(tail)


def inserted(text: str, addition: str, later_lines: Iterable[str]) -> str:
    """The addition goes before the first of the later lines that the text has, or else last."""
    for line, skipped in product(later_lines, range(_LONGEST_MARKER + 1)):
        if span := find(text, line, skipped):
            block = max(text.rfind("\n\n", 0, span[0]), 0)
            return normalise(join_blocks(text[:block], addition, text[block:]))
    return normalise(join_blocks(text, addition))


def edit_entry(entry: DraftEntry, edit: Edit) -> DraftEntry:
    """Questions and examples that are left with no words go."""
    changes = tuple(
        with_text(change, edit(change.instruction.text)) if has_prose(change) else change
        for change in entry.changes
    )
    questions = (Question(edit(each.question), edit(each.answer)) for each in entry.questions)
    return replace(
        entry,
        changes=changes,
        rationale=edit(entry.rationale),
        questions=tuple(each for each in questions if each.question or each.answer),
        examples=_edit_examples(entry.examples, edit),
    )


def edit_commentary(sheet: DraftSheet, edit: Edit) -> DraftSheet:
    """Edits what a sheet says outside its entries."""
    return replace(
        sheet,
        intro=edit(sheet.intro),
        sections=tuple(
            replace(s, rationale=edit(s.rationale), examples=_edit_examples(s.examples, edit))
            for s in sheet.sections
        ),
        mods=tuple(replace(mod, rationale=edit(mod.rationale)) for mod in sheet.mods),
        closing=edit(sheet.closing),
    )


def _edit_examples(examples: Sequence[Example], edit: Edit) -> tuple[Example, ...]:
    edited = (
        Example(each.title, edit(each.before or "") or None, edit(each.after)) for each in examples
    )
    return tuple(each for each in edited if each.before or each.after)


class Cut:
    """An edit that takes some lines out of the first text that has them, and keeps them."""

    def __init__(self, lines: str, skipped: int) -> None:
        self._lines, self._skipped = lines, skipped
        self.taken = ""

    @classmethod
    def attempts(cls, lines: str) -> Iterable["Cut"]:
        """A line may open with a citation or a marker, which is in no text."""
        first_line = _WORD.findall(lines.partition("\n")[0])
        return (cls(lines, skipped) for skipped in range(min(len(first_line), _LONGEST_LABEL)))

    def __call__(self, text: str) -> str:
        span = find(text, self._lines, self._skipped) if text and not self.taken else None
        if span is None:
            return text
        before, self.taken, after = text[: span[0]], text[span[0] : span[1]], text[span[1] :]
        is_whole_line = before.endswith("\n") and after.startswith("\n")
        is_in_list = is_whole_line and not before.endswith("\n\n")
        return normalise(before + (after[1:] if is_in_list else after.lstrip(" ")))
