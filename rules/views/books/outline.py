"""The part of an upload's outline that one page shows."""

from dataclasses import dataclass
from typing import Any

from django.core.paginator import Paginator
from django.http import QueryDict
from django.utils.http import urlencode

from rules.importing.books.reshaping import branch_end, can_move_in
from rules.importing.drafts import DraftBook, DraftRule
from rules.models import BookUpload
from rules.queries.books import undoable_edits
from rules.text.citing.names import fold_words
from rules.text.structure.blocks import split_blocks

ROWS_ON_A_PAGE = 50
_MOST_CHAPTERS = 100


@dataclass(frozen=True)
class OpenRule:
    """The one rule whose text and tools are shown."""

    index: int
    rule: DraftRule
    blocks: list[str]
    sub_rules: int
    can_move_in: bool


def row_url(upload: BookUpload, index: int) -> str:
    query = urlencode({"rule": index, "version": upload.version})
    return f"{upload.get_absolute_url()}?{query}#rule-{index}"


def outline_context(upload: BookUpload, draft: DraftBook, asked: QueryDict) -> dict[str, Any]:
    """A rule is named by its place, which means nothing once the outline's version has moved."""
    rows = list(enumerate(draft.rules))
    is_stale = asked.get("version", str(upload.version)) != str(upload.version)
    place = _place(asked.get("rule", ""), len(rows))
    sought = asked.get("find", "").strip() if place is None else ""
    page = asked.get("at") if place is None else place // ROWS_ON_A_PAGE + 1
    shown = _matching(rows, sought) if sought else rows
    chapters = [row for row in rows if not row[1].depth] if len(rows) > ROWS_ON_A_PAGE else []
    edits = undoable_edits(upload)
    return {
        "count": len(rows),
        "rows": Paginator(shown, ROWS_ON_A_PAGE).get_page(page),
        "is_long": len(rows) > ROWS_ON_A_PAGE,
        "chapters": chapters if 1 < len(chapters) <= _MOST_CHAPTERS else [],
        "sought": sought,
        "is_stale": is_stale,
        "open": None if place is None or is_stale else _opened(draft, place),
        "last_edit": edits[-1] if edits else None,
    }


def _place(given: str, count: int) -> int | None:
    return min(int(given), count - 1) if given.isdecimal() and len(given) < 10 else None


def _matching(rows: list[tuple[int, DraftRule]], sought: str) -> list[tuple[int, DraftRule]]:
    wanted = " ".join(fold_words(sought))
    return [
        row for row in rows if wanted in " ".join(fold_words(f"{row[1].number} {row[1].title}"))
    ]


def _opened(draft: DraftBook, index: int) -> OpenRule:
    rule = draft.rules[index]
    blocks = [block.text for block in split_blocks(rule.text)]
    sub_rules = branch_end(draft.rules, index) - index - 1
    return OpenRule(index, rule, blocks, sub_rules, can_move_in(draft.rules, index))
