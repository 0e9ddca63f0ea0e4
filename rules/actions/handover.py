"""Giving a game to another group to curate."""

from django.db import transaction

from rules import access
from rules.access import Viewer
from rules.actions.discussion.threads import pass_to_curator
from rules.actions.sheets.changing_hands import leave_hidden_behind
from rules.models import Game, Group


@transaction.atomic
def hand_over_game(actor: Viewer, game: Game, group: Group) -> None:
    """Its official sheets go with it. Everything private or house stays whose it was."""
    access.require_administrator(actor)
    game.raise_counter()
    game.curator = group
    game.save(update_fields=["curator"])
    for sheet in game.sheets.filter(is_official=True).exclude(group=group):
        if sheet.group:
            leave_hidden_behind(sheet, sheet.group)
        sheet.group = group
        sheet.save(update_fields=["group"])
    pass_to_curator(game)
