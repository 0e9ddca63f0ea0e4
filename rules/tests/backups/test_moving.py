"""A site with a row in every table is the same after a restore, on either database."""

import datetime
import json
from types import SimpleNamespace

import pytest
from django.db import connection
from django.db.models import JSONField, Value

from rules.models import Comment, Game, Packet, SheetImport, Thread
from rules.tests.backups.databases import USUAL, VENDORS, lines_of, migrated_database
from rules.tests.releases.story import tell
from rules.tests.releases.visits import surprises, visits_with

ODD_JSON = {"zebra": None, "é": [1.5, "\\ \t\n\u2028 🪁"], "a": {"bb": 2**62, "c": ""}}
ODD_TEXT = "\\N\t\\.\r\n\u2028 %s '\" 🪁"


@pytest.fixture(scope="module")
def story(django_db_blocker, tmp_path_factory):
    path = tmp_path_factory.mktemp("story") / "story.backup"
    with django_db_blocker.unblock(), migrated_database(USUAL) as site:
        with site.used():
            names = tell()
            on_the_second = datetime.datetime(2027, 3, 6, tzinfo=datetime.UTC)
            Game.objects.filter(slug="skiffs").update(about=ODD_TEXT, created_at=on_the_second)
            SheetImport.objects.update(review=Value(None, JSONField()), doubts=ODD_JSON)
            deleted = Comment.objects.create(thread=Thread.objects.first()).pk
            Comment.objects.filter(pk=deleted).delete()
        site.run("backup", path)
        return SimpleNamespace(path=path, names=names, deleted=deleted, contents=site.contents())


def moved(site, target, folder):
    site.run("backup", folder / "moving.backup")
    target.run("restore", folder / "moving.backup")
    return target


@pytest.mark.parametrize("vendor", VENDORS)
def test_every_table_is_equal_there_and_back(story, new_site, tmp_path, vendor):
    first = new_site("sqlite")
    first.run("restore", story.path)
    there = moved(first, new_site(vendor), tmp_path)
    back = moved(there, new_site("sqlite"), tmp_path)
    for site in (first, there, back):
        assert site.contents() == story.contents
    for site in (there, back):
        with site.used():
            assert Comment.objects.create(thread=Thread.objects.first()).pk == story.deleted + 1


def test_sqlite_keeps_the_order_of_json_keys(story, new_site, tmp_path):
    site = new_site("sqlite")
    site.run("restore", story.path)
    with site.used():
        Packet.objects.update(plan=ODD_JSON)
    with moved(site, new_site("sqlite"), tmp_path).used():
        assert json.dumps(Packet.objects.first().plan) == json.dumps(ODD_JSON)


@pytest.mark.parametrize("vendor", VENDORS)
def test_readers_see_the_same_after_a_stay_on_either_database(story, new_site, tmp_path, vendor):
    site = new_site(vendor)
    site.run("restore", story.path)
    with moved(site, new_site(USUAL), tmp_path).used():
        assert surprises(visits_with(story.names)) == []


@pytest.mark.parametrize("vendor", VENDORS)
def test_no_table_of_the_database_is_left_out(story, new_site, vendor):
    with new_site(vendor).used():
        tables = set(connection.introspection.table_names())
    saved = {
        line["table"] for line in lines_of(story.path) if isinstance(line, dict) and "table" in line
    }
    # The header lists the migrations, and the database itself fills the full-text index.
    left_out = {name for name in tables - saved if not name.startswith("rules_searchindex")}
    assert left_out == {"django_migrations"}
