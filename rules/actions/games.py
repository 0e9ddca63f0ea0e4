"""Games, groups, and who curates what."""

from django.utils.translation import gettext as _

from rules import access
from rules.access import Viewer
from rules.actions.checks import checked_slug
from rules.actions.discussion.threads import pass_to_curator
from rules.errors import InputError
from rules.models import Game, Group
from rules.text.citing.slugs import title_from_slug


def get_or_create_game(slug: str) -> Game:
    defaults = {"title": title_from_slug(checked_slug(slug))}
    return Game.objects.get_or_create(slug=slug, defaults=defaults)[0]


def get_or_create_group(slug: str) -> Group:
    defaults = {"name": title_from_slug(checked_slug(slug))}
    return Group.objects.get_or_create(slug=slug, defaults=defaults)[0]


def act_as_curator(actor: Viewer, game: Game, group: Group | None) -> None:
    """Let a group add a public edition or an official sheet. The first to do so is the curator."""
    game.refresh_from_db(fields=["curator"])
    if group and access.may_claim(actor, game):
        game.curator = group
        game.save(update_fields=["curator"])
        pass_to_curator(game)
    access.require_curator(actor, game)
    if group and game.curator != group:
        message = _(
            "%(curator)s curates %(game)s, so only that group adds public editions and official "
            "sheets. %(group)s can add a private edition or a house sheet."
        )
        raise InputError(message % {"curator": game.curator, "game": game, "group": group})
