"""Storing a document of changes as a sheet."""

import datetime
import re
from collections.abc import Iterator
from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules import access
from rules.access import Viewer
from rules.actions.binding.binder import bind_changes
from rules.actions.binding.findings import Finding, Findings
from rules.actions.binding.reciting import unbind_from_hidden, unbind_sheet
from rules.actions.binding.shelf import Shelf
from rules.actions.checks import checked_line, checked_slug, quote
from rules.actions.entries.revisions import example_texts
from rules.actions.entries.statuses import ask_for_review, hold_back, moving, statuses_of
from rules.actions.following.news import announce_sheet
from rules.actions.games import act_as_curator
from rules.actions.pictures.storing import Album
from rules.actions.sheets.cited_books import add_cited_books
from rules.actions.sheets.dependencies import relate
from rules.actions.sheets.rewording import Rewording
from rules.actions.sheets.sheet_parts import SheetParts, lay_out
from rules.actions.takedowns.refusing import refuse_if_down
from rules.errors import InputError
from rules.importing.drafts import Doubt, DraftSheet, Lines
from rules.models import EntryRevision, ErrataEntry, Game, GameMod, Group, Section, Sheet
from rules.models.values import EXAMPLES
from rules.text.citing.slugs import slugify, title_from_slug

_URL = re.compile(r"https?://\S+", re.IGNORECASE)
_URL_LENGTH = 500


@dataclass(frozen=True, slots=True)
class ImportedEntry:
    """`revision` has the document's wording, unless the site has since edited that."""

    entry: ErrataEntry
    revision: EntryRevision
    lines: Lines
    changes: tuple[Finding, ...]


@dataclass(frozen=True, slots=True)
class ImportedSheet:
    sheet: Sheet
    entries: tuple[ImportedEntry, ...]
    sections: tuple[Section, ...]
    mods: tuple[GameMod, ...]
    doubts: tuple[Doubt, ...]


@transaction.atomic
def import_sheet(
    actor: Viewer,
    game: Game,
    draft: DraftSheet,
    *,
    slug: str = "",
    title: str = "",
    date: datetime.date | None = None,
    source: str = "",
    official: bool | None = None,
    group: Group | None = None,
    private: bool | None = None,
) -> ImportedSheet:
    """Add a sheet, or update the one of the same slug.

    An argument outranks what the document says, and that outranks what the sheet has now.
    """
    game.raise_counter()
    sheet = _sheet(actor, game, slug or draft.slug or slugify(title or draft.title), group)
    was_hidden = _hidden_entries(sheet)
    was_official = sheet.is_official if sheet.pk else None
    _set_standing(actor, sheet, _first(official, draft.official), _first(private, draft.private))
    _set_entered(sheet, draft.entered)
    _set_details(sheet, draft, title, date, source)
    shelf, album = Shelf(game), Album(actor, draft.pictures)
    doubts = [*draft.doubts, *add_cited_books(actor, sheet, draft, shelf)]
    with moving(actor, sheet, _("From an imported document.")):
        former = statuses_of(sheet)
        parts = lay_out(sheet, draft)
        album.show(own_texts(sheet), sheet=sheet)
        relate(sheet, parts, draft, shelf)
        held = [each for each in parts.entries if hold_back(actor, each, former.get(each.pk, ""))]
    rewording = Rewording(shelf, album, actor)
    revisions = rewording.store(parts.entries, list(draft.entries))
    if revealed := [
        entry for entry in parts.entries if entry.pk in was_hidden and not entry.is_hidden
    ]:
        unbind_from_hidden(sheet, revealed)
    if was_official not in (None, sheet.is_official):
        unbind_sheet(sheet)
    findings = Findings(sheet, shelf, bind_changes(shelf, retry=sheet))
    entries = tuple(
        ImportedEntry(entry, revision, said.lines, findings.of(revision))
        for entry, revision, said in zip(parts.entries, revisions, draft.entries, strict=True)
        if not entry.deleted_at
    )
    doubts += [*parts.doubts, *rewording.doubts, *_warnings(entries), *_deleted(parts, draft)]
    doubts += _held_back(len(held))
    if waiting := [
        r.revision for r in entries if r.entry in held or r.entry.live_revision != r.revision
    ]:
        # One request for the lot: the group's queue lists the rest.
        ask_for_review(actor, waiting[0])
    doubts.sort(key=lambda doubt: doubt.lines)
    announce_sheet(actor, sheet)
    return ImportedSheet(sheet, entries, tuple(parts.sections), tuple(parts.mods), tuple(doubts))


