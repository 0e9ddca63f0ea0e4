"""Installing the peers, and loading the book into all three sites."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

from benchmarks.changes import GAME, HOUSE_SHEET, load_changed_book
from benchmarks.peers.book import Rule
from benchmarks.sites import MANAGE, Client, Site, built_once, free_port, wait_for

PEERS = ("wiki==0.13.0", "mkdocs-material==9.7.7")
# As `serve` has.
WORKERS, THREADS_PER_WORKER = 2, 4

_AS_OURS = ("Django", "granian", "whitenoise", "Brotli")
_HOSTED = f"{__package__}.hosted"
# With its own fonts, each page would also wait for another site.
_MKDOCS = {
    "site_name": "Rules",
    "theme": {"name": "material", "font": False},
    "markdown_extensions": ["attr_list"],
}


@dataclass(frozen=True)
class Peer:
    """`paths` says where each rule is read, by its slug."""

    python: Path
    folder: Path
    paths: dict[str, str]
    application: Sequence[str]

    @contextmanager
    def serving(self) -> Iterator[Client]:
        port = free_port()
        options = f"--interface wsgi --port {port} --no-log --workers {WORKERS}"
        options += f" --blocking-threads {THREADS_PER_WORKER} --workers-kill-timeout 2"
        command = [str(self.python), "-m", "granian", *options.split(), *self.application]
        with subprocess.Popen(command, **_hosting(self.folder)) as server:
            try:
                wait_for(port)
                with closing(Client(port)) as client:
                    yield client
            finally:
                server.terminate()


@dataclass(frozen=True)
class Built:
    rules: list[Rule]
    packet: str
    ours: Site
    wiki: Peer
    mkdocs: Peer


def build(folder: Path) -> Built:
    """Whatever an earlier run left in the folder is used again."""
    ours, wiki, mkdocs = Site(folder / "errata"), folder / "wiki", folder / "mkdocs"
    python = Path(built_once(folder / "environment", lambda: _install(folder / "environment")))
    held = built_once(ours.folder, lambda: _build_ours(ours))
    rules = [Rule(**rule) for rule in held["rules"]]
    articles = built_once(wiki, lambda: _build_wiki(python, wiki, rules))
    anchors = built_once(mkdocs, lambda: _build_mkdocs(python, mkdocs, rules))
    return Built(
        rules,
        held["packet"],
        ours,
        Peer(python, wiki, articles, ["--factory", "django.core.wsgi:get_wsgi_application"]),
        Peer(python, mkdocs, anchors, [f"{_HOSTED}.files:application"]),
    )


def _install(folder: Path) -> str:
    python = folder / "bin" / "python"
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    shared = [f"{name}=={version(name)}" for name in _AS_OURS]
    subprocess.run([python, "-m", "pip", "install", "--quiet", *PEERS, *shared], check=True)
    return str(python)


def _build_ours(site: Site) -> dict[str, Any]:
    load_changed_book(site)
    plan = {"game": GAME, "group": "club", "title": "Open", "sheets": [HOUSE_SHEET]}
    (path := site.folder / "packet.json").write_text(json.dumps(plan))
    code = site.run("publish_packet", path).reply["code"]
    command = [sys.executable, "-m", f"{__package__}.book"]
    rules = subprocess.check_output(command, cwd=MANAGE.parent, env=site.environment)
    return {"packet": code, "rules": json.loads(rules)}


def _build_wiki(python: Path, folder: Path, rules: list[Rule]) -> Any:
    folder.mkdir()
    given = json.dumps([asdict(rule) for rule in rules])
    paths = _run(python, folder, f"{_HOSTED}.articles", given=given)
    _run(python, folder, "whitenoise.compress", "--quiet", folder / "static")
    return json.loads(paths)


def _build_mkdocs(python: Path, folder: Path, rules: list[Rule]) -> dict[str, str]:
    """A page for each chapter, as people use it. One for each rule would repeat a huge menu."""
    pages, depths, paths = {"index": ["# Rules"]}, {"": 0}, {}
    chapter = "index"
    for rule in rules:
        chapter = chapter if rule.parent else rule.slug
        depths[rule.slug] = depths[rule.parent] + 1
        heading = f"{'#' * min(depths[rule.slug], 6)} {rule.title} {{#{rule.slug}}}"
        pages.setdefault(chapter, []).extend([heading, rule.text])
        paths[rule.slug] = f"/{chapter}/#{rule.slug}"
    (folder / "docs").mkdir(parents=True)
    for name, blocks in pages.items():
        (folder / "docs" / f"{name}.md").write_text("\n\n".join(blocks), encoding="utf-8")
    (folder / "mkdocs.yml").write_text(json.dumps(_MKDOCS))
    _run(python, folder, "mkdocs", "build", "--quiet", "--config-file", folder / "mkdocs.yml")
    _run(python, folder, "whitenoise.compress", "--quiet", folder / "site")
    return paths


def _run(python: Path, folder: Path, *arguments: str | Path, given: str = "") -> str:
    command = [python, "-m", *arguments]
    return str(subprocess.check_output(command, input=given, text=True, **_hosting(folder)))


def _hosting(folder: Path) -> dict[str, Any]:
    variables = {"PEER_FOLDER": str(folder), "DJANGO_SETTINGS_MODULE": f"{_HOSTED}.settings"}
    variables["NO_MKDOCS_2_WARNING"] = "true"
    return {"cwd": MANAGE.parent, "env": os.environ | variables}
