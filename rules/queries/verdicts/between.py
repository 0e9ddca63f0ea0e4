"""Verdicts for any two editions. A stored one speaks only of the edition it was carried from."""

from dataclasses import replace

from rules.access import Viewer
from rules.models import Edition, Sheet
from rules.queries.verdicts.judging import verdicts
from rules.queries.verdicts.values import ChangeVerdict, EntryVerdict
from rules.text.carrying.verdicts import Verdict


def verdicts_between(
    viewer: Viewer, sheet: Sheet, old: Edition, new: Edition
) -> list[EntryVerdict]:
    """Those for `new`, where a change has moved only if it stood elsewhere in `old`."""
    before = {c.change_id: c for entry in verdicts(viewer, sheet, old) for c in entry.changes}
    return [
        replace(
            entry, changes=tuple(_since(old, before.get(c.change_id), c) for c in entry.changes)
        )
        for entry in verdicts(viewer, sheet, new)
    ]


def _since(old: Edition, was: ChangeVerdict | None, now: ChangeVerdict) -> ChangeVerdict:
    is_from_old = now.old is not None and now.old.edition == old.name
    if was is None or is_from_old or now.verdict.is_open:
        return now
    has_moved = was.new and now.new and _place(was) != _place(now)
    return replace(now, verdict=Verdict.MOVED if has_moved else Verdict.APPLIES)


def _place(change: ChangeVerdict) -> tuple[object, ...]:
    assert change.new
    return change.new.key, change.new.label, change.citation.pages, change.instruction.address
