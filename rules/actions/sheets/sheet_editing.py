"""Starting a sheet in the browser, and saying what it is and who may read it."""

import datetime
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import gettext as _

from rules import access
from rules.access import Viewer
from rules.actions.binding.reciting import bind_afresh, reveal
from rules.actions.checks import checked_line
from rules.actions.people.groups import act_for
from rules.actions.pictures.storing import Album
from rules.actions.sheets.storing import checked_source, own_texts
from rules.errors import InputError
from rules.models import Game, Group, Sheet
from rules.text.citing.slugs import SlugPool, slugify


@dataclass(frozen=True, slots=True)
class SheetDetails:
    """The publisher's errata are official on the curator's sheet, and "entered" on any other."""

    title: str
    intro: str = ""
    closing: str = ""
    date: datetime.date | None = None
    source: str = ""
    credit: str = ""
    is_errata: bool = False
    takes_votes: bool = False
    takes_suggestions: bool = False


@transaction.atomic
def create_sheet(
    actor: Viewer, game: Game, group: Group, title: str, *, private: bool = False
) -> Sheet:
    """An empty house sheet. A private one leaves the plain slug for a public one to take."""
    access.require_editor(actor, group)
    game.raise_counter()
    title = checked_title(title)
    slug = claim_switch(game, slugify(title) or "sheet", group.slug, hidden=private)
    return game.sheets.create(slug=slug, group=group, title=title, is_private=private)


@transaction.atomic
def start_sheet(
    actor: Viewer, game: Game, group: Group | str, details: SheetDetails, *, private: bool
) -> Sheet:
    """A sheet with its details, for a group or for a new group of this name."""
    actor, group = act_for(actor, group)
    sheet = create_sheet(actor, game, group, details.title, private=private)
    edit_sheet(actor, sheet, details)
    return sheet


@transaction.atomic
def edit_sheet(actor: Viewer, sheet: Sheet, details: SheetDetails) -> None:
    open_sheet(actor, sheet)
    was_official = sheet.is_official
    _set_standing(actor, sheet, details)
    sheet.title, sheet.date = checked_title(details.title), details.date
    sheet.intro, sheet.closing = details.intro, details.closing
    sheet.source, sheet.credit = checked_source(details.source), details.credit
    sheet.takes_votes = details.takes_votes
    sheet.takes_suggestions = details.takes_suggestions
    sheet.save()
    Album(actor).show(own_texts(sheet), sheet=sheet)
    if sheet.is_official != was_official:
        bind_afresh(sheet)


@transaction.atomic
def set_privacy(actor: Viewer, sheet: Sheet, *, private: bool) -> None:
    open_sheet(actor, sheet)
    if private and (sheet.is_official or not sheet.group):
        raise InputError(_("Only a group's own sheet can be private. Official errata are public."))
    was_private, sheet.is_private = sheet.is_private, private
    sheet.save(update_fields=["is_private"])
    if was_private and not private:
        reveal(actor, sheet, sheet.entries.order_by("position"))


@contextmanager
def as_if_public(actor: Viewer, sheet: Sheet) -> Iterator[Game]:
    """The game as it would be with this sheet public. Nothing of that is kept."""
    access.require_editor(actor, sheet.group)
    if not sheet.is_private:
        yield sheet.game
        return
    with transaction.atomic():
        trial = Sheet.objects.select_related("game", "group").get(pk=sheet.pk)
        set_privacy(actor, trial, private=False)
        yield trial.game
        transaction.set_rollback(True)


def open_sheet(actor: Viewer, sheet: Sheet) -> None:
    """How each write begins: lock the game, then judge the sheet as it stands under that lock."""
    game = sheet.game
    game.raise_counter()
    sheet.refresh_from_db()
    sheet.game = game
    access.require_editor(actor, sheet.group)


def checked_title(title: str) -> str:
    if not title.strip():
        raise InputError(_("Give it a title."))
    return checked_line(title.strip(), _("title"))


def claim_switch(game: Game, name: str, owner: str, *, hidden: bool) -> str:
    """What is hidden goes by its owner's slug too, so no public slug shows that it was first."""
    choices = [name, f"{owner}-{name.removeprefix(f'{owner}-')}"]
    pool = SlugPool(game.switches.values_list("slug", flat=True))
    return game.switches.create(slug=pool.claim(choices[1:] if hidden else choices)).slug


def _set_standing(actor: Viewer, sheet: Sheet, details: SheetDetails) -> None:
    curates = sheet.group_id == sheet.game.curator_id
    official = details.is_errata and (curates or sheet.is_official or not sheet.group)
    if official != sheet.is_official:
        access.require_curator(actor, sheet.game)
    if official and sheet.is_private:
        raise InputError(_("Official errata are public. Make this sheet public first."))
    # An import may have named no source, which is no reason to refuse a new title.
    is_excused = sheet.is_official and not (sheet.source or sheet.credit)
    if official and not (details.source or details.credit.strip() or is_excused):
        raise InputError(
            _("Official errata name their source. Link to it, or say where they were printed.")
        )
    sheet.is_official, sheet.is_entered = official, details.is_errata and not official
