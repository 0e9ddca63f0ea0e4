"""Wording that shows its own change, with the old words struck through: `~~port~~ starboard`."""

import re

from rules.importing.drafts import DraftChange
from rules.importing.sheets.citations.scanner import closing_quote, without_stop
from rules.importing.sheets.citations.targets import Target
from rules.text.changes import Action, Instruction, Step, Unit
from rules.text.structure.sentences import final_stop, split_sentences

_STRUCK = re.compile(r"~~(?P<old>[^~\n]++)~~ ?(?:(?:->|→) )?(?:\*\*(?P<new>[^*\n]++)\*\*)?")
_LOOSE_SPACE = re.compile(r" (?=[.,;:](?:\s|$))")
_COUNT = re.compile(r"(?:[-+]?[0-9][\w+]*|one|two|three|four|five|six|seven|eight|nine|ten)\b")
_SHORT = 3


def without_struck(text: str) -> str:
    if "~~" not in text:
        return text
    return _LOOSE_SPACE.sub("", _STRUCK.sub(lambda match: match["new"] or "", text)).strip()


def struck_changes(text: str, target: Target) -> list[DraftChange]:
    """None at all if any of the struck words can't be placed."""
    if "~~" not in text or "\n" in text:
        return []
    if closing_quote(text, 0) == len(text) - 1:
        text = text[1:-1]
    return [
        DraftChange(citation, instruction)
        for citation in target.citations
        for instruction in _instructions(text, target)
    ]


def _instructions(text: str, target: Target) -> list[Instruction]:
    marks = list(_STRUCK.finditer(text))
    news = [_new_words(mark, alone=len(marks) == 1) for mark in marks]
    if None not in news:
        return [
            _swap(target, mark["old"], new or "") for mark, new in zip(marks, news, strict=True)
        ]
    # Nothing shows where the new words end, but the whole sentence is known.
    if len(marks) > 1 or len(split_sentences(text)) > 1 or not _is_sentence(text):
        return []
    sentence = target
    if not any(step.unit is Unit.SENTENCE for step in target.steps):
        sentence = target.narrowed(Target(steps=[Step(Unit.SENTENCE)]))
    old = text[: marks[0].start()] + marks[0]["old"]
    return [Instruction(Action.REPLACE, sentence.address, without_struck(text), old)]


def _new_words(mark: re.Match[str], *, alone: bool) -> str | None:
    after = mark.string[mark.end() :]
    if mark["new"]:
        return mark["new"]
    if not after.strip(". ") or after.startswith((",", ".", ";")):
        return ""
    if _COUNT.fullmatch(mark["old"]) and (count := _COUNT.match(after)):
        return count[0]
    alike = len(after.split()) <= len(mark["old"].split()) + _SHORT or final_stop(mark["old"])
    if alone and not mark.start() and alike:
        return after if mark["old"].endswith(".") else without_stop(after)
    return None


def _swap(target: Target, old: str, new: str) -> Instruction:
    address = target.narrowed(Target(words=old)).address
    return Instruction(Action.REPLACE if new else Action.DELETE, address, new, old)


def _is_sentence(text: str) -> bool:
    return text.lstrip("~")[:1].isupper() and final_stop(text) is not None
