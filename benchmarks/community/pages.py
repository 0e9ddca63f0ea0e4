"""Each kind of page on the large site, as a multiple of the same page on the small one."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle, islice
from random import Random

from benchmarks.changes import GAME, HOUSE_SHEET, HOUSE_WORD, SEED
from benchmarks.community.sites import Club, Sites
from benchmarks.report import Figure
from benchmarks.sites import Client
from benchmarks.timing import medians

AT_MOST = 1.5
ONE_WORKER = ("--workers", "1")
WORDS = ("attack", "creature", "damage", "grapple", "lantern", "saving+throw", "speed", HOUSE_WORD)
_TURNS = 40
# For pages of hundreds of entries.
_FEW_TURNS = 8
_SPREAD_TURNS = 300


def page_times(sites: Sites) -> Iterator[Figure]:
    """Every page is asked for once beforehand, so that both workers hold what they can."""
    with _serving(sites) as (large, small):
        for name, paths in _public(sites.club).items():
            yield _ratio(f"Visitor, {name}", large, small, paths)
        large.headers = small.headers = {"Cookie": sites.club.cookie}
        for name, paths in _own(sites.club).items():
            yield _ratio(f"Member, {name}", large, small, paths)


def spread_times(sites: Sites) -> Iterator[Figure]:
    """Readers of every game at once, against readers of the same rules in the small site's one."""
    random, games = Random(SEED), sites.crowd.games
    rules = sorted(set(sites.crowd.rules) & set(sites.club.rules))
    popularity = {
        "by popularity": [1 / rank for rank in range(1, len(games) + 1)],
        "evenly": [1.0] * len(games),
    }
    for name, weights in popularity.items():
        slugs = random.choices(rules, k=2 * _SPREAD_TURNS)
        spread = list(map(_rule, random.choices(games, weights, k=len(slugs)), slugs))
        one = [_rule(GAME, slug) for slug in slugs]
        with _serving(sites) as (large, small):
            # The first half only fills the caches.
            for half in (slice(_SPREAD_TURNS), slice(_SPREAD_TURNS, None)):
                times = medians({"large": (large, spread[half]), "small": (small, one[half])})
        yield Figure.ratio(f"Rules of all games, {name}", times["large"], times["small"], AT_MOST)


@contextmanager
def _serving(sites: Sites) -> Iterator[tuple[Client, Client]]:
    with sites.large.serving(*ONE_WORKER) as large, sites.small.serving(*ONE_WORKER) as small:
        yield large, small


def _rule(game: str, slug: str) -> str:
    return f"/games/{game}/rules/{slug}/?sheets={HOUSE_SHEET}"


def _public(club: Club) -> dict[str, list[str]]:
    game, ruleset = f"/games/{GAME}", f"?sheets={HOUSE_SHEET}"
    rules, words = Random(SEED).sample(club.rules, _TURNS), _turns(WORDS)
    packet = f"/p/{club.packet}"
    return {
        "rule": [_rule(GAME, slug) for slug in rules],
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
