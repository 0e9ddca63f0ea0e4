"""What stands beside the changes: reasons, questions, answers and examples.

Each function says whether the chunk opens such a part, and starts the part if it does.
"""

import re
from itertools import islice

from rules.importing.sheets.instructions.openings import read_opening
from rules.importing.sheets.lines import markers
from rules.importing.sheets.lines.chunks import Chunk
from rules.importing.sheets.lines.markers import Aside, Topic
from rules.importing.sheets.lines.signs import without_emphasis
from rules.importing.sheets.splitting.appendix import read_label
from rules.importing.sheets.splitting.cursor import Cursor
from rules.importing.sheets.splitting.items import is_located_item
from rules.importing.sheets.splitting.questions import asks, unmarked_question

_LONGEST_QUESTION = 6
_EXAMPLES = (Topic.EXAMPLE, Topic.AS_PRINTED, Topic.CHANGED)
_INLINE_ANSWER = re.compile(r"(?<=[?.)*_])\s(?=[*_]{0,3}(?:A|Answer)[*_]{0,3}[:.][*_]{0,3}\s)")


def open_aside(at: Cursor, chunk: Chunk) -> bool:
    found = markers.read_aside(chunk.text)
    note = None if at.role or at.is_pending() else markers.NOTE.match(chunk.text)
    if note and at.previous and not at.last.heading:
        found = Aside(Topic.WHY), markers.after_marker(note)
    if not found:
        return False
    aside, rest = found
    if aside.topic is Topic.ANSWER and at.last.topic is not Topic.QUESTION:
        return False
    if at.last.awaits_wording and not at.role and aside.topic is not Topic.QUESTION:
        return False
    at.start(aside, chunk)
    rest = rest if at.role or aside.topic is not Topic.QUESTION else without_emphasis(rest)
    if aside.topic is Topic.QUESTION and (answer := _INLINE_ANSWER.search(rest)):
        at.queue.appendleft(chunk.remainder(rest[answer.end() :]))
        rest = rest[: answer.start()]
    at.last.body += [chunk.remainder(rest)] if rest else []
    return True


def open_reason(at: Cursor, chunk: Chunk) -> bool:
    """In an appendix, a name opens the reasons for what has that name, and no new rule."""
    label = read_label(chunk.text) if at.in_appendix and not at.role else None
    lines = [chunk, *islice(at.queue, 1)]
    if not label or any(read_opening(line.text).clause for line in lines):
        return False
    at.start(Aside(Topic.WHY, label[0]), chunk)
    at.last.body.append(chunk.remainder(label[1]))
    return True


def open_question(at: Cursor, chunk: Chunk) -> bool:
    """A question with no marker, or an answer with none."""
    if at.role or at.last.awaits_wording:
        return False
    if at.last.topic is Topic.QUESTION:
        return _open_answer(at, chunk)
    below = at.queue[0] if at.queue else None
    found = unmarked_question(chunk, below, in_faq=at.in_faq)
    # The questions in an example are its author's own.
    if not found or (at.last.topic in _EXAMPLES and not at.in_faq):
        return False
    if read_opening(chunk.text).clause:
        return False
    at.start(Aside(Topic.QUESTION), chunk)
    at.last.body.append(chunk.remainder(found[0]))
    at.queue.extendleft([chunk.remainder(found[1])] if found[1] else [])
    return True


def _open_answer(at: Cursor, chunk: Chunk) -> bool:
    asked = at.last.body and asks(at.last.body[-1].text) and not asks(chunk.text)
    ahead = (markers.read_aside(below.text) for below in islice(at.queue, _LONGEST_QUESTION))
    marker = next(filter(None, ahead), None)
    if not asked or (marker and marker[0].topic is Topic.ANSWER):
        return False
    if is_located_item(read_opening(chunk.text)):
        return False
    at.start(Aside(Topic.ANSWER), chunk)
    at.last.body.append(chunk)
    return True
