import errno
import json
import os
import random
import stat
import tracemalloc

import pytest
from django.core.management import CommandError

from rules.management.backups.tables import Table
from rules.models import Game, Group, Picture
from rules.tests.backups.databases import VENDORS, lines_of


@pytest.fixture
def site(new_site):
    return new_site()


def test_a_backup_is_private_and_is_reported(site, tmp_path):
    path = tmp_path / "site.backup"
    told = json.loads(site.run("backup", path, "--json").stdout)
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert list(tmp_path.iterdir()) == [path]
    assert (told["file"], told["bytes"]) == (str(path), path.stat().st_size)
    assert told["rows"] == sum(isinstance(line, list) for line in lines_of(path))


@pytest.mark.parametrize("vendor", VENDORS)
def test_writers_go_on_and_the_backup_is_of_one_moment(new_site, tmp_path, monkeypatch, vendor):
    site, rows = new_site(vendor), Table.rows

    def rows_after_a_write(table):
        # On another connection, which would time out if it had to wait for the backup.
        if table.name == "rules_group":
            with site.used():
                Game.objects.create(slug="late", curator=Group.objects.create(slug="late"))
                Group.objects.filter(slug="early").update(name="Renamed")
        return rows(table)

    with site.used():
        Group.objects.create(slug="early", name="Early")
    before = site.contents()
    monkeypatch.setattr(Table, "rows", rows_after_a_write)
    site.run("backup", tmp_path / "site.backup")
    assert site.contents() != before
    copy = new_site()
    copy.run("restore", tmp_path / "site.backup")
    assert copy.contents() == before


@pytest.mark.parametrize("vendor", VENDORS)
def test_pictures_pass_through_a_few_at_a_time(new_site, tmp_path, vendor):
    site, copy, path = new_site(vendor), new_site(vendor), tmp_path / "site.backup"
    count, data = 80, random.Random(1).randbytes(1000) * 250
    with site.used():
        for number in range(count):
            Picture.objects.create(digest=str(number), width=1, height=1, data=data)
    # Once unwatched, since loading the migrations takes memory too.
    copy.run("backup", path)
    tracemalloc.start()
    try:
        site.run("backup", path)
        copy.run("restore", path)
        _now, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < count * len(data) / 2
    with copy.used():
        assert Picture.objects.filter(data=data).count() == count


def test_an_earlier_backup_is_replaced_through_a_link(site, tmp_path, punts):
    path, link = tmp_path / "site.backup", tmp_path / "newest"
    path.write_bytes(punts.read_bytes())
    link.symlink_to(path)
    site.run("backup", link)
    assert link.is_symlink()
    assert "Push the pole." not in str(lines_of(path))


def test_a_full_disk_leaves_the_earlier_backup(site, tmp_path, punts, monkeypatch):
    def fail(_descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    path = tmp_path / "site.backup"
    path.write_bytes(punts.read_bytes())
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(CommandError, match="No space left"):
        site.run("backup", path)
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_bytes() == punts.read_bytes()


def test_no_other_file_is_written_over(site, tmp_path):
    notes, database = tmp_path / "notes.txt", site.config["NAME"]
    notes.write_text("Mine.")
    (tmp_path / "link").symlink_to(database)
    before = site.contents()
    for path, words in [
        (notes, "isn't a backup"),
        (tmp_path, "is a folder"),
        (tmp_path / "missing" / "site.backup", "There is no folder"),
        (tmp_path / ("long" * 100), "name too long"),
        (database, "site's own files"),
        (f"{database}-wal", "site's own files"),
        (tmp_path / "link", "site's own files"),
    ]:
        with pytest.raises(CommandError, match=words):
            site.run("backup", path)
    assert notes.read_text() == "Mine."
    assert site.contents() == before
