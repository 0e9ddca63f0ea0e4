"""Measure a hall of phones opening a packet of a real rulebook with 200 changes on."""

import json
import re
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from random import random
from statistics import median
from tempfile import TemporaryDirectory
from threading import Barrier

import brotli
from PIL import Image

from benchmarks.browser import first_views
from benchmarks.changes import GAME, HOUSE_SHEET, load_changed_book
from benchmarks.report import Figure, report
from benchmarks.sites import LOOPBACK, Client, Site
from benchmarks.timing import medians
from rules.importing.pictures import encode_picture

PHONES = 200
TURNS = 300
PATIENCE_S = 300
# As in static/js/offline/saving.js.
PAUSE_S, LONGEST_PAUSE_S = 1, 16
EVENT = {
    "game": GAME,
    "group": "club",
    "title": "Cup",
    "date": "2031-03-08",
    "venue": "The town hall",
    "sheets": [HOUSE_SHEET],
    "confirm_clashes": True,
    "schedule": [{"time": f"{9 + 2 * n}:00", "what": f"Round {n + 1}"} for n in range(5)],
    "bring": ["Dice", "A pencil", "Two copies of your list"],
    "scoring": {"win": 3, "draw": 1, "loss": 0},
}
_STATIC = re.compile(r'(?:src|href)="(/static/[^"]+\.(?:css|js|svg))"')


class Phone:
    """Asks for what a browser and then its service worker do, one request at a time."""

    def __init__(self, port: int) -> None:
        self._connection = HTTPConnection(LOOPBACK, port, timeout=PATIENCE_S)

    def open(self, root: str) -> list[str]:
        """Loads the event's page, and gives the paths of its static files."""
        files: list[str] = _STATIC.findall(brotli.decompress(self._get(root)).decode())
        for path in files:
            self._get(path)
        return files

    def save(self, root: str) -> None:
        self._get("/packet-worker.js", "identity")
        self._get(json.loads(self._get(f"{root}offline.json", "identity"))["bundle"])

    def close(self) -> None:
        self._connection.close()

    def _get(self, path: str, encoding: str = "br") -> bytes:
        deadline, pause = time.monotonic() + PATIENCE_S, PAUSE_S
        while True:
            self._connection.request("GET", path, headers={"Accept-Encoding": encoding})
            response = self._connection.getresponse()
            body = response.read()
            if response.status == HTTPStatus.OK:
                return body
            # "Accepted" means that another phone's request is making the copy.
            if response.status != HTTPStatus.ACCEPTED or time.monotonic() > deadline:
                raise HTTPException(f"{path} answered {response.status}")
            self._connection.close()
            time.sleep(pause * (1 + random()))
            pause = min(2 * pause, LONGEST_PAUSE_S)


def measure(folder: Path) -> Iterator[Figure]:
    site = Site(folder / "site")
    _imported, changes = load_changed_book(site)
    (folder / "cup.json").write_text(json.dumps(EVENT | {"logo": _add_logo(site, folder)}))
    root = f"/p/{site.run('publish_packet', folder / 'cup.json').reply['code']}/"
    with site.serving() as client:
        yield from _hall(client.port, root)
        yield from _rates(client, root, f"{root}rules/{changes[0].slug}/")
        [view] = first_views([client.origin + root], service_workers="block")
        detail = f"{view.requests} requests"
        yield Figure("First view of the event's page", view.size / 1000, "KB", 45, detail)


def _add_logo(site: Site, folder: Path) -> str:
    """A detailed picture of the largest size, stored by way of a sheet that shows it."""
    path = folder / "logo.png"
    Image.effect_mandelbrot((640, 640), (-2, -1.5, 1, 1.5), 100).save(path)
    sheet = folder / "about.md"
    sheet.write_text(
        "---\ntitle: About\n---\n\n### Entry: Us\n\nUs: New rule:\n\n![Logo](logo.png)"
    )
    site.run("import_sheet", sheet, "--game", GAME, "--slug", "about", "--group", "club")
    return f"/pictures/{encode_picture(path.read_bytes(), path.name).digest}"


def _hall(port: int, root: str) -> Iterator[Figure]:
    """The server has just started, and nobody has asked for the offline copy yet."""
    doors = Barrier(PHONES)

    def visit() -> tuple[float, float]:
        with closing(Phone(port)) as phone:
            doors.wait()
            start = time.perf_counter()
            phone.open(root)
            opened = time.perf_counter()
            phone.save(root)
            return opened - start, time.perf_counter() - start

    with ThreadPoolExecutor(PHONES) as pool:
        visits = [pool.submit(visit) for _ in range(PHONES)]
    errors = [repr(error) for each in visits if (error := each.exception())]
    yield Figure(f"{PHONES} phones at once", len(errors), "errors", 0, "".join(errors[:1]))
    if times := [each.result() for each in visits if not each.exception()]:
        for name, seconds in zip(
            ("Page open", "Copy saved"), zip(*times, strict=True), strict=True
        ):
            yield Figure(f"{name}: median", median(seconds), "s", detail=f"last {max(seconds):.1f}")


def _rates(client: Client, root: str, rule: str) -> Iterator[Figure]:
    with closing(Phone(client.port)) as phone:
        style = next(path for path in phone.open(root) if path.endswith(".css"))
    pages = {"Event's page": root, "Rule's page": rule}
    paths = pages | {"static": style}
    found = medians({name: (client, [path] * TURNS) for name, path in paths.items()})
    for name in pages:
        rate = found["static"] / found[name]
        detail = f"{found[name] * 1000:.2f} against {found['static'] * 1000:.2f} ms"
        yield Figure(f"{name}: rate / a static file's", rate, "×", detail=detail, at_least=0.25)


def main() -> int:
    with TemporaryDirectory(prefix="errata-benchmark-") as folder:
        return 0 if report(measure(Path(folder))) else 1


if __name__ == "__main__":
    raise SystemExit(main())
