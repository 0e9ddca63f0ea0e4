"""Search with no server on the real rulebook: its size, its speed, and its agreement."""

import gzip
import json
import os
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import django
from playwright.sync_api import Browser

from benchmarks.books import real_book
from benchmarks.browser import chromium
from benchmarks.changes import GAME
from benchmarks.report import Figure, report
from benchmarks.sites import Site

QUERIES = 2000
SEED = 7
PAGES = 5
QUERIES_ON_A_PAGE = 40
# What Lighthouse takes for a mid-range phone.
SLOWDOWN = 4

_TIME_EACH = """([json, queries]) => {
  let data, engine;
  const timed = (work) => {
    const start = performance.now();
    work();
    return (performance.now() - start) / 1000;
  };
  const parsing = timed(() => (data = JSON.parse(json)));
  const search = (query) => (engine ??= ErrataSearch.open(data)).search(query);
  return { parsing, times: queries.map((query) => timed(() => search(query))) };
}"""


def figures(browser: Browser) -> Iterator[Figure]:
    # These need Django to be set up.
    from rules.access import PUBLIC
    from rules.models import Game
    from rules.queries.in_force import rules_in_force
    from rules.queries.search.export import search_data
    from rules.tests import offline_search as both
    from rules.text.rulesets import Ruleset

    reading = rules_in_force(PUBLIC, Game.objects.get(slug=GAME), Ruleset())
    started = time.process_time()
    data = search_data(reading)
    yield Figure("Export, CPU time", time.process_time() - started, "s")
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    yield Figure("Data", len(text.encode()) / 1000, "KB")
    yield Figure("Data, gzipped", len(gzip.compress(text.encode())) / 1000, "KB")

    queries = both.random_queries(reading, QUERIES, SEED)
    runs = []
    for at in range(0, PAGES * QUERIES_ON_A_PAGE, QUERIES_ON_A_PAGE):
        with browser.new_context() as context:
            both.load_scripts(page := context.new_page())
            context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
            timed = ["grapled", *queries[at : at + QUERIES_ON_A_PAGE]]
            runs.append(page.evaluate(_TIME_EACH, [text, timed]))
    parsing = median(run["parsing"] for run in runs)
    later = [seconds for run in runs for seconds in run["times"][1:]]
    for name, seconds in {
        "Opening and a first search": median(run["times"][0] for run in runs),
        "A later search, median": median(later),
        "A later search, 95th percentile": quantiles(later, n=20)[-1],
    }.items():
        yield Figure.ratio(f"{name} / parsing", seconds, parsing, None)

    page = browser.new_page()
    both.open_search(page, data)
    same_first = same = 0
    for query, ours in zip(queries, both.browser_answers(page, queries), strict=True):
        theirs = both.server_answer(reading, query)
        firsts = [[hit["key"] for hit in each["hits"][:1]] for each in (ours, theirs)]
        same_first += firsts[0] == firsts[1]
        same += ours == theirs
        if ours != theirs:
            print(f"Differs: {query!r}")
    yield Figure("The same rule first", 100 * same_first / QUERIES, "%", at_least=99)
    yield Figure("The same page of results", 100 * same / QUERIES, "%")


def main() -> None:
    with TemporaryDirectory() as folder, chromium() as browser:
        Site(Path(folder)).run("import_book", real_book(), "--game", GAME, "--code", "RB")
        os.environ.pop("DATABASE_URL", None)
        os.environ["ERRATA_DATA"] = folder
        os.environ["DJANGO_SETTINGS_MODULE"] = "errata_site.settings"
        # Django takes Playwright's event loop for async code.
        os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
        django.setup()
        raise SystemExit(0 if report(figures(browser)) else 1)


if __name__ == "__main__":
    main()
