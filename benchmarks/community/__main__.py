"""Measure pages and memory on a site of 200 games, against a site of one."""

from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.community.memory import RULESETS, worker_memory
from benchmarks.community.pages import page_times, spread_times
from benchmarks.community.sites import build
from benchmarks.report import Figure, report

PARTS = ("pages", "spread", "memory")


def measure(folder: Path, parts: list[str], rulesets: int) -> Iterator[Figure]:
    sites = build(folder)
    print(", ".join(f"{count:,} {name}" for name, count in sites.crowd.counts.items()))
    if "pages" in parts:
        yield from page_times(sites)
    if "spread" in parts:
        yield from spread_times(sites)
    if "memory" in parts:
        yield from worker_memory(sites, rulesets)


def main() -> int:
    parser = ArgumentParser(prog="python -m benchmarks.community", description=__doc__)
    parser.add_argument("--folder", type=Path, help="Keep the sites here, and use any that are.")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--rulesets", type=int, default=RULESETS, help="Default: %(default)s.")
    options = parser.parse_args()
    with TemporaryDirectory(prefix="errata-benchmark-") as temporary:
        folder = (options.folder or Path(temporary)).resolve()
        return 0 if report(measure(folder, options.parts, options.rulesets)) else 1


if __name__ == "__main__":
    raise SystemExit(main())
