"""From a draft import to its sheet. A review rehearses exactly what confirming does."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules import access
from rules.access import Viewer
from rules.actions.binding.shelf import Shelf
from rules.actions.imports.continuing import Continued, continued
from rules.actions.sheets.storing import ImportedEntry, ImportedSheet, import_sheet
from rules.importing.corrections import Source, corrected
from rules.importing.corrections.values import Answer, Settle
from rules.importing.drafts import DraftChange, DraftSheet
from rules.importing.posts import read_markdown
from rules.models import Sheet, SheetImport
from rules.models.values import DOUBTS, DRAFT_SHEET
from rules.queries.authoring.imports import corrections_of, last_confirmed
from rules.queries.sheet_export import export_sheet
from rules.text.changes import Citation
from rules.text.entries import Status


@dataclass(frozen=True, slots=True)
class Stored:
    """`entries` follows the post's, with `None` for one that was deleted on the site."""

    imported: ImportedSheet
    entries: Sequence[ImportedEntry | None]


def reading_of(draft: SheetImport) -> DraftSheet:
    """What the post says, once its author's corrections are made."""
    sheet = DRAFT_SHEET.load(draft.reading) if draft.reading else read_markdown(draft.source)
    sheet = replace(sheet, doubts=(*DOUBTS.load(draft.doubts), *sheet.doubts))
    return corrected(sheet, Source(draft.source), corrections_of(draft))


def plan_of(actor: Viewer, draft: SheetImport, reading: DraftSheet) -> Continued:
    """The sheet as it is to be. Whose it is, and who reads it, is never for a file to say."""
    reading = replace(reading, slug="", title="", official=None, entered=None, private=None)
    reading = _with_books(actor, Shelf(draft.game), reading)
    sheet = draft.sheet
    site = export_sheet(actor, draft.game.slug, sheet.slug) if sheet else None
    if sheet is None or site is None:
        return Continued(replace(reading, source="", credit=""), range(len(reading.entries)))
    last = last_confirmed(sheet)
    earlier = DRAFT_SHEET.load(last.reading) if last else DraftSheet(())
    imported = sheet.entries.filter(revisions__is_imported=True).values_list("slug", flat=True)
    settles = (each for each in corrections_of(draft) if isinstance(each, Settle))
    answers = {slug: settle for settle in settles for slug in settle.slugs}
    return continued(reading, earlier, site, set(imported), answers)


def store(actor: Viewer, sheet: Sheet, plan: Continued) -> Stored:
    imported = import_sheet(actor, sheet.game, plan.sheet, slug=sheet.slug)
    for each in plan.missing:
        if each.answer is Answer.WITHDRAWN:
            # So that it comes back by itself if a later version of the post has it again.
            sheet.entries.filter(slug=each.entry.slug).update(
                status_before_missing=each.entry.status or Status.ACCEPTED
            )
    rows = {row.entry.position: row for row in imported.entries}
    return Stored(imported, [rows.get(place) for place in plan.places])


def identified(reading: DraftSheet, stored: Stored) -> DraftSheet:
    """A reading with the slugs that its parts were given, for its next version to follow."""
    imported = stored.imported
    entries = zip(reading.entries, stored.entries, strict=True)
    sections = zip(reading.sections, imported.sections, strict=False)
    mods = zip(reading.mods, imported.mods, strict=False)
    return replace(
        reading,
        entries=tuple(replace(entry, slug=row.entry.slug) for entry, row in entries if row),
        sections=tuple(replace(section, slug=row.slug) for section, row in sections),
        mods=tuple(replace(mod, slug=row.slug) for mod, row in mods),
        notes=(),
        doubts=(),
        pictures=(),
    )


def _with_books(actor: Viewer, shelf: Shelf, sheet: DraftSheet) -> DraftSheet:
    """Declare every book that is cited. One that is here keeps its names, and is cited by code."""
    codes, books = {}, {}
    for name, title in sheet.books:
        book, titled = shelf.book_named(name), shelf.book_named(title)
        if titled and not book:
            codes[name] = titled.code
        elif not book or access.may_alter_book(actor, book):
            books[name] = title

    def cited(citation: Citation) -> Citation:
        name = codes.get(citation.book, citation.book)
        if name and not shelf.book_named(name):
            books.setdefault(name, "")
        return replace(citation, book=name)

    def recited(change: DraftChange) -> DraftChange:
        place = change.place and replace(change.place, rule=cited(change.place.rule))
        return replace(change, citation=cited(change.citation), place=place)

    entries = tuple(replace(e, changes=tuple(map(recited, e.changes))) for e in sheet.entries)
    return replace(sheet, entries=entries, books=tuple(books.items()))
