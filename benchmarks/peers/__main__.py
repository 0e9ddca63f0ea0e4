"""Measure this site against django-wiki and MkDocs Material. Ratios are theirs over ours."""

from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.community import parts as community
from benchmarks.peers import phones, relevance, server_times
from benchmarks.peers.building import Built, build
from benchmarks.report import Figure, report

PARTS: dict[str, Callable[[Built, Random], Iterator[Figure]]] = {
    "pages": server_times.rule_pages,
    "search": server_times.searches,
    "packet": server_times.packet_pages,
    "bytes": phones.bytes_to_a_result,
    "phone": phones.time_to_read,
    "relevance": relevance.right_rule_first,
    "rulesets": server_times.new_rulesets,
}
LARGE_SITE = "community"


def measure(folder: Path, parts: list[str], seed: int) -> Iterator[Figure]:
    for name in parts:
        if name == LARGE_SITE:
            yield from community.measure(folder / name)
        else:
            yield from PARTS[name](build(folder), Random(seed))


def main() -> int:
    names = [*PARTS, LARGE_SITE]
    parser = ArgumentParser(prog="python -m benchmarks.peers", description=__doc__)
    parser.add_argument("--folder", type=Path, help="Keep the sites here, and use any that are.")
    parser.add_argument("--parts", nargs="+", choices=names, default=names)
    parser.add_argument("--seed", type=int, default=1, help="Chooses the rules and queries.")
    options = parser.parse_args()
    with TemporaryDirectory(prefix="errata-benchmark-") as temporary:
        folder = (options.folder or Path(temporary)).resolve()
        return 0 if report(measure(folder, options.parts, options.seed)) else 1


if __name__ == "__main__":
    raise SystemExit(main())
