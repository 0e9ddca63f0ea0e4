"""How long the servers take: ours against django-wiki's, and against itself."""

from collections.abc import Iterator, Sequence
from random import Random

from benchmarks.books import rare_and_common_words
from benchmarks.changes import rule_path, search_path
from benchmarks.peers.book import Rule
from benchmarks.peers.building import Built
from benchmarks.peers.load import requests_per_second
from benchmarks.report import Figure
from benchmarks.sites import Client
from benchmarks.timing import medians

PAGES = 100
WORDS = 30
SWITCHES_OFF = 10
LOAD_SECONDS = 5
# A server that has slept through the other's long reply takes a millisecond or two to get going.
IN_A_TURN = 10
# At a first visit neither site has the page's own text in its cache, and at the repeat both have.
VISITS = ("first visit", "repeat")


def rule_pages(built: Built, random: Random) -> Iterator[Figure]:
    groups = {"unchanged": _sample(built, random, False), "changed": _sample(built, random, True)}
    with built.ours.serving() as ours, built.wiki.serving() as wiki:
        ours.seconds(rule_path(built.rules[0].slug))
        wiki.seconds(built.wiki.paths[built.rules[0].slug])
        for name, rules in groups.items():
            paths = [rule_path(rule.slug) for rule in rules]
            articles = [built.wiki.paths[rule.slug] for rule in rules]
            for visit in VISITS:
                yield _faster(f"Rule page, {name}, {visit}", ours, paths, wiki, articles, 5)


def searches(built: Built, random: Random) -> Iterator[Figure]:
    groups = rare_and_common_words(" ".join(rule.text for rule in built.rules), WORDS, random)
    with built.ours.serving() as ours, built.wiki.serving() as wiki:
        ours.seconds(search_path("turn"))
        wiki.seconds("/_search/?q=turn")
        for name, words in zip(("rare", "common"), groups, strict=True):
            paths, theirs = list(map(search_path, words)), [f"/_search/?q={w}" for w in words]
            for visit in VISITS:
                yield _faster(f"Search, {name} word, {visit}", ours, paths, wiki, theirs, 20)


def packet_pages(built: Built, random: Random) -> Iterator[Figure]:
    rules = [*_sample(built, random, False)[::2], *_sample(built, random, True)[::2]]
    paths = [f"/p/{built.packet}/rules/{rule.slug}/" for rule in rules]
    with built.ours.serving() as ours, built.wiki.serving() as wiki:
        ours.seconds(f"/p/{built.packet}/rules/{built.rules[0].slug}/")
        articles = _cached(built, wiki, rules)
        for visit, target in (("its first reader", None), ("later readers", 25)):
            yield _faster(f"Packet page, {visit}", ours, paths, wiki, articles, target)
        rates = []
        for client, asked in ((ours, paths), (wiki, articles)):
            # The other worker's cache is still empty.
            requests_per_second(client.port, asked, 3 * LOAD_SECONDS)
            rates.append(requests_per_second(client.port, asked, LOAD_SECONDS))
    detail = f"{rates[0]:.0f} / {rates[1]:.0f} a second"
    yield Figure("Packet pages, requests a second", rates[0] / rates[1], "×", None, detail, 25)


def new_rulesets(built: Built, random: Random) -> Iterator[Figure]:
    """Each ruleset turns off some entries, and for a rule's page that rule's own as well."""
    entries = sorted({entry for rule in built.rules for entry in rule.entries})
    words, _common = rare_and_common_words(" ".join(r.text for r in built.rules), WORDS, random)
    pages = [(rule_path(rule.slug), rule.entries) for rule in _sample(built, random, True)]
    searches: list[tuple[str, list[str]]] = [(search_path(word), []) for word in words]
    with built.ours.serving() as ours:
        for name, group in (("rule page", pages), ("search", searches)):
            repeated = [path for path, _own in group]
            for path in repeated:
                ours.seconds(path)
            unseen = [
                f"{path}&off={','.join(sorted({*own, *random.sample(entries, SWITCHES_OFF)}))}"
                for path, own in group
            ]
            times = medians({"unseen": (ours, unseen), "repeated": (ours, repeated)})
            yield Figure.ratio(
                f"A ruleset never seen, {name}", times["unseen"], times["repeated"], 2
            )


def _sample(built: Built, random: Random, is_changed: bool) -> list[Rule]:
    return random.sample([rule for rule in built.rules if bool(rule.entries) == is_changed], PAGES)


def _cached(built: Built, wiki: Client, rules: Sequence[Rule]) -> list[str]:
    paths = [built.wiki.paths[rule.slug] for rule in rules]
    for path in paths:
        wiki.seconds(path)
    return paths


def _faster(
    name: str, ours: Client, paths: list[str], wiki: Client, theirs: list[str], target: int | None
) -> Figure:
    times = medians({"wiki": (wiki, theirs), "ours": (ours, paths)}, in_a_turn=IN_A_TURN)
    return Figure.ratio(name, times["wiki"], times["ours"], at_least=target)
