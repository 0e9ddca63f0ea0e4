"""What has become of the entries that a group copied. A hidden original is simply gone."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from django.db.models import QuerySet

from rules import access
from rules.access import Viewer
from rules.importing.drafts import DraftEntry
from rules.models import EntryRevision, ErrataEntry, Game, Sheet
from rules.queries.groups import writable_groups
from rules.queries.wordings import draft_wording, live_wording
from rules.text.entries import Status

IN_PLAY = (Status.PROPOSED, Status.PLAYTESTING, Status.ACCEPTED)


class News(StrEnum):
    NONE = "none"
    CHANGED = "changed"
    RETIRED = "retired"
    GONE = "gone"


@dataclass(frozen=True, slots=True)
class Original:
    """The news of a copy's original, which is `entry` unless it is gone."""

    copy: ErrataEntry
    news: News
    entry: ErrataEntry | None = None


def originals_of(viewer: Viewer, copies: QuerySet[ErrataEntry]) -> list[Original]:
    """For those of some entries that are copies."""
    copies = copies.filter(access.readable_entries(viewer), copied_from__isnull=False)
    rows = list(copies.select_related("copied_from", "live_revision").order_by("position"))
    wanted = [row.copied_from.entry_id for row in rows if row.copied_from]
    entries = ErrataEntry.objects.filter(access.readable_entries(viewer))
    found = entries.select_related("live_revision", "sheet__game", "sheet__group").in_bulk(wanted)
    return [
        _original(row, row.copied_from, found.get(row.copied_from.entry_id))
        for row in rows
        if row.copied_from
    ]


def original_of(viewer: Viewer, copy: ErrataEntry) -> Original | None:
    return next(iter(originals_of(viewer, ErrataEntry.objects.filter(pk=copy.pk))), None)


def _original(copy: ErrataEntry, taken: EntryRevision, entry: ErrataEntry | None) -> Original:
    if entry is None:
        return Original(copy, News.GONE)
    if entry.status not in IN_PLAY:
        return Original(copy, News.RETIRED, entry)
    is_same = entry.live_revision_id == taken.pk or live_wording(entry) in (
        draft_wording(taken),
        live_wording(copy),
    )
    return Original(copy, News.NONE if is_same else News.CHANGED, entry)


def wording_taken(viewer: Viewer, copy: ErrataEntry) -> DraftEntry:
    """The original as it last stood for a copy; the copy's own wording if that is hidden."""
    revisions = EntryRevision.objects.filter(access.readable_revisions(viewer))
    taken = revisions.filter(pk=copy.copied_from_id or 0).first()
    return draft_wording(taken) if taken else live_wording(copy)


def copiable_entries(viewer: Viewer, sheet: Sheet) -> QuerySet[ErrataEntry]:
    entries = sheet.entries.filter(access.readable_entries(viewer), status__in=IN_PLAY)
    return entries.select_related("live_revision").order_by("position", "pk")


def entries_not_copied(viewer: Viewer, sheet: Sheet) -> Iterable[ErrataEntry]:
    """What the original of a copied sheet has gained."""
    if sheet.copied_from is None:
        return []
    copied = sheet.entries.filter(copied_from__isnull=False).values("copied_from__entry")
    entries = copiable_entries(viewer, sheet.copied_from).exclude(pk__in=copied)
    return entries.filter(created_at__gt=sheet.created_at)


def sheets_to_copy_into(viewer: Viewer, game: Game) -> QuerySet[Sheet]:
    sheets = game.sheets.filter(access.readable_sheets(viewer), is_official=False, is_entered=False)
    return sheets.filter(group__in=writable_groups(viewer)).select_related("group").order_by("pk")
