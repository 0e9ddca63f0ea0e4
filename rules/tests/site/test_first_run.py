"""What someone sees who has just installed the site. CI runs this on installed copies too."""

import json
import re

import brotli
import pytest

from errata_site import __version__
from rules.tests.site.processes import Site


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("first-run")).serving() as server:
        yield server


def test_the_version_is_the_projects_own(site):
    assert site.run("--version").stdout == f"errata-site {__version__}\n"


def test_the_printed_address_answers(server):
    assert f"http://127.0.0.1:{server.port}/" in server.greeting
    assert server.get("/healthz").status == 200


def test_a_new_site_has_demo_games_with_rules_to_read(server):
    games = json.loads(server.get("/api/v1/games/").body)["items"]
    assert games
    for game in games:
        path = f"/games/{game['slug']}/"
        assert path.encode() in server.get("/").body
        # A game with no book has rules only once a sheet is on.
        query = "?sheets=" + ",".join(
            re.findall(r"/sheets/([\w-]+)/", server.get(path).body.decode())
        )
        rule = json.loads(server.get(f"/api/v1{path}rules/{query}").body)["items"][0]
        assert server.get(f"{path}rules/{rule['slug']}/{query}").status == 200


def test_a_new_site_can_print(server):
    assert server.get("/games/demo-salvage/changes.pdf").body.startswith(b"%PDF")


def test_static_files_are_hashed_and_cached_for_good(server):
    paths = re.findall(r'[" ](/static/[^" #?]+)', server.get("/").body.decode())
    assert any(path.endswith(".css") for path in paths)
    for path in paths:
        assert re.search(r"\.[0-9a-f]{12}\.\w+$", path)
        assert "immutable" in server.get(path).headers["Cache-Control"]


def test_styles_are_precompressed(server):
    path = re.search(r'/static/[^"]+\.css', server.get("/").body.decode())[0]
    compressed = server.get(path, {"Accept-Encoding": "br"})
    assert brotli.decompress(compressed.body) == server.get(path).body
