"""Print how many instructions of the sample sheets are read right."""

import argparse
import sys

from benchmarks.sheets.copies import COPIES
from benchmarks.sheets.scoring import BATCHES, Mark, Verdict, mark_batch, meets_targets, share


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.sheets", description=__doc__)
    parser.add_argument("--misses", action="store_true", help="show each wrong or doubted reading")
    parser.add_argument("--copy", choices=COPIES, help="read each as if copied out of a PDF")
    options = parser.parse_args()
    everything: list[Mark] = []
    for folder in BATCHES:
        marks = mark_batch(folder, COPIES.get(options.copy, str))
        everything += marks
        for mark in marks:
            if options.misses and (mark.verdict is not Verdict.RIGHT or mark.needless):
                print(f"[{mark.verdict}] {mark.detail}")
        print(_summary(folder.name, marks))
    print(_summary("all", everything))
    return 0 if meets_targets(everything) else 1


def _summary(name: str, marks: list[Mark]) -> str:
    shares = ", ".join(f"{share(marks, verdict):.1%} {verdict}" for verdict in Verdict)
    needless = sum(mark.needless for mark in marks)
    return f"{name}: {len(marks)} instructions, {shares}; {needless} right but doubted"


if __name__ == "__main__":
    sys.exit(main())
