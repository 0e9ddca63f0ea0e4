"""Measure the offline copies of a packet of a real rulebook with 200 changes on."""

import json
import os
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import Request, urlopen

from benchmarks.changes import GAME, HOUSE_SHEET, load_changed_book
from benchmarks.report import Figure, report
from benchmarks.sites import Site


def measure(folder: Path) -> Iterator[Figure]:
    site = Site(folder / "site")
    imported, _changes = load_changed_book(site)
    plan = {"game": GAME, "group": "club", "title": "Cup", "sheets": [HOUSE_SHEET]}
    (folder / "cup.json").write_text(json.dumps(plan | {"confirm_clashes": True}))
    code = site.run("publish_packet", folder / "cup.json").reply["code"]
    idle, _ = _served(site, "/healthz")
    for name in ("bundle.json", "packet.html"):
        seconds, size = _served(site, f"/p/{code}/v1/{name}")
        yield Figure.ratio(f"{name}: CPU / import's", seconds - idle, imported.cpu_seconds, None)
        yield Figure(f"{name}: download", size // 1000, "KB")


def _served(site: Site, path: str) -> tuple[float, int]:
    """The CPU seconds of a new server that answers this alone, and the reply's bytes."""
    before = os.times().children_user
    with site.serving() as client:
        asked = Request(client.origin + path, headers={"Accept-Encoding": "br"})
        with urlopen(asked) as reply:
            size = len(reply.read())
    return os.times().children_user - before, size


def main() -> int:
    with TemporaryDirectory(prefix="errata-benchmark-") as folder:
        return 0 if report(measure(Path(folder))) else 1


if __name__ == "__main__":
    raise SystemExit(main())
