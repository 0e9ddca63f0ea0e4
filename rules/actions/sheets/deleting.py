"""Deleting a sheet, section, mod or entry, and taking that back."""

from django.db import transaction
from django.utils import timezone

from rules.access import Viewer
from rules.actions.binding.binder import bind_changes
from rules.actions.binding.reciting import reveal
from rules.actions.binding.shelf import Shelf
from rules.actions.sheets.relating import refuse_the_impossible
from rules.actions.sheets.sheet_editing import open_sheet
from rules.models import ErrataEntry, GameMod, Sheet
from rules.queries.authoring.sheet_outline import Part


@transaction.atomic
def delete(actor: Viewer, thing: Sheet | Part) -> None:
    """A section leaves its entries. A mod takes its parts, which would otherwise come on.

    Nothing is bound again, so restoring gives back exactly what was there.
    """
    _open(actor, thing)
    thing.deleted_at = thing.deleted_at or timezone.now()
    thing.save(update_fields=["deleted_at"])
    if isinstance(thing, GameMod):
        thing.entries.filter(deleted_at=None).update(deleted_at=thing.deleted_at)


@transaction.atomic
def restore(actor: Viewer, thing: Sheet | Part) -> None:
    """A mod brings back the parts that went with it, and so does any of its parts."""
    sheet = _open(actor, thing)
    hidden = list(sheet.entries.exclude(deleted_at=None).values_list("pk", flat=True))
    _bring_back(thing)
    refuse_the_impossible(sheet, thing.slug)
    # While it was away, its sheet may have become public, and editions may have been added.
    if entries := sheet.entries.filter(pk__in=hidden, deleted_at=None).order_by("position"):
        reveal(actor, sheet, entries)
    else:
        bind_changes(Shelf(sheet.game))


def _open(actor: Viewer, thing: Sheet | Part) -> Sheet:
    sheet = thing if isinstance(thing, Sheet) else thing.sheet
    open_sheet(actor, sheet)
    thing.refresh_from_db(fields=["deleted_at"])
    return sheet


def _bring_back(thing: Sheet | Part) -> None:
    if isinstance(thing, ErrataEntry) and thing.mod:
        _bring_back(GameMod.objects.get(pk=thing.mod.pk))
    if isinstance(thing, GameMod):
        thing.entries.filter(deleted_at=thing.deleted_at).update(deleted_at=None)
    thing.deleted_at = None
    thing.save(update_fields=["deleted_at"])
