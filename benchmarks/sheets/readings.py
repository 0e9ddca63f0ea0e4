"""The right reading of an item, as written under it in a sample sheet.

    => 12 Ballast | replace paragraph:3 sentence:2 | Drop one … at once.
    => #6.3 | insert end | Kites ignore fog.
    => 9 Gusts | replace words | port -> starboard
    => none
    => person

The citation is a page or a `#number`, then the title. An ellipsis between spaces stands for the
middle of the new text. `none` is an item that edits nothing, and `person` one that needs a doubt.
"""

import re
from dataclasses import dataclass

from rules.importing.drafts import DraftChange
from rules.text.changes import Action, Citation, Instruction, Position, Step, Unit
from rules.text.citing.names import title_key
from rules.text.structure.plain import plain_text

MARK = "=> "
_QUOTES = str.maketrans("‘’“”", "''\"\"")


@dataclass(frozen=True, slots=True)
class Reading:
    """`line` is the last line of the item, in the sheet without its readings."""

    line: int
    written: str

    def fits(self, change: DraftChange) -> bool:
        cited, operation, wording = [*self.written.split(" | ", 2), "", ""][:3]
        old, _, new = wording.rpartition(" -> ") if " -> " in wording else ("", "", wording)
        instruction = change.instruction
        return (
            _cites(cited, change.citation)
            and operation.replace("cell:", "subentry:") == _operation(instruction)
            and _says(new.removeprefix("∅"), instruction.text)
            and (not old or _says(old, instruction.old or ""))
        )


def split_readings(sample: str) -> tuple[str, list[Reading]]:
    """The sheet as its publisher would have it, and the readings taken out of it."""
    lines: list[str] = []
    readings = []
    for line in sample.splitlines():
        if line.startswith(MARK):
            readings.append(Reading(len(lines), line.removeprefix(MARK)))
        else:
            lines.append(line)
    return "\n".join(lines), readings


def show(change: DraftChange) -> str:
    citation, instruction = change.citation, change.instruction
    cited = [*map(str, citation.pages), citation.number and f"#{citation.number}", citation.title]
    old = f"{instruction.old} -> " if instruction.old else ""
    return f"{' '.join(filter(None, cited))} | {_operation(instruction)} | {old}{instruction.text}"


def _cites(written: str, citation: Citation) -> bool:
    place, _, title = written.partition(" ")
    if place.startswith("#"):
        return citation.number == place[1:]
    pages = () if place == "-" else (int(place),)
    named = not title or title_key(title.removesuffix(" table")) == title_key(citation.title)
    return citation.pages[:1] == pages and named


def _operation(instruction: Instruction) -> str:
    if instruction.adds_rule:
        return "new"
    steps = [_step(step) for step in instruction.address]
    position = instruction.position
    if instruction.action is Action.INSERT:
        # "A bullet at the end", "at the end of the bullets" and "after the last" are one place.
        if position is Position.AFTER and steps == [f"{instruction.adds}:-1"]:
            position, steps = Position.END, []
        steps = [step for step in steps if step != instruction.adds or step == Unit.WORDS]
    elif steps == [Unit.SENTENCE] and instruction.old:
        steps = [Unit.WORDS]
    if len(steps) > 1 and steps[0] == Unit.TABLE:
        del steps[0]
    return " ".join(filter(None, (instruction.action, position, *steps)))


def _step(step: Step) -> str:
    if step.unit is Unit.WORDS:
        return "words:every" if step.every else "words"
    which = (step.name or "").lower().replace(" ", "_") or step.index
    # Binding tries a label both as a cell and as a sub-entry.
    unit = Unit.SUBENTRY if step.unit is Unit.CELL else step.unit
    return unit + (f":{which}" if which else "") + (f"..{step.last}" if step.last else "")


def _says(written: str, text: str) -> bool:
    start, gap, end = _folded(written).partition(" … ")
    text = _folded(plain_text(text))
    return text.startswith(start) and text.endswith(end) if gap else text == start


def _folded(text: str) -> str:
    return re.sub(r"\s+", " ", text.translate(_QUOTES)).strip().casefold()
