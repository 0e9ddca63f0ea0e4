"""Finding a game, or one of its sheets, by words of its name."""

from django.db.models import QuerySet

from rules.models import Game
from rules.queries.choices import Choices
from rules.queries.games import all_games
from rules.queries.values import SheetInfo
from rules.text.search.tokens import fold, tokenise


def games_named(words: str) -> QuerySet[Game]:
    games = all_games()
    if wanted := _folded(words).split():
        # In Python, since SQLite ignores neither accents nor the case of letters beyond ASCII.
        titles = Game.objects.values_list("pk", "title")
        games = games.filter(pk__in=[pk for pk, title in titles if _holds(title, wanted)])
    return games


def sheets_named(choices: Choices, words: str) -> list[SheetInfo]:
    """By their titles or their groups' names: official ones, the viewer's groups', the rest."""
    sheets = list(choices.catalogue.sheets.values())
    if wanted := _folded(words).split():
        sheets = [each for each in sheets if _holds(f"{each.title} {each.group}", wanted)]
    theirs = choices.viewer.roles
    return sorted(sheets, key=lambda s: (not s.is_official, s.group_id not in theirs, s.title))


def _holds(name: str, wanted: list[str]) -> bool:
    folded = _folded(name)
    return all(word in folded for word in wanted)


def _folded(text: str) -> str:
    return " ".join(map(fold, tokenise(text))).replace("-", " ")
