"""Measure importing and reading a real rulebook with 200 changes on."""

from argparse import ArgumentParser
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.books import chapters, enlarge, rare_and_common_words, real_book
from benchmarks.browser import first_views
from benchmarks.changes import (
    CHANGES,
    GAME,
    HOUSE_WORD,
    SEED,
    import_changes,
    make_changes,
    printed_rules,
    rule_path,
    search_path,
)
from benchmarks.report import Figure, report
from benchmarks.sites import Client, Site
from benchmarks.timing import against_healthz, medians

PAGES = 150
WORDS = 40
FIRST_VIEWS = 5
VISITS = ("first visit", "repeat")


@dataclass(frozen=True)
class Workload:
    """Paths to ask for, by what they stand for."""

    pages: dict[str, list[str]]
    searches: dict[str, list[str]]


def measure(folder: Path, *, with_large_book: bool) -> Iterator[Figure]:
    book, site, random = real_book(), Site(folder / "site"), Random(SEED)
    import_seconds = _import_book(site, book)
    yield Figure("Import, CPU time", import_seconds, "s")
    with site.serving() as client:
        slugs = [rule["slug"] for rule in printed_rules(client)]
        changes = make_changes(client, CHANGES, random)
    import_changes(site, changes, folder)
    workload = _workload(book, slugs, [change.slug for change in changes], random)
    with site.serving() as client:
        yield from _server_times(client, workload)
        yield from _first_view(client, workload)
    if with_large_book:
        large = Site(folder / "large-site")
        seconds = _import_book(large, enlarge(book, 10, folder / "large-book"))
        yield Figure.ratio("Ten times the book: import", seconds, import_seconds, 12)
        import_changes(large, changes, folder)
        with site.serving() as client, large.serving() as large_client:
            yield from _growth(client, large_client, workload)


def _import_book(site: Site, book: Path) -> float:
    """CPU seconds, after a one-line book has paid for setting up the database."""
    opener = site.folder.with_suffix(".md")
    opener.write_text("# Turns\n\nTake turns.\n")
    site.run("import_book", opener, "--game", "other", "--code", "RB")
    return site.run("import_book", book, "--game", GAME, "--code", "RB").cpu_seconds


def _workload(book: Path, slugs: list[str], changed: list[str], random: Random) -> Workload:
    rare, common = rare_and_common_words(" ".join(chapters(book).values()), WORDS, random)
    unchanged = sorted(set(slugs) - set(changed))
    return Workload(
        pages={
            "unchanged rule": [rule_path(slug) for slug in random.sample(unchanged, PAGES)],
            "changed rule": [rule_path(slug) for slug in random.sample(changed, PAGES)],
        },
        searches={
            "rare word": [search_path(word) for word in [HOUSE_WORD, *rare[1:]]],
            "common word": [search_path(word) for word in common],
        },
    )


def _server_times(client: Client, workload: Workload) -> Iterator[Figure]:
    yield Figure("A new worker's first page", 1000 * client.seconds(f"/games/{GAME}/"), "ms")
    yield Figure("A new worker's first search", 1000 * client.seconds(search_path("turn")), "ms")
    for kind, groups, target in [("Page", workload.pages, 10), ("Search", workload.searches, 15)]:
        for name, paths in groups.items():
            for visit in VISITS:
                times = against_healthz(client, paths)
                yield Figure.ratio(f"{kind}, {name}, {visit}", *times, target)


def _first_view(client: Client, workload: Workload) -> Iterator[Figure]:
    paths = workload.pages["changed rule"][:FIRST_VIEWS]
    views = first_views(client.origin + path for path in paths)
    yield Figure("First view, transferred", median(view.size for view in views) / 1000, "KB", 45)
    yield Figure("First view, requests", max(view.requests for view in views), "", 5)


def _growth(client: Client, large_client: Client, workload: Workload) -> Iterator[Figure]:
    for kind, groups, target in [("", workload.pages, 1.5), ("search, ", workload.searches, None)]:
        for name, paths in groups.items():
            for visit in VISITS:
                times = medians({"large": (large_client, paths), "real": (client, paths)})
                label = f"Ten times: {kind}{name}, {visit}"
                yield Figure.ratio(label, times["large"], times["real"], target)


def main() -> int:
    parser = ArgumentParser(prog="python -m benchmarks.reading", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="Skip the book ten times as large.")
    options = parser.parse_args()
    with TemporaryDirectory(prefix="errata-benchmark-") as folder:
        return 0 if report(measure(Path(folder), with_large_book=not options.quick)) else 1


if __name__ == "__main__":
    raise SystemExit(main())
