"""Finding out what confirming would do, by doing it and rolling that back."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from django.db.models import prefetch_related_objects
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from pydantic import ValidationError

from rules import access
from rules.access import Viewer
from rules.actions.binding.findings import Finding
from rules.actions.binding.shelf import Shelf
from rules.actions.entries.entry_editing import rehearsal
from rules.actions.imports.continuing import Continued
from rules.actions.imports.storing import Stored, plan_of, reading_of, store
from rules.actions.sheets.cited_books import books_cited
from rules.actions.sheets.sheet_editing import create_sheet
from rules.actions.sheets.storing import ImportedEntry
from rules.errors import InputError
from rules.importing.corrections import Source
from rules.importing.corrections.anchors import holds
from rules.importing.corrections.applying import wants_picture
from rules.importing.corrections.excerpts import has_prose
from rules.importing.corrections.values import Accept, AddPicture, Correction, fingerprint
from rules.importing.drafts import DraftChange, DraftSheet
from rules.models import ErrataEntry, Game, Sheet, SheetImport
from rules.queries.authoring.imports import corrections_of
from rules.queries.authoring.review import (
    REVIEW,
    News,
    OpenDoubt,
    Review,
    ReviewedChange,
    ReviewedEntry,
)
from rules.queries.history import differences
from rules.queries.wordings import draft_wording
from rules.text.changes import Action
from rules.text.citing.names import title_key
from rules.text.diff import diff_texts


def review_of(actor: Viewer, draft: SheetImport) -> Review:
    """What confirming would do, and the doubts that nobody has answered."""
    access.require_editor(actor, draft.group)
    made, source = corrections_of(draft), Source(draft.source)
    review = _cached(actor, draft, [each for each in made if not isinstance(each, Accept)])
    answered = {(each.line, each.doubt) for each in made if isinstance(each, Accept | AddPicture)}
    still_open = (
        doubt
        for doubt in review.doubts
        if (source.first_anchor(doubt.lines), fingerprint(doubt.message)) not in answered
    )
    return replace(review, doubts=tuple(still_open))


def _cached(actor: Viewer, draft: SheetImport, corrections: Sequence[Correction]) -> Review:
    """It is worked out again only when these corrections or the game have changed."""
    stamp = fingerprint((corrections, draft.game.content_counter, get_language()))
    # One that an earlier release cached may have another shape.
    with suppress(ValidationError):
        if draft.review and draft.review["stamp"] == stamp:
            return REVIEW.load(draft.review)
    review = _review(actor, draft, stamp)
    draft.review = REVIEW.dump(review)
    SheetImport.objects.filter(pk=draft.pk, confirmed_at=None).update(review=draft.review)
    return review


def _review(actor: Viewer, draft: SheetImport, stamp: str) -> Review:
    reading = reading_of(draft)
    plan = plan_of(actor, draft, reading)
    entries, refusal = list(_as_read(reading, Source(draft.source))), ""
    doubts = [OpenDoubt(d.message, d.lines, wants_picture=wants_picture(d)) for d in reading.doubts]
    try:
        entries, found = _rehearse(actor, draft, plan, entries)
    except InputError as error:
        found, refusal = [], str(error)
    distinct = {doubt.key: doubt for doubt in (*found, *doubts)}.values()
    in_order = tuple(sorted(distinct, key=lambda doubt: doubt.lines))
    rest = replace(reading, entries=(), doubts=(), pictures=())
    return Review(stamp, rest, tuple(entries), in_order, plan.missing, refusal)


def _as_read(reading: DraftSheet, source: Source) -> Iterator[ReviewedEntry]:
    for index, entry in enumerate(reading.entries):
        line = next(iter(source.written(entry.lines)), 0)
        rank = sum(holds(other.lines, line) for other in reading.entries[:index])
        holders = ((reading.sections, entry.section), (reading.mods, entry.mod))
        within = " › ".join(listed[at].title for listed, at in holders if at is not None)
        changes = tuple(map(ReviewedChange, entry.changes))
        yield ReviewedEntry(line, rank, entry, entry, changes, within)


def _rehearse(
    actor: Viewer, draft: SheetImport, plan: Continued, entries: Sequence[ReviewedEntry]
) -> tuple[list[ReviewedEntry], list[OpenDoubt]]:
    with rehearsal():
        # Fresh rows, so that the caller's don't keep values that were rolled back.
        game = Game.objects.get(pk=draft.game_id)
        if draft.sheet_id:
            sheet = game.sheets.get(pk=draft.sheet_id)
        else:
            assert draft.group
            sheet = create_sheet(actor, game, draft.group, draft.title)
        before, shelf = _entries_of(sheet), Shelf(game)
        stored = store(actor, sheet, plan)
        prefetch_related_objects([row.revision for row in stored.entries if row], "changes")
        tried = [
            _as_stored(entry, row, before if draft.sheet_id else None) if row else entry
            for entry, row in zip(entries, stored.entries, strict=True)
        ]
        doubts = [*_importers_doubts(stored), *_unknown_books(plan.sheet, shelf, Shelf(game))]
    for entry, row in zip(tried, stored.entries, strict=True):
        for shown, finding in zip(entry.changes, row.changes if row else (), strict=False):
            doubts += [OpenDoubt(m, entry.said.lines) for m in _cautions(shown.change, finding)]
    return tried, doubts


def _entries_of(sheet: Sheet) -> dict[int, ErrataEntry]:
    entries = sheet.entries.select_related("live_revision")
    return {entry.pk: entry for entry in entries.prefetch_related("live_revision__changes")}


def _as_stored(
    entry: ReviewedEntry, row: ImportedEntry, before: dict[int, ErrataEntry] | None
) -> ReviewedEntry:
    wording = draft_wording(row.revision)
    changes = tuple(map(_with_diff, wording.changes, row.changes))
    entry = replace(entry, wording=wording, changes=changes)
    if before is None:
        return entry
    old = before.get(row.entry.pk)
    if old is None or old.live_revision is None or old.status_before_missing:
        return replace(entry, news=News.NEW)
    if found := differences(draft_wording(old.live_revision), wording):
        return replace(entry, news=News.CHANGED, differences=tuple(found))
    return replace(entry, news=News.SAME if old.live_revision.is_imported else News.EDITED)


def _with_diff(change: DraftChange, finding: Finding) -> ReviewedChange:
    blocks = diff_texts(*finding.texts) if finding.texts else ()
    return ReviewedChange(change, tuple(block for block in blocks if block.changed))


def _importers_doubts(stored: Stored) -> Iterator[OpenDoubt]:
    """Those about entries that only the site has are no business of this post's."""
    others = tuple(f"{row.revision.title}: " for row in stored.imported.entries if not row.lines)
    for doubt in stored.imported.doubts:
        if doubt.lines or not doubt.message.startswith(others):
            yield OpenDoubt(doubt.message, doubt.lines)


def _unknown_books(sheet: DraftSheet, before: Shelf, after: Shelf) -> Iterator[OpenDoubt]:
    """A new name is in doubt if it is only a code, or if it may mean a book that is on file."""
    for name, title in sheet.books:
        book = after.book_named(name)
        if book and not (title or before.book_named(name)) and (before.editions or not book.title):
            first = next((entry for entry in sheet.entries if name in books_cited(entry)), None)
            yield OpenDoubt(_("Which book is “%s”?") % name, first.lines if first else (), name)


def _cautions(change: DraftChange, finding: Finding) -> Iterator[str]:
    cited, said = change.citation.title, change.instruction
    is_renamed = cited and title_key(cited) != title_key(finding.rule_title)
    if is_renamed and finding.texts and not finding.warnings:
        message = _("The book has no “%(cited)s”, so this changes “%(found)s”. Is that the rule?")
        yield message % {"cited": cited, "found": finding.rule_title}
    if has_prose(change) and not said.text and said.action is not Action.NOTE:
        yield _("This has no new wording. Mark the lines that are its rule text.")
