"""Links to a sheet's report, where it has something in it."""

from collections.abc import Mapping
from typing import Any

from django import template

from rules import access
from rules.queries.triage.waiting import has_later_edition, lies_under_errata, open_verdicts
from rules.queries.values import EntryInfo, SheetInfo
from rules.queries.verdicts import Verdict
from rules.views.desk import Desk

register = template.Library()


@register.inclusion_tag("triage/_sheet_link.html")
def sheet_triage(desk: Desk, sheet: SheetInfo) -> dict[str, Any]:
    return _link(desk, sheet) | {"count": len(_open(desk, sheet))}


@register.inclusion_tag("triage/_entry_link.html")
def entry_triage(desk: Desk, entry: EntryInfo) -> dict[str, Any]:
    verdict = _open(desk, entry.sheet).get(entry.id)
    return _link(desk, entry.sheet) | {"entry": entry, "verdict": verdict}


def _link(desk: Desk, sheet: SheetInfo) -> dict[str, Any]:
    assert desk.choices
    is_theirs = access.may_edit(desk.choices.viewer, sheet.group_id)
    return {"game": desk.choices.game, "sheet": sheet, "is_theirs": is_theirs}


def _open(desk: Desk, sheet: SheetInfo) -> Mapping[int, Verdict]:
    """Readers hear of a new edition. What errata have touched is a matter for the editors."""
    assert desk.choices
    viewer, known = desk.choices.viewer, desk.choices.catalogue
    is_theirs = access.may_edit(viewer, sheet.group_id)
    if has_later_edition(known) or (is_theirs and lies_under_errata(known, sheet)):
        return open_verdicts(viewer, desk.choices.game, sheet.id)
    return {}
