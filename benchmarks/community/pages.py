"""Each kind of page on the large site, as a multiple of the same page on the small one."""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from random import Random

from benchmarks.changes import GAME, HOUSE_SHEET, HOUSE_WORD
from benchmarks.community.sites import SEED, Club, Sites
from benchmarks.report import Figure
from benchmarks.sites import Client
from benchmarks.timing import medians

AT_MOST = 1.5
WORDS = ("attack", "creature", "damage", "grapple", "lantern", "saving+throw", "speed", HOUSE_WORD)
_TURNS = 40
# For pages of hundreds of entries.
_FEW_TURNS = 8
_SPREAD_TURNS = 600


def page_times(sites: Sites) -> Iterator[Figure]:
    """Every page is asked for once beforehand, so that both workers hold what they can."""
    with sites.small.serving("--workers", "1") as small:  # noqa: SIM117
        with sites.large.serving("--workers", "1") as large:
            for who, paths in [("Visitor", _public(sites.club)), ("Member", _own(sites.club))]:
                cookie = {"Cookie": sites.club.cookie} if who == "Member" else {}
                small.headers = large.headers = cookie
                for name, asked in paths.items():
                    yield _ratio(f"{who}, {name}", large, small, asked)
            large.headers = small.headers = {}
            yield from _spread(sites, large, small)


def _public(club: Club) -> dict[str, list[str]]:
    game, ruleset = f"/games/{GAME}", f"?sheets={HOUSE_SHEET}"
    rules, words = Random(SEED).sample(club.rules, _TURNS), _turns(WORDS)
    packet = f"/p/{club.packet}"
    return {
        "rule": [f"{game}/rules/{slug}/{ruleset}" for slug in rules],
        "search": [f"{game}/search/{ruleset}&q={word}" for word in words],
        "contents": [f"{game}/{ruleset}"] * _FEW_TURNS,
        "switches": [f"{game}/switches/{ruleset}"] * _FEW_TURNS,
        "changes": [f"{game}/changes/{ruleset}"] * _FEW_TURNS,
        "sheet": [f"{game}/sheets/{HOUSE_SHEET}/"] * _FEW_TURNS,
        "entry with discussion": [f"{game}/entries/{slug}/" for slug in club.discussed],
        "thread": [f"/threads/{token}/" for token in club.threads],
        "game's discussion": [f"{game}/discussion/"] * _FEW_TURNS,
        "home": ["/"] * _TURNS,
        "packet's rule": [f"{packet}/rules/{slug}/" for slug in rules],
        "packet's search": [f"{packet}/search/?q={word}" for word in words],
        "API, rule": [f"/api/v1{game}/rules/{slug}/{ruleset}" for slug in rules],
        "API, search": [f"/api/v1{game}/search/{ruleset}&q={word}" for word in words],
    }


def _own(club: Club) -> dict[str, list[str]]:
    paths = {"inbox": "/inbox/", "group": "/groups/club/", "queue": "/groups/club/queue/"}
    return _public(club) | {name: [path] * _FEW_TURNS for name, path in paths.items()}


def _turns(items: Sequence[str]) -> list[str]:
    return list(islice(cycle(items), _TURNS))


def _ratio(name: str, large: Client, small: Client, paths: Sequence[str]) -> Figure:
    for path in dict.fromkeys(paths):
        large.seconds(path)
        small.seconds(path)
    times = medians({"large": (large, paths), "small": (small, paths)})
    return Figure.ratio(name, times["large"], times["small"], AT_MOST)


def _spread(sites: Sites, large: Client, small: Client) -> Iterator[Figure]:
    """Readers of every game at once, against as many of the small site's one game."""
    random, games, ruleset = Random(SEED), sites.crowd.games, f"?sheets={HOUSE_SHEET}"
    popularity = {
        "by popularity": [1 / rank for rank in range(1, len(games) + 1)],
        "evenly": [1.0] * len(games),
    }
    for name, weights in popularity.items():
        chosen = random.choices(games, weights, k=_SPREAD_TURNS)
        spread = [f"/games/{g}/rules/{random.choice(sites.crowd.rules)}/{ruleset}" for g in chosen]
        one = [f"/games/{GAME}/rules/{random.choice(sites.crowd.rules)}/{ruleset}" for _ in chosen]
        half = _SPREAD_TURNS // 2
        medians({"warming": (large, spread[:half])})
        times = medians({"large": (large, spread[half:]), "small": (small, one[half:])})
        yield Figure.ratio(f"Rules of all games, {name}", times["large"], times["small"], AT_MOST)
