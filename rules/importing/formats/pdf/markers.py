"""What opens a line: bullets, item and rule numbers, and dropped capitals."""

import re

from rules.importing.formats.pdf.characters import UNREADABLE
from rules.importing.formats.pdf.model import Box, Run, Span, is_walled, join_runs, rows_of

_BULLETS = "•◦▪▫■□●○‣⁃∙·◆◇♦❖►▶▸➢➤»✦★・"
BULLET = re.compile(rf"[{_BULLETS}] *+(?=\S)|[-–*] ++(?=\S)")
ITEM = re.compile(r"(?:(?P<count>[0-9]{1,3})[.)]|\(?(?:[a-z]|[ivx]{2,4})[.)]|\([0-9]{1,2}\)) ")
RULE_NUMBER = re.compile(
    r"(?:§ ?)?\[?(?:[A-Z]?[0-9]{1,3}|[A-Z])(?:\.[0-9]{1,3}){1,6}[a-z]{0,2}[.):\]]?(?: |$)"
)


def opens_with_marker(text: str) -> bool:
    return bool(BULLET.match(text) or ITEM.match(text) or RULE_NUMBER.match(text))


def attach_markers(runs: list[Run], dots: list[Box], walls: list[Box]) -> list[Run]:
    """Join what hangs in the margin to its line, so that it isn't taken for a column or a cell."""
    attached: list[Run] = []
    for row in rows_of(_attach_capitals(runs)):
        level = [dot for dot in dots if row[0].box.top < dot.y < row[0].box.bottom]
        start = len(attached)
        for run in row:
            if len(attached) > start and _leads(attached[-1], run, walls):
                attached[-1] = join_runs([attached[-1], run])
            else:
                attached.append(_bulleted(run, level))
    return [run for run in attached if run.text.strip(f"{UNREADABLE}¶ ")]


def _leads(before: Run, run: Run, walls: list[Box]) -> bool:
    if is_walled(before.box, run.box, walls):
        return False
    gap = (run.box.left - before.box.right) / run.size
    if -0.3 < gap < 0.5:
        return True
    text = f"{before.text} "
    if before.text in _BULLETS or before.text in ("-", "–"):
        return gap < 2.5 and len(run.text) > 1
    numbered = ITEM.fullmatch(text) or RULE_NUMBER.fullmatch(text)
    return bool(numbered) and gap < 4 and any(map(str.isalpha, run.text))


def _bulleted(run: Run, dots: list[Box]) -> Run:
    """Browsers draw their bullets, and other programs take them from a font of symbols."""
    if run.text == UNREADABLE and run.box.width < 12:
        return Run.of(run.box, [Span("•", run.style)])
    for dot in dots:
        if 0 < run.box.left - dot.right < 1.5 * run.size:
            return Run.of(run.box._replace(left=dot.left), [Span("• ", run.style), *run.spans])
    return run


def _attach_capitals(runs: list[Run]) -> list[Run]:
    capitals = [run for run in runs if len(run.text) == 1 and run.text.isupper() and run.size > 18]
    for capital in capitals[:10]:
        beside = [
            run
            for run in runs
            if run.size < capital.size / 2
            and capital.box.top < run.box.y < capital.box.bottom - 0.2 * capital.size
            and abs(run.box.left - capital.box.right) < run.size
        ]
        if len(beside) > 1:
            first = min(beside, key=lambda run: run.box.top)
            runs = [run for run in runs if run is not capital and run not in beside]
            for run in beside:
                opening = [Span(capital.text, run.spans[0].style)] if run is first else []
                runs.append(Run.of(run.box._replace(left=capital.box.left), [*opening, *run.spans]))
    return runs
