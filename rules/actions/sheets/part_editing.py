"""Sections, mods, and all that can be said of an entry apart from its wording."""

from dataclasses import dataclass, field

from django.db import transaction
from django.utils.translation import gettext as _

from rules.access import Viewer
from rules.actions.binding.reciting import following_requirements, reveal
from rules.actions.entries.history import open_entry
from rules.actions.entries.statuses import ask_for_review, moving
from rules.actions.following.news import announce_sheet
from rules.actions.pictures.storing import Album
from rules.actions.sheets.arranging import put, row_of
from rules.actions.sheets.relating import Relations, store_relations
from rules.actions.sheets.sheet_editing import checked_title, claim_switch, open_sheet
from rules.actions.sheets.storing import own_texts
from rules.errors import InputError
from rules.importing.drafts import DraftSection
from rules.models import Edition, EntryRevision, ErrataEntry, GameMod, Section, Sheet
from rules.models.values import EXAMPLES
from rules.queries.authoring.relatives import absorbing_editions, absorbing_entries
from rules.queries.authoring.sheet_outline import Outline
from rules.queries.vocabulary import word
from rules.text.citing.slugs import slugify
from rules.text.entries import Status


@dataclass(frozen=True, slots=True)
class ModSettings:
    """`section` and `parts` are slugs."""

    title: str
    rationale: str = ""
    section: str = ""
    parts: tuple[str, ...] = ()
    relations: Relations = field(default_factory=Relations)


@dataclass(frozen=True, slots=True)
class EntrySettings:
    """`section` and `mod` are slugs. A mod's part is in its mod's section."""

    status: Status = Status.ACCEPTED
    absorbed_by: Edition | ErrataEntry | None = None
    section: str = ""
    mod: str = ""
    relations: Relations = field(default_factory=Relations)
    reason: str = ""


@dataclass(frozen=True, slots=True)
class Move:
    """Its editor was looking at the entry with the status `former` and the revision `seen`."""

    status: Status
    former: str
    seen: int | None
    reason: str = ""
    absorbed_by: Edition | ErrataEntry | None = None


@transaction.atomic
def save_section(
    actor: Viewer, sheet: Sheet, draft: DraftSection, section: Section | None = None
) -> Section:
    """Change a section, or add one at the end."""
    open_sheet(actor, sheet)
    section = section or Section(sheet=sheet, position=sheet.sections.count())
    section.examples = EXAMPLES.dump(draft.examples)
    _describe(actor, sheet, section, draft.title, draft.rationale)
    return section


@transaction.atomic
def save_mod(
    actor: Viewer, sheet: Sheet, settings: ModSettings, mod: GameMod | None = None
) -> GameMod:
    """Change a mod, or add one. An entry that stops being a part stays beside it."""
    open_sheet(actor, sheet)
    mod = mod or GameMod(sheet=sheet, position=sheet.mods.count())
    is_new = mod.pk is None
    with following_requirements(actor, sheet):
        _describe(actor, sheet, mod, settings.title, settings.rationale)
        outline = Outline(sheet)
        _put_in(outline, mod.slug, settings.section or _section_for(outline, settings, is_new))
        row = row_of(outline, mod.slug)
        chapter = outline.holder_of(row)
        for part in reversed([part for part in row.rows if part.slug not in settings.parts]):
            put(outline, part, chapter, chapter.rows.index(row) + 1)
        for slug in settings.parts:
            _put_in(outline, slug, mod.slug)
        store_relations(mod, settings.relations)
    return mod


@transaction.atomic
def set_entry(actor: Viewer, entry: ErrataEntry, settings: EntrySettings) -> None:
    sheet = entry.sheet
    open_entry(actor, entry)
    entry.sheet, former = sheet, entry.status
    with following_requirements(actor, sheet):
        _set_status(actor, entry, settings)
        _put_in(Outline(sheet), entry.slug, settings.mod or settings.section)
        store_relations(entry, settings.relations)
    _follow_move(actor, entry, former)


@transaction.atomic
def move_entry(actor: Viewer, entry: ErrataEntry, move: Move) -> None:
    sheet = entry.sheet
    open_entry(actor, entry)
    entry.sheet = sheet
    if entry.status != move.former:
        message = _("Its status became “%s” while you were reading, so nothing was changed.")
        raise InputError(message % word(entry.status))
    if entry.live_revision_id != move.seen:
        raise InputError(_("It was reworded while you were reading. Read it again, then decide."))
    with following_requirements(actor, sheet):
        _set_status(actor, entry, move)
    _follow_move(actor, entry, move.former)


def _follow_move(actor: Viewer, entry: ErrataEntry, former: str) -> None:
    if former == Status.DRAFT:
        reveal(actor, entry.sheet, entry.sheet.entries.filter(pk=entry.pk))
    announce_sheet(actor, entry.sheet)
    if entry.status != former:
        ask_for_review(actor, EntryRevision.objects.get(live_in=entry))


def _describe(
    actor: Viewer, sheet: Sheet, holder: Section | GameMod, title: str, rationale: str
) -> None:
    holder.title, holder.rationale = checked_title(title), rationale
    name = slugify(title) or "untitled"
    holder.slug = holder.slug or claim_switch(sheet.game, name, sheet.slug, hidden=sheet.is_private)
    holder.save()
    Album(actor).show(own_texts(sheet), sheet=sheet)


def _section_for(outline: Outline, settings: ModSettings, is_new: bool) -> str:
    """Unless told otherwise, a new mod stays where its first part was."""
    if not (is_new and settings.parts):
        return ""
    return outline.chapter_of(row_of(outline, settings.parts[0])).slug


def _put_in(outline: Outline, slug: str, holder: str) -> None:
    row, home = row_of(outline, slug), row_of(outline, holder) if holder else outline.loose
    if home.is_entry or not (row.is_entry or (row.is_mod and not home.is_mod)):
        raise InputError(_("Sections hold mods and entries, and mods hold entries."))
    if row not in home.rows:
        put(outline, row, home)


def _set_status(actor: Viewer, entry: ErrataEntry, settings: EntrySettings | Move) -> None:
    absorber = settings.absorbed_by if settings.status is Status.NOW_OFFICIAL else None
    known = (*absorbing_editions(entry), *absorbing_entries(entry))
    if settings.status is Status.NOW_OFFICIAL and absorber not in known:
        raise InputError(_("Say which edition or official entry now says this."))
    if settings.status != entry.status:
        entry.status, entry.status_before_missing = settings.status, ""
    entry.absorbed_by_edition = absorber if isinstance(absorber, Edition) else None
    entry.absorbed_by_entry = absorber if isinstance(absorber, ErrataEntry) else None
    with moving(actor, entry.sheet, settings.reason):
        entry.save()
