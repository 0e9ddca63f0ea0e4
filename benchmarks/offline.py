"""Measure the offline copies of a packet of a real rulebook with 200 changes on."""

import json
from collections.abc import Iterator
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from urllib.request import Request, urlopen

from benchmarks.books import real_book
from benchmarks.changes import GAME, HOUSE_SHEET, import_changes, make_changes
from benchmarks.report import Figure, report
from benchmarks.sites import Site

SEED = 1
CHANGES = 200


def measure(folder: Path) -> Iterator[Figure]:
    site = Site(folder / "site")
    imported = site.run("import_book", real_book(), "--game", GAME, "--code", "RB")
    with site.serving() as client:
        changes = make_changes(client, CHANGES, Random(SEED))
    import_changes(site, changes, folder)
    plan = {"game": GAME, "group": "club", "title": "Cup", "sheets": [HOUSE_SHEET]}
    (folder / "cup.json").write_text(json.dumps(plan | {"confirm_clashes": True}))
    code = site.run("publish_packet", folder / "cup.json").reply["code"]
    for name in ("bundle.json", "packet.html"):
        with site.serving() as client:
            path = f"/p/{code}/v1/{name}"
            seconds = client.seconds(path)
            yield Figure.ratio(f"{name}: making / importing", seconds, imported.cpu_seconds, None)
            for encoding, words in (("br", "download"), ("identity", "unpacked")):
                asked = Request(client.origin + path, headers={"Accept-Encoding": encoding})
                with urlopen(asked) as reply:
                    yield Figure(f"{name}: {words}", len(reply.read()) // 1000, "KB")


def main() -> int:
    with TemporaryDirectory(prefix="errata-benchmark-") as folder:
        return 0 if report(measure(Path(folder))) else 1


if __name__ == "__main__":
    raise SystemExit(main())
