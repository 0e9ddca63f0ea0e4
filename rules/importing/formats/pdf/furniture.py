"""Running heads, footers and page numbers: what stands in the margins, page after page."""

import re
from collections import Counter, defaultdict

from rules.importing.formats.pdf.model import Page, Run, rows_of

_MARGIN = 0.14
_MOST_PARTS = 3
_FOLIO = re.compile(
    r"[-–—(\[ ]*+(?:(?:page|seite|p\.|стр\.) ?)?(?:\d{1,4}|[ivx]{1,6})"
    r"(?: ?(?:of|von|из|/) ?\d{1,4})?[-–—)\] ]*+",
    re.IGNORECASE,
)
_DIGITS = re.compile(r"\d+")

# A height on the page, measured from the nearer edge, and a type size.
_Slot = tuple[bool, int, float]


def margin_runs(page: Page) -> list[Run]:
    """The outermost rows of a page, where white space parts them from the rest."""
    rows = rows_of(page.runs)
    return [*_outer_runs(rows, page, top=True), *_outer_runs(rows[::-1], page, top=False)]


def _outer_runs(rows: list[list[Run]], page: Page, *, top: bool) -> list[Run]:
    found: list[Run] = []
    for index, row in enumerate(rows[:3]):
        box = row[0].box
        if (box.y if top else page.box.bottom - box.y) > _MARGIN * page.box.height:
            break
        if len(row) > _MOST_PARTS:
            break
        if index + 1 == len(rows) or abs(rows[index + 1][0].box.y - box.y) > 1.7 * row[0].size:
            found = [run for outer in rows[: index + 1] for run in outer]
    return found


def take_furniture(pages: list[Page], body_size: float) -> list[list[Run]]:
    """Remove each page's furniture, and return it."""
    margins = [margin_runs(page) for page in pages]
    slots: dict[_Slot, dict[int, list[Run]]] = defaultdict(lambda: defaultdict(list))
    for index, runs in enumerate(margins):
        for run in runs:
            slots[_slot(run, pages[index])][index].append(run)
    crowding = Counter(
        height
        for page, outer in zip(pages, margins, strict=True)
        for height in {_slot(run, page)[:2] for run in page.runs if run not in outer}
    )
    taken: list[list[Run]] = [[] for _ in pages]
    for (top, height, size), used in slots.items():
        # Where the text of other pages reaches this height, it isn't a margin.
        clear = sum(crowding[top, height + step] for step in (-1, 0, 1)) <= len(used) / 4
        running = clear and _repeats(used, len(pages), large=size > 1.15 * body_size)
        for index, runs in used.items():
            lone = len(runs) == 1 and not top and clear and _FOLIO.fullmatch(runs[0].text)
            if running or lone:
                taken[index] += runs
    for page, outer, gone in zip(pages, margins, taken, strict=True):
        gone += [run for run in outer if any(_level(run, other) for other in gone)]
        page.runs = [run for run in page.runs if run not in gone]
    return taken


def _level(run: Run, other: Run) -> bool:
    return run is not other and abs(run.box.y - other.box.y) < 0.5 * run.size


def _slot(run: Run, page: Page) -> _Slot:
    top = run.box.y < page.box.y
    return top, round((run.box.y if top else page.box.bottom - run.box.y) / 4), run.size


def _repeats(used: dict[int, list[Run]], page_count: int, *, large: bool) -> bool:
    """Whether a slot's words recur on nearby pages. A head may change with each chapter."""
    words = {index: {_pattern(run, large) for run in runs} for index, runs in used.items()}
    recurring = sum(
        any(texts & words.get(index + step, set()) for step in (-2, -1, 1, 2))
        for index, texts in words.items()
    )
    return recurring >= max(2, 0.4 * len(used)) and len(used) >= min(0.25 * page_count, 6)


def _pattern(run: Run, large: bool) -> str:
    """In large type, “Scenario 1” and “Scenario 2” are headings and not one running head."""
    if _FOLIO.fullmatch(run.text):
        return "0"
    return run.text if large else _DIGITS.sub("0", run.text)
