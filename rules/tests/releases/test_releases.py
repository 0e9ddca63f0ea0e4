"""What every release stored still opens. If one of these fails, mend the code, never the data."""

import json
from pathlib import Path

import pytest
from django.conf import global_settings
from pytest_django.asserts import assertContains

from errata_site import __version__
from rules.models import FrozenRule, Game, Group, Packet, User
from rules.publishing.codes import stored_code
from rules.tests.backups.databases import run
from rules.tests.releases.visits import surprises

RELEASES = sorted(Path(__file__).parent.glob("[0-9]*"))

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


def stored(path):
    return json.loads(path.read_text(encoding="utf-8"))


def cut_to(expected, value):
    """Without the keys that later releases have added."""
    if isinstance(expected, dict) and isinstance(value, dict):
        return {key: cut_to(expected[key], value[key]) for key in expected.keys() & value.keys()}
    if isinstance(expected, list) and isinstance(value, list) and len(expected) == len(value):
        return list(map(cut_to, expected, value))
    return value


def test_this_release_has_its_data():
    assert __version__ in [release.name for release in RELEASES]


@each_release
def test_its_backup_restores_and_readers_see_what_they_saw(db, settings, release):
    readers = stored(release / "readers.json")
    run("restore", release / "site.backup")
    assert surprises(readers["visits"]) == []
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS
    for name, password in readers["passwords"].items():
        assert User.objects.get(username=name).check_password(password)


@each_release
def test_its_game_file_imports_and_visitors_see_what_they_saw(db, release):
    visits = [each for each in stored(release / "readers.json")["visits"] if each["is_exported"]]
    run("import_game", release / "game.json")
    assert visits
    assert surprises(visits) == []


@each_release
def test_its_packet_snapshot_says_what_it_said(db, client, release):
    kept = stored(release / "packet.json")
    packet = Packet.objects.create(
        game=Game.objects.create(slug="skiffs"),
        group=Group.objects.create(slug="club"),
        code=stored_code("regatta2"),
        plan={},
    )
    version = packet.versions.create(
        number=1,
        audience="public",
        snapshot_format=kept["snapshot_format"],
        snapshot=kept["snapshot"],
    )
    for key, content in kept["rules"].items():
        version.rules.create(key=key, frozen=FrozenRule.objects.create(digest=key, content=content))
    reply = client.get(f"/api/v1/packets/{packet.code}/").json()
    assert cut_to(kept["says"], reply) == kept["says"]
    for rule in kept["says"]["rules"]:
        assertContains(client.get(f"/p/{packet.code}/rules/{rule['slug']}/"), rule["title"])
