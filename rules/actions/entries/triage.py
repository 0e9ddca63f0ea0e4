"""Confirming many entries as now official at once."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from django.db import transaction

from rules.access import Viewer
from rules.actions.binding.reciting import following_requirements
from rules.actions.carrying.deciding import confirm_official
from rules.actions.entries.statuses import moving
from rules.actions.following.news import announce_sheet
from rules.actions.sheets.sheet_editing import open_sheet
from rules.models import Edition, ErrataEntry, Sheet
from rules.models.approvals import IN_FORCE
from rules.queries.authoring.relatives import absorbing_editions, absorbing_entries
from rules.queries.verdicts import Verdict
from rules.queries.verdicts.judging import Judge
from rules.text.entries import Status


@transaction.atomic
def confirm_all(actor: Viewer, entries: Sequence[ErrataEntry], edition: Edition | None) -> None:
    """All of them, or none if one is no longer official.

    Those that simply change status do so together, so a sheet is judged once and its watchers get
    one notice.
    """
    by_sheet = defaultdict(list)
    for entry in entries:
        by_sheet[entry.sheet].append(entry)
    for sheet, own in by_sheet.items():
        open_sheet(actor, sheet)
        retiring = list(_retiring(actor, sheet, [entry.pk for entry in own], edition))
        # What has just been read is cached under the counter, and is about to be out of date.
        sheet.game.raise_counter()
        with following_requirements(actor, sheet), moving(actor, sheet):
            for entry in retiring:
                entry.save()
        announce_sheet(actor, sheet)
        for entry in own:
            if entry not in retiring:
                confirm_official(actor, entry, edition)


def _retiring(
    actor: Viewer, sheet: Sheet, ids: Sequence[int], edition: Edition | None
) -> Iterator[ErrataEntry]:
    """Unsaved, with their new status: those in force that something public has absorbed."""
    judge = Judge(actor, sheet, edition)
    rows = sheet.entries.filter(status__in=IN_FORCE).in_bulk(ids)
    for found in (each for each in judge.entries if each.info.id in rows):
        entry, judged = rows[found.info.id], judge.entry(found)
        if not judged.is_open or judged.verdict is not Verdict.NOW_OFFICIAL:
            continue
        erratum, printing = None, None
        if judged.erratum:
            erratum = absorbing_entries(entry).filter(pk=judged.erratum.id).first()
        elif binding := judge.binding(found.changes[0]):
            printing = absorbing_editions(entry).filter(pk=binding.edition_id or 0).first()
        if erratum or printing:
            entry.status, entry.status_before_missing = Status.NOW_OFFICIAL, ""
            entry.absorbed_by_entry, entry.absorbed_by_edition = erratum, printing
            yield entry
