"""Everybody else, added to a copy of the club's site."""

from random import Random
from typing import Any

from benchmarks.changes import GAME
from benchmarks.community.filling.games import add_clubs, add_games, add_revised_game
from benchmarks.community.filling.people import add_people
from rules.models import Comment, ErrataEntry, Game, Group, Notice, Packet, PrintedRule, Sheet, User

_SEED = 1
_COUNTED = {
    "games": Game,
    "rules": PrintedRule,
    "entries": ErrataEntry,
    "comments": Comment,
    "sheets": Sheet,
    "packets": Packet,
    "groups": Group,
    "people": User,
    "notices": Notice,
}


def fill() -> dict[str, Any]:
    random = Random(_SEED)
    add_clubs(random)
    add_games(random)
    revised = add_revised_game()
    add_people(random)
    others = Game.objects.exclude(slug__in=[GAME, revised.slug]).order_by("pk")
    sheets = Sheet.objects.filter(game__slug=GAME, is_private=False, slug__startswith="table-")
    rules = PrintedRule.objects.filter(rule__game=others[0]).order_by("pk")
    return {
        "counts": {name: table._base_manager.count() for name, table in _COUNTED.items()},
        "games": list(others.values_list("slug", flat=True)),
        "rules": list(rules.values_list("rule__slug", flat=True)),
        "packets": list(Packet.objects.values_list("code", flat=True)),
        "sheets": list(sheets.values_list("slug", flat=True)),
        "comparison": f"/games/{revised.slug}/books/RB/changes/",
    }
