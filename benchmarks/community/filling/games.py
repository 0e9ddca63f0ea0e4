"""Games with their books, sheets and packets, and other clubs' sheets for the measured game."""

from collections import Counter
from itertools import cycle
from random import Random

from benchmarks.books import real_book
from benchmarks.changes import GAME
from benchmarks.community.filling.club import publish
from benchmarks.community.filling.copying import Recording
from rules.access import OPERATOR
from rules.actions.books.storing import import_book
from rules.actions.games import get_or_create_game, get_or_create_group
from rules.actions.sheets.storing import import_sheet
from rules.importing.books import read_book
from rules.importing.sheets import read_sheet
from rules.models import (
    ErrataEntry,
    FrozenRule,
    Game,
    Group,
    Packet,
    PrintedRule,
    Rule,
    Sheet,
    Switch,
)

GAMES = 200
CLUBS_ON_THE_MEASURED_GAME = 100
PACKETS_ON_THE_MEASURED_GAME = 10
OTHER_PACKETS = 90
_CHAPTERS = (
    "playing-the-game",
    "character-creation",
    "character-origins",
    "equipment",
    "feats",
    "rules-glossary",
)
_ENTRIES_IN_A_SHEET = 23
_DISTINCT_CLUBS = 10
_INSTRUCTIONS = (
    "Add a paragraph at the end:\n\nOnce a day, a player may add {count} to the result.",
    "Note:\n\nAt our table this costs {count} tokens.\n\nQ: Always?\nA: Yes.",
    "Replace with:\n\nChoose one:\n\n- Gain {count} tokens.\n- Move {count} squares.",
)


def add_games(random: Random) -> None:
    seed = Recording()
    with seed.recording():
        game, publisher = get_or_create_game("quest"), get_or_create_group("quest-makers")
        book = read_book([real_book() / f"{name}.md" for name in _CHAPTERS])
        import_book(OPERATOR, game, book, code="RB", group=publisher)
        titles = _titles(game)
        random.shuffle(titles)
        club = get_or_create_group("quest-club")
        _add_sheet(game, publisher, "errata", titles, official=True)
        for slug in ("house", "league"):
            _add_sheet(game, club, slug, titles)
        _add_sheet(game, club, "trials", titles, private=True)
    for number in range(2, GAMES - 1):
        seed.copy(number, renamed=(Game, Group))
    _add_packets(game, club, "house", OTHER_PACKETS)


def add_revised_game() -> Game:
    """Two real editions that differ throughout."""
    game = get_or_create_game("revised")
    for label, path in [
        ("old", real_book().with_name("srd-5.1") / "srd-5.1.md"),
        ("new", real_book()),
    ]:
        import_book(OPERATOR, game, read_book([path]), code="RB", edition=label)
    return game


def add_clubs(random: Random) -> None:
    """One in five keeps its sheet private."""
    game = Game.objects.get(slug=GAME)
    titles = _titles(game)
    seed = Recording()
    with seed.recording():
        for number in range(1, _DISTINCT_CLUBS + 1):
            club = get_or_create_group(f"table-{number}")
            chosen = random.sample(titles, _ENTRIES_IN_A_SHEET)
            _add_sheet(game, club, club.slug, chosen, private=number % 5 == 0)
    for number in range(1, CLUBS_ON_THE_MEASURED_GAME // _DISTINCT_CLUBS):
        seed.copy(number, renamed=(Group, Switch, Sheet, ErrataEntry), shared=(Rule,))
    _add_packets(game, Group.objects.get(slug="table-1"), "table-1", PACKETS_ON_THE_MEASURED_GAME)


def _add_packets(game: Game, group: Group, sheet: str, count: int) -> None:
    """A snapshot names its sources by id, so its copies have to stay with the same game."""
    seed = Recording()
    with seed.recording():
        publish(game, group, sheet)
    for number in range(1, count):
        seed.copy(number, renamed=(Packet,), shared=(FrozenRule,))


def _titles(game: Game) -> list[str]:
    """Those that cite one rule with text."""
    printed = PrintedRule.objects.filter(rule__game=game).order_by("pk")
    uses = Counter(rule.title.casefold().removesuffix("s") for rule in printed.only("title"))
    return [
        title
        for title in printed.exclude(text="").values_list("title", flat=True)
        if uses[title.casefold().removesuffix("s")] == 1 and title.replace(" ", "").isalpha()
    ]


def _add_sheet(
    game: Game,
    group: Group,
    slug: str,
    titles: list[str],
    *,
    official: bool = False,
    private: bool = False,
) -> None:
    """It uses up the titles that it cites. A house sheet's last entry is still a proposal."""
    entries = [
        f"### Entry: {title} for {slug}\n\n"
        + ("Status: proposed\n\n" if number == _ENTRIES_IN_A_SHEET and not official else "")
        + f"{title} (RB): {instruction.format(count=number + 1)}\n\nWhy: It plays faster."
        for number, instruction in zip(range(1, _ENTRIES_IN_A_SHEET + 1), cycle(_INSTRUCTIONS))
        for title in [titles.pop()]
    ]
    draft = read_sheet("\n\n".join(entries))
    import_sheet(OPERATOR, game, draft, slug=slug, group=group, official=official, private=private)
