import json
from types import SimpleNamespace

import pytest

from rules.tests.transfer import world
from rules.tests.transfer.sites import exported, first_site, read, run

EVERYTHING = "sheets=club,late-rules,finals&on=night-flying,tails"
RULES = ("flying", "climbing", "tangles", "market", "night", "old-market", "scoring", "storms")
ENTRIES = ("faster-kites", "worse-tangles", "cheap-lanterns", "needy", "lamps", "late-rules-late")


def urls_of(code):
    game, api = "/games/kites", "/api/v1/games/kites"
    for query in ("", EVERYTHING, f"{EVERYTHING}&edition=RB:1&off=errata"):
        yield from (f"{api}/{page}/?{query}" for page in ("rules", *(f"rules/{r}" for r in RULES)))
        yield from (f"{game}/changes/?{query}", f"{api}/search/?q=kite&{query}")
    pages = ("", "switches/", "rules/flying/", "rules/ribbons/", "rules/old-market/", "books/")
    pages += ("rules/flying/history/", "books/RB/changes/", "sheets/club/", "sheets/finals/")
    pages += ("entries/faster-kites/history/", "feed.atom", "sheets/club/feed.atom")
    yield from (f"{game}/{page}?{EVERYTHING}" for page in pages)
    yield from (f"{game}/entries/{slug}/" for slug in ENTRIES)
    yield from (f"/api/v1/packets/{code}/v{number}/" for number in (1, 2, 3, 4))
    pages = ("", "changes/", "v1/rules/flying/", "v3/", "rules/ribbons/", "search/?q=hover")
    yield from (f"/p/{code}/{page}" for page in (*pages, "v1/search/?q=lamps"))
    yield from (f"/packets/{code}/feed.atom", f"/api/v1/packets/{code}/score/?a=1&b=1")


@pytest.fixture(scope="session")
def origin(django_db_setup, django_db_blocker):
    """The file of a site that has since gone, and what a visitor read there."""
    with django_db_blocker.unblock(), first_site():
        code = world.build()
        text = exported("kites")
        pictures = [picture["path"] for picture in json.loads(text)["pictures"]]
        return SimpleNamespace(code=code, text=text, replies=read([*urls_of(code), *pictures]))


@pytest.fixture
def document(origin):
    return json.loads(origin.text)


@pytest.fixture
def bring(db, tmp_path):
    """Imports a document, or bytes."""

    def bring(content, *options):
        path = tmp_path / "game file"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return run("import_game", path, *options)

    return bring
