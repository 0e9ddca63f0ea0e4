"""How long a PDF takes, and how that grows with its pages: `python -m benchmarks.printing`."""

import json
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from urllib.request import urlopen

import pypdfium2 as pdfium

from benchmarks.books import chapters, enlarge, real_book
from benchmarks.report import Figure, report
from benchmarks.sites import Client, Site

# About this much of the real book's text fills 20 pages.
CHARACTERS = 56_000
# A cover and contents don't grow with the text, so this gives ten times the pages.
TIMES = 12
RUNS = 3


def short_book(book: Path, folder: Path) -> Path:
    text = "\n\n".join(chapters(book).values())
    folder.mkdir()
    (folder / "book.md").write_text(text[: text.index("\n#", CHARACTERS)], encoding="utf-8")
    return folder


def publish(site: Site, game: str, book: Path, versions: int) -> list[str]:
    """The paths of some full PDFs, none of which has been made yet."""
    site.run("import_book", book, "--game", game, "--code", "RB", "--title", "Rules")
    plan = site.folder / "plan.json"
    plan.write_text(json.dumps({"game": game, "group": "club", "title": "Open day"}))
    codes = (site.run("publish_packet", plan).reply["code"] for _ in range(versions))
    return [f"/p/{code}/v1/rules.pdf" for code in codes]


def download(client: Client, path: str) -> tuple[float, int]:
    """Seconds and pages."""
    start = time.perf_counter()
    with urlopen(client.origin + path) as reply:
        data = reply.read()
    seconds = time.perf_counter() - start
    with closing(pdfium.PdfDocument(data)) as document:
        return seconds, len(document)


def measure(folder: Path) -> Iterator[Figure]:
    site, book = Site(folder / "site"), real_book()
    short = short_book(book, folder / "short")
    small = publish(site, "short", short, RUNS)
    large = publish(site, "long", enlarge(short, TIMES, folder / "long"), RUNS)
    [whole] = publish(site, "whole", book, 1)
    with site.serving() as client:
        # They take turns, so that other load slows both alike.
        pairs = zip(small, large, strict=True)
        smalls, larges = zip(
            *((download(client, a), download(client, b)) for a, b in pairs), strict=True
        )
        base, longer = (median(seconds for seconds, _ in each) for each in (smalls, larges))
        yield Figure(f"First download, {smalls[0][1]} pages", base, "s")
        yield Figure.ratio(f"Ten times the pages: {larges[0][1]}", longer, base, 12)
        stored = median(download(client, path)[0] for path in small)
        yield Figure.ratio("A later download, against the first", stored, base, None)
        seconds, pages = download(client, whole)
        yield Figure(f"The whole book, {pages} pages", seconds, "s")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        sys.exit(not report(measure(Path(scratch))))
