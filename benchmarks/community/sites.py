"""The two sites, built once in a folder and used again if they are there."""

import json
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks.changes import load_changed_book
from benchmarks.sites import MANAGE, Site, built_once


@dataclass(frozen=True)
class Club:
    """What both sites hold. `cookie` signs in the club's owner, and the lists are of slugs."""

    cookie: str
    packet: str
    rules: list[str]
    switches: list[str]
    discussed: list[str]
    threads: list[str]


@dataclass(frozen=True)
class Crowd:
    """What the large site holds besides. Each of its `games` has these `rules`.

    `sheets` are other clubs' for the measured game, and `comparison` is a page about two editions.
    """

    counts: dict[str, int]
    games: list[str]
    rules: list[str]
    packets: list[str]
    sheets: list[str]
    comparison: str


@dataclass(frozen=True)
class Sites:
    small: Site
    large: Site
    club: Club
    crowd: Crowd


def build(folder: Path) -> Sites:
    small, large = Site(folder / "small"), Site(folder / "large")
    club = built_once(small.folder, lambda: _build_small(small))
    crowd = built_once(large.folder, lambda: _build_large(large, small))
    return Sites(small, large, Club(**club), Crowd(**crowd))


def _build_small(site: Site) -> Any:
    load_changed_book(site)
    return _fill(site, "club")


def _build_large(site: Site, small: Site) -> Any:
    shutil.copytree(small.folder, site.folder)
    return _fill(site, "crowd")


def _fill(site: Site, part: str) -> Any:
    command = [sys.executable, "-m", f"{__package__}.filling", part]
    return json.loads(subprocess.check_output(command, cwd=MANAGE.parent, env=site.environment))
