"""Finding what a command's arguments name. A refusal lists the names that there are."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from rules.actions.checks import checked_slug
from rules.errors import InputError
from rules.models import Game


def named_game(slug: str) -> Game:
    slug = checked_slug(slug)
    if game := Game.objects.filter(slug=slug).first():
        return game
    known = listed(sorted(Game.objects.values_list("slug", flat=True)))
    message = _("There is no game “%(game)s”. This site's games: %(known)s.")
    raise InputError(message % {"game": slug, "known": known})


def listed(names: Iterable[str]) -> str:
    return ", ".join(names) or _("none yet")
