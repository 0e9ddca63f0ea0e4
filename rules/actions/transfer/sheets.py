"""Storing a game file's sheets."""

from collections.abc import Iterator, Sequence

from rules.actions.sheets.storing import own_texts
from rules.actions.transfer.arrival import BATCH, Arrival, insert
from rules.actions.transfer.wordings import store_wordings
from rules.models import (
    Bulletin,
    Dependency,
    EntryEvent,
    ErrataEntry,
    GameMod,
    Section,
    Sheet,
    Switch,
)
from rules.models.sheets import Relation
from rules.models.values import EXAMPLES
from rules.transfer import document
from rules.transfer.names import Ids, Kind, entry_of, is_gone, revision_name


def store_sheets(arrival: Arrival, given: document.GameFile) -> None:
    """Whatever may refer to something further on waits until all the rows are there."""
    ids = arrival.ids
    _reserve_slugs(arrival, given.sheets)
    for sheet in given.sheets:
        _sheet(arrival, sheet)
    store_wordings(arrival, given.entries)
    for sheet in given.sheets:
        _link(ids, sheet)
        Dependency.objects.bulk_create(_dependencies(ids, sheet), BATCH)
        for event in _events(ids, sheet):
            insert(event)
        Bulletin.objects.bulk_create(_bulletins(ids, sheet), BATCH)


def _reserve_slugs(arrival: Arrival, sheets: Sequence[document.Sheet]) -> None:
    """A need for something that stayed behind gets a slug that no title can produce."""
    slugs = {slug: slug for sheet in sheets for slug in sheet.slugs}
    needs = (name for sheet in sheets for part in sheet.parts for name in part.requires)
    slugs |= {name: f"gone--{name[1:]}" for name in needs if is_gone(name)}
    rows = {name: Switch(game=arrival.game, slug=slug) for name, slug in slugs.items()}
    Switch.objects.bulk_create(rows.values(), BATCH)
    arrival.ids[Kind.PART].update((name, row.pk) for name, row in rows.items())


def _sheet(arrival: Arrival, given: document.Sheet) -> None:
    sheet = Sheet(
        game=arrival.game,
        slug=given.slug,
        group_id=arrival.ids.get(Kind.GROUP, given.group),
        title=given.title,
        intro=given.intro,
        closing=given.closing,
        date=given.date,
        source=given.source,
        credit=given.credit,
        is_official=given.official,
        is_entered=given.entered,
        takes_suggestions=given.takes_suggestions,
        takes_votes=given.takes_votes,
        created_at=given.created_at,
    )
    arrival.ids[Kind.SHEET][given.slug] = insert(sheet).pk
    _parts(arrival.ids, sheet, given)
    arrival.album.show_new(own_texts(sheet), sheet=sheet)


def _parts(ids: Ids, sheet: Sheet, given: document.Sheet) -> None:
    for position, section in enumerate(given.sections):
        ids[Kind.SECTION][section.slug] = Section.objects.create(
            sheet=sheet,
            slug=section.slug,
            position=position,
            title=section.title,
            rationale=section.rationale,
            examples=EXAMPLES.dump(section.examples),
        ).pk
    for position, mod in enumerate(given.mods):
        ids[Kind.MOD][mod.slug] = GameMod.objects.create(
            sheet=sheet,
            slug=mod.slug,
            position=position,
            section_id=ids.get(Kind.SECTION, mod.section),
            title=mod.title,
            rationale=mod.rationale,
        ).pk
    for position, entry in enumerate(given.entries):
        row = ErrataEntry(
            sheet=sheet,
            slug=entry.slug,
            position=position,
            section_id=ids.get(Kind.SECTION, entry.section),
            mod_id=ids.get(Kind.MOD, entry.mod),
            status_before_missing=entry.status_before_missing or "",
            credit=entry.credit,
            created_at=entry.created_at,
        )
        ids[Kind.ENTRY][entry.slug] = insert(row).pk


def _link(ids: Ids, given: document.Sheet) -> None:
    original = ids.get(Kind.SHEET, given.copied_from)
    Sheet.objects.filter(pk=ids[Kind.SHEET][given.slug]).update(copied_from=original)
    for entry in given.entries:
        live = revision_name(entry.slug, entry.revisions[-1].number)
        ErrataEntry.objects.filter(pk=ids[Kind.ENTRY][entry.slug]).update(
            live_revision=ids[Kind.REVISION][live],
            status=entry.status,
            absorbed_by_edition=ids.get(Kind.EDITION, entry.absorbed_by_edition),
            absorbed_by_entry=ids.get(Kind.ENTRY, entry.absorbed_by_entry),
            copied_from=ids.get(Kind.REVISION, entry.copied_from),
        )


def _dependencies(ids: Ids, given: document.Sheet) -> Iterator[Dependency]:
    for part in given.parts:
        stated = {Relation.REQUIRES: part.requires, Relation.EXCLUDES: part.excludes}
        for relation, name in ((r, name) for r, names in stated.items() for name in names):
            yield Dependency(
                sheet_id=ids[Kind.SHEET][given.slug],
                source_id=ids[Kind.PART][part.slug],
                target_id=ids[Kind.PART][name],
                relation=relation,
            )


def _events(ids: Ids, given: document.Sheet) -> Iterator[EntryEvent]:
    for entry in given.entries:
        for event in entry.timeline:
            yield EntryEvent(
                entry_id=ids[Kind.ENTRY][entry.slug],
                kind=event.kind,
                is_command=event.by_command,
                former_status=event.former_status or "",
                status=event.status,
                reason=event.reason,
                revision_id=ids.get(Kind.REVISION, event.revision),
                group_id=ids.get(Kind.GROUP, given.group),
                is_private=False,
                created_at=event.at,
            )


def _bulletins(ids: Ids, given: document.Sheet) -> Iterator[Bulletin]:
    """Without them, the sheet's next edit would announce every entry as new."""
    for news in given.news:
        yield Bulletin(
            entry_id=ids[Kind.ENTRY][entry_of(news.revision)],
            revision_id=ids[Kind.REVISION][news.revision],
            status=news.status,
            happening=news.happening,
            is_public=True,
            created_at=news.at,
        )
