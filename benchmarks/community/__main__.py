"""Measure pages and memory on a site of 200 games, against a site of one."""

from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.community.memory import RULESETS
from benchmarks.community.parts import PARTS, measure
from benchmarks.report import report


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
