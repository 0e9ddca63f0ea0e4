"""What a phone with an empty cache downloads, and how long its owner waits."""

from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from statistics import median

from playwright.sync_api import Browser

from benchmarks.books import rare_and_common_words
from benchmarks.browser import PHONE, chromium, transfer
from benchmarks.changes import rule_path, search_path
from benchmarks.peers.building import Built
from benchmarks.report import Figure

VISITS = 7
# Lighthouse's mid-range phone on slow 4G.
NETWORK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 1_600_000 / 8,
    "uploadThroughput": 750_000 / 8,
}
SLOWDOWN = 4

_WHEN_ON_SCREEN = """(selector) => {
  const top = document.querySelector(selector)?.getBoundingClientRect().top;
  const isPainted = performance.getEntriesByName("first-contentful-paint").length > 0;
  return isPainted && top > -50 && top < innerHeight && performance.now() / 1000;
}"""


@contextmanager
def _origins(built: Built) -> Iterator[list[str]]:
    with built.ours.serving() as ours, built.wiki.serving() as wiki, built.mkdocs.serving() as docs:
        yield [ours.origin, wiki.origin, docs.origin]


def bytes_to_a_result(built: Built, random: Random) -> Iterator[Figure]:
    """Each site is opened at the address of its results, which is its cheapest way there."""
    text = " ".join(rule.text for rule in built.rules)
    words = [word for group in rare_and_common_words(text, 2, random) for word in group]
    with _origins(built) as (ours, wiki, docs), chromium() as browser:
        sites = [
            (ours + search_path(""), ".hits a"),
            (f"{wiki}/_search/?q=", "table a"),
            (f"{docs}/?q=", ".md-search-result__link"),
        ]
        our_size, *sizes = (
            median(transfer(browser, url + word, until=result).size for word in words)
            for url, result in sites
        )
    for name, size, target in zip(("django-wiki", "MkDocs"), sizes, (4, 8), strict=True):
        detail = f"{size / 1000:.0f} / {our_size / 1000:.1f} KB"
        yield Figure(
            f"Bytes to a search result, {name}", size / our_size, "×", None, detail, target
        )


def time_to_read(built: Built, random: Random) -> Iterator[Figure]:
    """From following a link until the rule is on the screen. The servers have shown it before."""
    rules = random.sample([rule for rule in built.rules if rule.entries], VISITS)
    times = []
    with _origins(built) as (ours, wiki, docs), chromium() as browser:
        for rule in rules:
            pages = [
                (ours + rule_path(rule.slug), "article .text"),
                (wiki + built.wiki.paths[rule.slug], ".wiki-article"),
                (docs + built.mkdocs.paths[rule.slug], f"[id='{rule.slug}']"),
            ]
            for url, _selector in pages:
                transfer(browser, url)
            times.append([_seconds_until(browser, *page) for page in pages])
    our_time, *others = map(median, zip(*times, strict=True))
    for name, seconds in zip(("django-wiki", "MkDocs"), others, strict=True):
        yield Figure.ratio(f"Time to read on a slow phone, {name}", seconds, our_time, at_least=1)


def _seconds_until(browser: Browser, url: str, selector: str) -> float:
    with browser.new_context(**PHONE) as context:
        session = context.new_cdp_session(page := context.new_page())
        session.send("Network.enable")
        session.send("Network.emulateNetworkConditions", NETWORK)
        session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        page.goto(url, wait_until="commit")
        shown = page.wait_for_function(_WHEN_ON_SCREEN, arg=selector, timeout=120_000)
        return float(shown.json_value())
