"""What waits for a group's editors.

To add a kind, write a function from the viewer to a `Pile` in a module here, and list it in
`_PILES`. The queue's page and its counts follow.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace

from rules import access
from rules.access import Viewer
from rules.queries.queue import editions, entries, questions, reports, triage
from rules.queries.queue.piles import Pile

_PILES: list[Callable[[Viewer], Pile]] = [
    reports.reports,
    questions.questions,
    entries.suggestions,
    entries.short_of_approvals,
    entries.pending_wordings,
    entries.proposals,
    triage.unsettled_sheets,
    editions.waiting_editions,
]


def piles_for(viewer: Viewer, group_ids: Iterable[int]) -> list[Pile]:
    """Only the groups that they edit for have any."""
    theirs = [pk for pk in group_ids if access.may_edit(viewer, pk)]
    piles = (make(viewer) for make in _PILES) if theirs else ()
    return [replace(p, rows=p.rows.filter(**{f"{p.group}__in": theirs})) for p in piles]


def waiting_counts(viewer: Viewer, group_ids: Iterable[int]) -> Counter[int]:
    """How many things wait for each group, in one query."""
    groups = [p.rows.order_by().values_list(p.group) for p in piles_for(viewer, group_ids)]
    if not groups:
        return Counter()
    return Counter(pk for (pk,) in groups[0].union(*groups[1:], all=True))
