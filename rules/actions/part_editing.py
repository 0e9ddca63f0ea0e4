"""Sections, mods, and all that can be said of an entry apart from its wording."""

from dataclasses import dataclass, field

from django.db import transaction
from django.utils.translation import gettext as _

from rules.access import Viewer
from rules.actions.arranging import put, row_of
from rules.actions.pictures import Album
from rules.actions.reciting import following_requirements, reveal
from rules.actions.relating import Relations, store_relations
from rules.actions.sheet_editing import checked_title, claim_switch, open_sheet
from rules.actions.sheets import own_texts
from rules.errors import InputError
from rules.importing.drafts import DraftSection
from rules.models import Edition, ErrataEntry, GameMod, Section, Sheet
from rules.models.values import EXAMPLES
from rules.queries.relatives import absorbing_editions, absorbing_entries
from rules.queries.sheet_outline import Outline
from rules.text.entries import Status
from rules.text.slugs import slugify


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
    open_sheet(actor, sheet)
    entry.refresh_from_db()
    entry.sheet, former = sheet, entry.status
    with following_requirements(actor, sheet):
        _set_status(entry, settings)
        _put_in(Outline(sheet), entry.slug, settings.mod or settings.section)
        store_relations(entry, settings.relations)
    if former == Status.DRAFT:
        reveal(actor, sheet, sheet.entries.filter(pk=entry.pk))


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


def _set_status(entry: ErrataEntry, settings: EntrySettings) -> None:
    absorber = settings.absorbed_by if settings.status is Status.NOW_OFFICIAL else None
    known = (*absorbing_editions(entry), *absorbing_entries(entry))
    if settings.status is Status.NOW_OFFICIAL and absorber not in known:
        raise InputError(_("Say which edition or official entry now says this."))
    if settings.status != entry.status:
        entry.status, entry.status_before_missing = settings.status, ""
    entry.absorbed_by_edition = absorber if isinstance(absorber, Edition) else None
    entry.absorbed_by_entry = absorber if isinstance(absorber, ErrataEntry) else None
    entry.save()
