"""The order of a sheet's sections, mods and entries."""

from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import gettext as _

from rules.access import Viewer
from rules.actions.sheets.sheet_editing import open_sheet
from rules.errors import InputError
from rules.models import ErrataEntry, GameMod, Section, Sheet
from rules.queries.authoring.sheet_outline import Outline, Row


@dataclass(frozen=True, slots=True)
class Spot:
    """A place in the section or mod `within`: after one of its rows, or else first."""

    within: str = ""
    after: str = ""


@transaction.atomic
def nudge(actor: Viewer, sheet: Sheet, slug: str, *, up: bool) -> None:
    """One step up or down, which at the edge of a section leads into the next."""
    outline, row = _open(actor, sheet, slug)
    holder, homes = outline.holder_of(row), outline.homes_for(row)
    step = -1 if up else 1
    index, beyond = holder.rows.index(row) + step, homes.index(holder) + step
    if 0 <= index < len(holder.rows):
        put(outline, row, holder, index)
    elif 0 <= beyond < len(homes):
        put(outline, row, homes[beyond], None if up else 0)


@transaction.atomic
def move(actor: Viewer, sheet: Sheet, slug: str, spot: Spot) -> None:
    outline, row = _open(actor, sheet, slug)
    home = next((home for home in outline.homes_for(row) if home.slug == spot.within), None)
    slugs = ["", *(other.slug for other in home.rows if other is not row)] if home else []
    if home is None or spot.after not in slugs:
        raise InputError(_("That place is no longer in the sheet. Choose another."))
    put(outline, row, home, slugs.index(spot.after))


def put(outline: Outline, row: Row, home: Row, index: int | None = None) -> None:
    """Store the outline with this row moved. With no index, it goes last."""
    former = outline.holder_of(row)
    former.rows.remove(row)
    home.rows.insert(len(home.rows) if index is None else index, row)
    if home is not former:
        _rehome(outline, row, home)
    parts = outline.parts
    for model in (Section, GameMod, ErrataEntry):
        for position, part in enumerate(part for part in parts if isinstance(part, model)):
            if part.position != position:
                part.position = position
                part.save(update_fields=["position"])


def row_of(outline: Outline, slug: str) -> Row:
    if row := outline.find(slug):
        return row
    raise InputError(_("That is no longer in this sheet. Look for it under “Deleted”."))


def _open(actor: Viewer, sheet: Sheet, slug: str) -> tuple[Outline, Row]:
    open_sheet(actor, sheet)
    outline = Outline(sheet)
    return outline, row_of(outline, slug)


def _rehome(outline: Outline, row: Row, home: Row) -> None:
    sheet, slugs = outline.sheet, [each.slug for each in row.walk()]
    section = outline.chapter_of(home).part
    for parts in (sheet.entries, sheet.mods):
        parts.filter(slug__in=slugs).update(section=section)
    if row.is_entry:
        sheet.entries.filter(slug=row.slug).update(mod=home.part if home.is_mod else None)
