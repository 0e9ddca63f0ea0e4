"""What is measured on the two sites."""

from collections.abc import Collection, Iterator
from pathlib import Path

from benchmarks.community.memory import RULESETS, worker_memory
from benchmarks.community.pages import page_times, spread_times
from benchmarks.community.sites import build
from benchmarks.report import Figure

PARTS = ("pages", "spread", "memory")


def measure(
    folder: Path, parts: Collection[str] = PARTS, rulesets: int = RULESETS
) -> Iterator[Figure]:
    sites = build(folder)
    print(", ".join(f"{count:,} {name}" for name, count in sites.crowd.counts.items()))
    if "pages" in parts:
        yield from page_times(sites)
    if "spread" in parts:
        yield from spread_times(sites)
    if "memory" in parts:
        yield from worker_memory(sites, rulesets)