def _hidden_entries(sheet: Sheet) -> set[int]:
    return {entry.pk for entry in sheet.entries.all() if entry.is_hidden} if sheet.pk else set()


def _first(given: bool | None, stated: bool | None) -> bool | None:
    return stated if given is None else given


def _sheet(actor: Viewer, game: Game, slug: str, group: Group | None) -> Sheet:
    if not slug:
        raise InputError(_("This sheet has no name. Give it a title or a slug."))
    sheet = game.sheets.filter(slug=checked_slug(slug)).first()
    is_ours = sheet and group in (None, sheet.group) and access.may_edit(actor, sheet.group_id)
    if sheet and is_ours and sheet.deleted_at:
        message = _("The sheet “%s” was deleted. Restore it on the site, or choose another slug.")
        raise InputError(message % slug)
    if sheet and is_ours:
        refuse_if_down(sheet)
        return sheet
    access.require_editor(actor, group)
    if not game.switches.get_or_create(slug=slug)[1]:
        message = _(
            "The slug “%s” is taken in this game, by another group's sheet or by an entry, "
            "section or mod. Choose another slug."
        )
        raise InputError(message % slug)
    return Sheet(game=game, slug=slug, group=group, title=title_from_slug(slug))


def _set_standing(actor: Viewer, sheet: Sheet, official: bool | None, private: bool | None) -> None:
    was_official = sheet.is_official
    sheet.is_official = was_official if official is None else official
    sheet.is_private = sheet.is_private if private is None else private
    if sheet.is_private and sheet.is_official:
        raise InputError(_("An official sheet is public. Make this one official or private."))
    if sheet.is_private and not sheet.group:
        raise InputError(_("A private sheet belongs to a group. Say which."))
    if sheet.is_official or was_official:
        act_as_curator(actor, sheet.game, sheet.group)


def _set_entered(sheet: Sheet, stated: bool | None) -> None:
    if stated and not sheet.group and not sheet.is_official:
        raise InputError(_("Errata are entered by a group. Say which."))
    sheet.is_entered = bool(_first(stated, sheet.is_entered)) and not sheet.is_official


def _set_details(
    sheet: Sheet, draft: DraftSheet, title: str, date: datetime.date | None, source: str
) -> None:
    # Pages link to a source, so one that is only words is kept as the credit.
    url, words = (draft.source, "") if _URL.fullmatch(draft.source) else ("", draft.source)
    sheet.title = checked_line(title or draft.title or sheet.title, _("title"))
    sheet.date = date or draft.date or sheet.date
    sheet.source = checked_source(source or url or sheet.source)
    sheet.credit = " ".join(filter(None, [draft.credit, words])) or sheet.credit
    sheet.intro, sheet.closing = draft.intro, draft.closing
    sheet.save()


def checked_source(source: str) -> str:
    if source and not _URL.fullmatch(source):
        message = _("The source “%s” isn't a web address. Give one that starts with https://.")
        raise InputError(message % quote(source))
    return checked_line(source, _("source"), _URL_LENGTH)


def own_texts(sheet: Sheet) -> Iterator[str]:
    """What a sheet says outside its entries. Deleted parts keep their pictures, to be restored."""
    yield from (sheet.intro, sheet.closing, *(mod.rationale for mod in sheet.mods.all()))
    for section in sheet.sections.all():
        yield from (section.rationale, *example_texts(EXAMPLES.load(section.examples)))


def _deleted(parts: SheetParts, draft: DraftSheet) -> Iterator[Doubt]:
    message = _("“%s” was deleted on the site, and stays deleted. Restore it there to use it.")
    holders: list[Section | GameMod] = [*parts.sections, *parts.mods]
    yield from (Doubt(message % holder.title, ()) for holder in holders if holder.deleted_at)
    for entry, said in zip(parts.entries, draft.entries, strict=True):
        if entry.deleted_at:
            yield Doubt(message % said.title, said.lines)


def _held_back(count: int) -> Iterator[Doubt]:
    if count:
        message = ngettext(
            "%d entry stays a proposal until your group approves it.",
            "%d entries stay proposals until your group approves them.",
            count,
        )
        yield Doubt(message % count, ())


def _warnings(entries: tuple[ImportedEntry, ...]) -> Iterator[Doubt]:
    for row in entries:
        for warning in dict.fromkeys(w for change in row.changes for w in change.warnings):
            yield Doubt(f"{row.revision.title}: {warning}", row.lines)
