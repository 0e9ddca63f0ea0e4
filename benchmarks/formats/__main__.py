"""Measure each format against the Markdown of the same book, and ten times the input."""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from benchmarks.formats.fidelity import TWINS, fidelity
from benchmarks.formats.growth import RULES, growth
from benchmarks.formats.typeset import typeset_fidelity, unmarked_fidelity
from benchmarks.report import Figure, report


def figures(options: Namespace) -> Iterator[Figure]:
    suffixes = [options.format] if options.format else list(RULES)
    if not options.growth:
        corpus = Path(os.environ.get("ERRATA_CORPUS", "")) / "corpus"
        if not corpus.is_dir():
            raise SystemExit("Set ERRATA_CORPUS to the folder that holds corpus/.")
        for name, twin in TWINS.items():
            path = corpus / name
            if path.suffix[1:] in suffixes and options.book in name:
                yield from fidelity(path, path.with_name(twin), options.missing)
        if "pdf" in suffixes:
            yield from unmarked_fidelity(corpus, options.book, options.missing)
            yield from typeset_fidelity(corpus, options.book, options.missing)
    if not options.book and not options.quick:
        for suffix in suffixes:
            yield from growth(suffix)


parser = ArgumentParser(prog="python -m benchmarks.formats", description=__doc__)
parser.add_argument("--format", choices=RULES, help="Only this format.")
parser.add_argument("--book", default="", help="Only the books with this in their path.")
parser.add_argument("--quick", action="store_true", help="Skip ten times the input.")
parser.add_argument("--growth", action="store_true", help="Only ten times the input.")
parser.add_argument("--missing", action="store_true", help="List what differs most often.")
raise SystemExit(0 if report(figures(parser.parse_args())) else 1)
