"""What ten times the input costs, each reading being made in a process of its own."""

import resource
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.report import Figure
from rules.importing.books import read_book

RULES = {"md": 2000, "txt": 2000, "html": 2000, "docx": 2000, "pdf": 400}
AT_MOST = 12


def growth(suffix: str) -> Iterator[Figure]:
    counts = (RULES[suffix], 10 * RULES[suffix])
    (seconds, memory), (more_seconds, more_memory) = (_cost(suffix, count) for count in counts)
    yield Figure.ratio(f"Ten times the .{suffix}: CPU time", more_seconds, seconds, AT_MOST)
    detail = f"{more_memory:.0f} / {memory:.0f} MB"
    yield Figure(f"Ten times the .{suffix}: memory", more_memory / memory, "×", AT_MOST, detail)


def _cost(suffix: str, count: int) -> tuple[float, float]:
    with TemporaryDirectory() as folder:
        path = str(Path(folder) / f"book.{suffix}")
        # A child starts with its parent's peak memory, so the parent mustn't typeset the book.
        subprocess.run([sys.executable, "-m", "benchmarks.formats.samples", path, str(count)])
        output = subprocess.check_output([sys.executable, "-m", __name__, path])
    rules, seconds, memory = map(float, output.split())
    if rules < 0.95 * count:
        raise SystemExit(f"Only {rules:.0f} of {count} rules were read from the .{suffix}.")
    return seconds, memory


def _measure(path: Path) -> None:
    before = resource.getrusage(resource.RUSAGE_SELF)
    book = read_book([path])
    used = [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
    seconds = sum(u.ru_utime + u.ru_stime for u in used) - before.ru_utime - before.ru_stime
    megabyte = 1024**2 if sys.platform == "darwin" else 1024
    print(len(book.rules), seconds, max(u.ru_maxrss for u in used) / megabyte)


if __name__ == "__main__":
    _measure(Path(sys.argv[1]))
