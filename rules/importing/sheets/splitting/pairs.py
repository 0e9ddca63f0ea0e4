"""Wording given twice, under labels: as it was, and as it is now."""

import re
from dataclasses import replace

from rules.importing.sheets.lines.chunks import Chunk, Shape
from rules.importing.sheets.lines.markers import Aside, Topic
from rules.importing.sheets.lines.signs import without_emphasis
from rules.importing.sheets.splitting.cursor import Cursor

_TEXT = r"(?: (?:text|wording|rule|version))?"
_LABEL = r"[*_]{{0,3}}(?:{})[*_]{{0,3}}:[*_]{{0,3}}\s*"
_OLD = re.compile(
    _LABEL.format(
        rf"(?P<plays>before)|(?:old|original|current|previous|(?:as )?printed|incorrect){_TEXT}"
        r"|was|error|(?:currently |it )?(?:reads|says)|currently|previously|from"
    ),
    re.IGNORECASE,
)
_NEW = re.compile(
    _LABEL.format(
        rf"after|(?:new|correct(?:ed|ion)?|revised|updated|amended){_TEXT}|now(?: reads)?"
        r"|should (?:read|say|be)|(?:change )?to|errat(?:a|um)"
    ),
    re.IGNORECASE,
)
_QUOTED = re.compile(r"[“\"‘](.*)[”\"’]\.?", re.DOTALL)


def open_pair(at: Cursor, chunk: Chunk) -> bool:
    """Right under a citation the two are a swap of words. After a change they show it in play."""
    label = None if at.role or at.last.awaits_wording else _OLD.match(chunk.text)
    sides = _sides(at, chunk, label.end()) if label else None
    if not (label and sides):
        return False
    old, new, used = sides
    cited = at.is_pending() or (at.last.heading and not at.last.body)
    shown = at.last.topic in (Topic.EXAMPLE, Topic.EXAMPLES) or (label["plays"] and not cited)
    if not (shown or at.previous):
        return False
    taken = [chunk, *(at.queue.popleft() for _ in range(used))]
    if shown:
        for topic, side in ((Topic.AS_PRINTED, old), (Topic.CHANGED, new)):
            at.start(Aside(topic), side)
            at.last.head, at.last.body = taken, [side]
    else:
        swap = f"Change “{_bare(old.text)}” to “{_bare(new.text)}”."
        at.queue.appendleft(replace(chunk, text=swap, last=new.last))
    return True


def _sides(at: Cursor, chunk: Chunk, start: int) -> tuple[Chunk, Chunk, int] | None:
    """Each side is on its label's line or the next. Last comes how many more chunks that takes."""
    old, used = chunk.remainder(chunk.text[start:]), 0
    if not old.text and at.queue:
        old, used = at.queue[0], 1
    label = _NEW.match(at.queue[used].text) if used < len(at.queue) else None
    if not label:
        return None
    new, used = at.queue[used].remainder(label.string[label.end() :]), used + 1
    if not new.text and used < len(at.queue):
        new, used = at.queue[used], used + 1
    return (old, new, used) if new.text and old.shape is new.shape is Shape.PROSE else None


def _bare(text: str) -> str:
    text = without_emphasis(text)
    quoted = _QUOTED.fullmatch(text)
    return quoted[1] if quoted else text
