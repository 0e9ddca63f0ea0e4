"""A SQLite file that is taken away, replaced or damaged under a running server."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.db.utils import ConnectionHandler, OperationalError

from errata_site import environment
from rules.tests.migrated import copy_migrated_sqlite
from rules.tests.resilience import club
from rules.tests.resilience.outages import (
    TYPED,
    assert_ended_with_a_message,
    assert_explained,
    assert_logged_briefly,
)

LOST, DAMAGED = "The site can't reach its database", "The site's database is damaged"


@pytest.fixture(scope="module")
def signed_in(sqlite_site, tmp_path_factory):
    """The organiser, and a whole copy of the database that holds their session."""
    sqlite_site.serve("--workers", 1)
    organiser = club.sign_in(sqlite_site.browser())
    sqlite_site.kill()
    earlier = tmp_path_factory.mktemp("earlier") / "db.sqlite3"
    with sqlite_site.store.opened() as source, closing(sqlite3.connect(earlier)) as copy:
        source.backup(copy)
    return organiser, earlier


@pytest.fixture
def organiser(signed_in):
    return signed_in[0]


@pytest.fixture
def earlier(signed_in):
    return signed_in[1]


@pytest.fixture
def site(sqlite_site, organiser, earlier):
    """Its newest write, a comment, is in the log alone."""
    delete(sqlite_site, "", "-wal", "-shm")
    shutil.copyfile(earlier, sqlite_site.store.path)
    sqlite_site.serve()
    assert club.comment(organiser, "Before the trouble.").status_code == 302
    yield sqlite_site
    sqlite_site.kill()


def delete(site, *suffixes):
    for suffix in suffixes:
        Path(f"{site.store.path}{suffix}").unlink(missing_ok=True)


def health(site):
    """Asked often enough to meet both workers."""
    return {site.browser().get("/healthz").status_code for _ in range(8)}


def assert_down(site, organiser, heading):
    assert health(site) == {503}
    assert_explained(organiser.get(club.RULE), heading)
    assert_explained(club.comment(organiser, TYPED), heading, typed=TYPED)


def comments_once_back(site, organiser):
    assert health(site) == {200}
    assert club.comment(organiser, "After the trouble.").status_code == 302
    site.kill()
    site.store.checked_rows()
    return site.store.query("SELECT count(*) FROM rules_comment")[0][0]


def test_a_file_that_is_moved_away_and_back_loses_nothing(site, organiser):
    away = site.store.path.rename(site.folder / "away")
    assert_down(site, organiser, LOST)
    assert_logged_briefly(site, "is missing or empty")
    assert_ended_with_a_message(site.run("rebuild_index"), "Put the file back")
    assert not site.store.path.exists()
    away.rename(site.store.path)
    assert comments_once_back(site, organiser) == 2


def test_no_empty_database_is_made_and_a_backup_can_be_restored_with_no_restart(site, organiser):
    backup = site.folder / "site.backup"
    assert site.run("backup", backup).status == 0
    delete(site, "", "-wal", "-shm")
    assert_down(site, organiser, LOST)
    assert not list(site.data.glob("db.sqlite3*"))
    assert_ended_with_a_message(site.run("backup", backup), "is left alone")
    assert_down(site, organiser, LOST)
    # As `restore` would make it, but without the wait for migrating.
    copy_migrated_sqlite(site.store.path)
    outcome = site.run("restore", backup)
    assert outcome.status == 0, outcome.output
    assert comments_once_back(site, organiser) == 2


def test_one_files_log_is_never_laid_over_another(site, organiser, earlier):
    Path(shutil.copyfile(earlier, site.folder / "other")).rename(site.store.path)
    assert_down(site, organiser, LOST)
    assert_logged_briefly(site, "was replaced")
    assert site.store.path.read_bytes() == earlier.read_bytes()
    delete(site, "-wal", "-shm")
    assert comments_once_back(site, organiser) == 1


def test_a_file_with_an_empty_log_is_simply_replaced(site, organiser, earlier):
    site.store.empty_log()
    Path(shutil.copyfile(earlier, site.folder / "other")).rename(site.store.path)
    assert comments_once_back(site, organiser) == 1


def test_a_damaged_file_is_named_as_such(site, organiser, earlier):
    site.store.path.write_bytes(b"noise" * (earlier.stat().st_size // 5))
    assert_down(site, organiser, DAMAGED)
    assert_logged_briefly(site, "(damaged)")
    assert_ended_with_a_message(site.run("rebuild_index"), "database")
    delete(site, "", "-wal", "-shm")
    shutil.copyfile(earlier, site.store.path)
    assert comments_once_back(site, organiser) == 1


@pytest.fixture
def database(tmp_path, monkeypatch, django_db_blocker):
    """A connection with the site's real settings, to a file that holds one row."""
    monkeypatch.delenv("DATABASE_URL", raising=False)
    database = ConnectionHandler({"default": environment.database(tmp_path)})["default"]
    with django_db_blocker.unblock(), closing(database):
        database.cursor().execute("CREATE TABLE kept AS SELECT 1 AS number")
        yield database


def test_a_commit_is_flushed_to_the_disk_before_it_is_acknowledged(database):
    pragmas = ("journal_mode", "synchronous", "fullfsync")
    found = [database.cursor().execute(f"PRAGMA {name}").fetchone()[0] for name in pragmas]
    assert found == ["wal", 2, 1]


@pytest.mark.parametrize("suffix", ["", "-wal"])
def test_a_file_that_is_deleted_during_a_transaction_takes_no_commit(database, tmp_path, suffix):
    database.set_autocommit(False)
    database.cursor().execute("INSERT INTO kept VALUES (2)")
    (tmp_path / f"db.sqlite3{suffix}").unlink()
    with pytest.raises(OperationalError, match="deleted or replaced"):
        database.commit()


def test_the_writes_in_a_deleted_log_are_saved_by_the_next_request(database, tmp_path):
    (tmp_path / "db.sqlite3-wal").unlink()
    assert not database.is_usable()
    with closing(sqlite3.connect(shutil.copy(tmp_path / "db.sqlite3", tmp_path / "copy"))) as copy:
        assert copy.execute("SELECT * FROM kept").fetchall() == [(1,)]
