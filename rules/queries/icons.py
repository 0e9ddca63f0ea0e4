"""A game's icons. They are public, whoever added them."""

from collections.abc import Mapping

from django.db.models import QuerySet

from rules.access.takedowns import DOWN_PICTURES
from rules.models import Alphabetical, Game, Icon
from rules.text.cache import MEGABYTE, BoundedCache
from rules.text.icons import IconInfo

_CACHE = BoundedCache[Mapping[str, IconInfo]](2 * MEGABYTE, lambda icons: 600 * len(icons))


def icons_of(game: Game) -> QuerySet[Icon]:
    icons = game.icons.select_related("picture").defer("picture__data")
    return icons.order_by(Alphabetical("name"))


def icons_by_name(game: Game) -> Mapping[str, IconInfo]:
    """A renamed icon still answers to its former names, until another icon takes one."""

    def load() -> dict[str, IconInfo]:
        icons = list(icons_of(game).exclude(picture__in=DOWN_PICTURES))
        former = {name: icon.info for icon in icons for name in icon.former_names}
        return former | {icon.name: icon.info for icon in icons}

    return _CACHE.get((game.pk, game.content_counter), load)
