"""Giving a game to another group to curate."""

from django.db import transaction
from django.utils.translation import gettext as _

from rules import access
from rules.access import OPERATOR, Viewer
from rules.actions.sheet_editing import create_sheet
from rules.models import Game, Group, Sheet
from rules.models.base import TITLE_LENGTH
from rules.text.entries import Status


@transaction.atomic
def hand_over_game(actor: Viewer, game: Game, group: Group) -> None:
    """Its official sheets go with it. Everything private or house stays whose it was."""
    access.require_administrator(actor)
    game.raise_counter()
    game.curator = group
    game.save(update_fields=["curator"])
    for sheet in game.sheets.filter(is_official=True).exclude(group=group):
        _leave_drafts_behind(sheet)
        sheet.group = group
        sheet.save(update_fields=["group"])


def _leave_drafts_behind(sheet: Sheet) -> None:
    """Drafts are for their own group's eyes alone, so they move to a private sheet of its own."""
    drafts = sheet.entries.filter(status=Status.DRAFT)
    if sheet.group is None or not drafts.exists():
        return
    title = (_("Drafts from %s") % sheet.title)[:TITLE_LENGTH]
    kept = create_sheet(OPERATOR, sheet.game, sheet.group, title, private=True)
    sheet.dependencies.filter(source__slug__in=drafts.values("slug")).update(sheet=kept)
    drafts.update(sheet=kept, section=None, mod=None)
