"""One worker's memory while all of its threads answer for rulesets that it has never seen."""

import re
import shutil
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.changes import GAME, HOUSE_SHEET, SEED
from benchmarks.community.pages import ONE_WORKER, WORDS
from benchmarks.community.sites import Sites
from benchmarks.report import Figure
from benchmarks.sites import Client, Site

RULESETS = 20_000
AT_MOST_MB = 150
# Of the second half of the rulesets over the first.
FLAT = 1.05
_THREADS = 4
_SWITCHES_OFF = 5
_CHANGES_ONE_IN = 200
_SEARCH_ONE_IN = 5
_PACKET_ONE_IN = 10


@dataclass(frozen=True)
class Memory:
    """In MB of 1,024 KB. `shared_out` is PSS: a page shared with other processes counts in part."""

    resident: float
    peak: float
    shared_out: float

    @classmethod
    def of_worker(cls, server: int) -> "Memory":
        [worker] = Path(f"/proc/{server}/task/{server}/children").read_text().split()
        text = "".join(
            Path("/proc", worker, name).read_text() for name in ("status", "smaps_rollup")
        )
        sizes = dict(re.findall(r"^(\w+):\s+(\d+) kB", text, re.MULTILINE))
        return cls(*(int(sizes[name]) / 1024 for name in ("VmRSS", "VmHWM", "Pss")))

    def figure(self, name: str) -> Figure:
        detail = f"PSS {self.shared_out:.0f}, peak RSS {self.peak:.0f}"
        return Figure(f"Memory, {name}", round(self.resident), "MB", AT_MOST_MB, detail)


def worker_memory(sites: Sites, rulesets: int = RULESETS) -> Iterator[Figure]:
    """One worker does all of it, on a copy of the site, since an offline copy is made only once."""
    random = Random(SEED)
    with TemporaryDirectory(prefix="errata-benchmark-") as folder:
        site = Site(shutil.copytree(sites.large.folder, Path(folder, "site")))
        with site.serving(*ONE_WORKER) as client:
            paths = list(_under_new_rulesets(sites, rulesets, random))
            yield _after(client, ["/"]).figure("a new worker")
            half = _after(client, paths[: len(paths) // 2])
            yield half.figure(f"{rulesets // 2:,} rulesets")
            whole = _after(client, paths[len(paths) // 2 :])
            yield whole.figure(f"{rulesets:,} rulesets")
            yield Figure("Memory, all over half", whole.resident / half.resident, "×", FLAT)
            for name, more in [
                ("then every game and packet", list(_everywhere(sites, random))),
                ("then comparing editions", [sites.crowd.comparison]),
                ("then making an offline copy", [f"/p/{sites.club.packet}/bundle.json"]),
            ]:
                yield _after(client, more).figure(name)


def _after(client: Client, paths: Sequence[str]) -> Memory:
    def read(share: int) -> None:
        with closing(Client(client.port, patience=600)) as reader:
            for path in paths[share::_THREADS]:
                reader.seconds(path)

    with ThreadPoolExecutor(_THREADS) as pool:
        list(pool.map(read, range(_THREADS)))
    return Memory.of_worker(client.server_pid)


def _under_new_rulesets(sites: Sites, rulesets: int, random: Random) -> Iterator[str]:
    """A packet has one ruleset for good, so its pages come between the others."""
    club, crowd, seen = sites.club, sites.crowd, set[str]()
    for number in count():
        if len(seen) == rulesets:
            return
        off = ",".join(sorted(random.sample(club.switches, _SWITCHES_OFF)))
        ruleset = f"sheets={HOUSE_SHEET},{random.choice(crowd.sheets)}&off={off}"
        seen.add(ruleset)
        rule = random.choice(club.rules)
        if number % _CHANGES_ONE_IN == 0:
            yield f"/games/{GAME}/changes/?{ruleset}"
        elif number % _SEARCH_ONE_IN == 0:
            words = random.choice([random.choice(WORDS), rule.replace("-", "+")])
            yield f"/games/{GAME}/search/?{ruleset}&q={words}"
        else:
            yield f"/games/{GAME}/rules/{rule}/?{ruleset}"
        if number % _PACKET_ONE_IN == 0:
            yield f"/p/{club.packet}/rules/{rule}/"


def _everywhere(sites: Sites, random: Random) -> Iterator[str]:
    for game in sites.crowd.games:
        yield f"/games/{game}/rules/{random.choice(sites.crowd.rules)}/?sheets={HOUSE_SHEET}"
        yield f"/games/{game}/search/?sheets={HOUSE_SHEET}&q={random.choice(WORDS)}"
    yield from (f"/p/{code}/" for code in sites.crowd.packets)
