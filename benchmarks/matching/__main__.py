"""Match real and seeded pairs of editions, with titles and numbers kept, shifted and hidden."""

import os
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from time import process_time

from benchmarks.matching.cases import DISGUISES, Case, score
from benchmarks.matching.real import PAIRS, read_edition, real_case
from benchmarks.matching.seeded import enlarged, estranged, paragraphs, seeded_case
from benchmarks.report import Figure, report
from rules.text.citing.catalogue import Candidate
from rules.text.matching import Pairing, pair_rules

RULES = 3000
# Where in the SRD its paragraphs are taken from: classes and animals, then monsters and spells.
STARTS = (0, 1500)


def timed(case: Case) -> tuple[list[Pairing], float]:
    start = process_time()
    return pair_rules(case.old, case.new), process_time() - start


def accuracy(name: str, cases: list[Case]) -> Iterator[Figure]:
    for disguise, disguised in DISGUISES.items():
        sums: Counter[str] = Counter()
        slowest = 0.0
        for case in map(disguised, cases):
            pairings, seconds = timed(case)
            sums.update(score(case, pairings))
            slowest = max(slowest, seconds)
        label = f"{name}, {disguise}"
        detail = "{paired} of {reworded}".format_map(sums)
        if sums["parts"]:
            detail += "; parts: {parts_found} of {parts}, {parts_claimed} claimed".format_map(sums)
        share = 100 * sums["paired"] / sums["reworded"]
        yield Figure(f"{label}: reworded paired", share, "%", detail=detail, at_least=97)
        detail = "{wrong} of {judged}; doubtful: {wrong_doubted} of those, {doubted} in all"
        share = 100 * sums["wrong"] / sums["judged"]
        yield Figure(f"{label}: wrong pairs", share, "%", 0.5, detail.format_map(sums))
        yield Figure(f"{label}: CPU time", slowest, "s", 5)


def growth(name: str, small: Case, large: Case) -> Figure:
    """The small one runs on both sides of the large one, so other load slows both alike."""
    before, seconds, after = (timed(case)[1] for case in (small, large, small))
    return Figure.ratio(f"{name}: ten times the rules", seconds, (before + after) / 2, 15)


def twins(count: int) -> Case:
    """One family of rules that differ in one word at most, all of them reworded."""

    def edition(verb: str) -> list[Candidate]:
        text = "A kite of size {} {} one space when the wind turns."
        return [Candidate(at, "", "", (), None, text.format(at % 7, verb)) for at in range(count)]

    return Case(edition("drifts"), edition("slips"), set(), set())


def figures(options: Namespace) -> Iterable[Figure]:
    corpus = Path(os.environ.get("ERRATA_CORPUS", "")) / "corpus"
    if not corpus.is_dir():
        raise SystemExit("Set ERRATA_CORPUS to the folder that holds corpus/.")
    if "real" in options.parts:
        for name, patterns in PAIRS.items():
            editions = (read_edition(corpus, pattern) for pattern in patterns)
            yield from accuracy(name, [real_case(*editions)])
    srd = read_edition(corpus, PAIRS["SRD"][1])
    cuts = [paragraphs(srd, RULES, start) for start in STARTS]
    if "seeded" in options.parts:
        yield from accuracy("Seeded SRD", [seeded_case(srd, seed) for seed in options.seeds])
        cases = [seeded_case(cut, seed) for cut in cuts for seed in options.seeds]
        yield from accuracy("Seeded paragraphs", cases)
    if "growth" in options.parts:
        for name, book, copied in (
            ("Unrelated paragraphs", cuts[0], estranged),
            ("Copied paragraphs", cuts[0], enlarged),
            ("Copied SRD", srd, enlarged),
        ):
            small, large = (seeded_case(copied(book, n), options.seeds[0]) for n in (1, 10))
            yield growth(name, small, large)
        yield growth("Twins", twins(RULES), twins(10 * RULES))


PARTS = ["real", "seeded", "growth"]
parser = ArgumentParser(prog="python -m benchmarks.matching", description=__doc__)
parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS, help="Only these.")
parser.add_argument("--seeds", nargs="+", type=int, default=[101, 102], help="Of the edits.")
raise SystemExit(0 if report(figures(parser.parse_args())) else 1)
