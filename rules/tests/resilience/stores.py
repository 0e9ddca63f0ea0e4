"""Looking into a site's database from outside, and checking that nothing in it is half stored."""

import json
import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import psycopg

# Each finds rows that lack something which is stored together with them.
HALVES = {
    "entries with no revision": "SELECT id FROM rules_errataentry WHERE live_revision_id IS NULL",
    "revisions with no change": """
        SELECT id FROM rules_entryrevision EXCEPT SELECT revision_id FROM rules_change""",
    "live changes to a book that aren't bound": """
        SELECT id FROM rules_change WHERE id NOT IN (SELECT change_id FROM rules_binding)
        AND revision_id IN (SELECT live_revision_id FROM rules_errataentry)
        AND rule_id IN (SELECT rule_id FROM rules_printedrule)""",
    "threads with no comment": """
        SELECT id FROM rules_thread WHERE id NOT IN (SELECT thread_id FROM rules_comment)""",
    "editions with no rules": """
        SELECT id FROM rules_edition WHERE id NOT IN (SELECT edition_id FROM rules_printedrule)""",
    "printed rules that can't be found": """
        SELECT edition_id, rule_id FROM rules_printedrule EXCEPT
        SELECT edition_id, key FROM rules_searchrow JOIN rules_searchscope ON name = scope_id""",
    "published rules that can't be found": """
        SELECT version_id, key FROM rules_versionrule EXCEPT
        SELECT version_id, key FROM rules_searchrow JOIN rules_searchscope ON name = scope_id""",
}


class Store:
    def query(self, sql):
        with self.opened() as database:
            return database.execute(sql).fetchall()

    def checked_rows(self):
        """Every table's rows, but for the counts of rate limits."""
        with self.opened() as database:
            self.check(database)
            for half, sql in HALVES.items():
                assert database.execute(sql).fetchall() == [], half
            self._check_versions(database)
            tables = [name for (name,) in database.execute(self.TABLES) if name != "rules_tally"]
            return {
                table: set(map(repr, database.execute(f"SELECT * FROM {table}")))
                for table in tables
            }

    def _check_versions(self, database):
        held = set(database.execute("SELECT version_id, key FROM rules_versionrule"))
        snapshots = database.execute("SELECT id, CAST(snapshot AS TEXT) FROM rules_packetversion")
        assert held == {
            (version, node["key"])
            for version, snapshot in snapshots
            for node in json.loads(snapshot)["outline"]
        }


class Sqlite(Store):
    TABLES = """SELECT name FROM sqlite_master
        WHERE type = 'table' AND name NOT LIKE 'rules_searchindex%'"""

    def __init__(self, path, scratch):
        self.path, self.copy = path, scratch / "copy.sqlite3"

    @contextmanager
    def opened(self):
        """A copy: opening the real one would recover its log, which is the next start's job."""
        for suffix in ("", "-wal"):
            if Path(f"{self.path}{suffix}").exists():
                shutil.copyfile(f"{self.path}{suffix}", f"{self.copy}{suffix}")
        with closing(sqlite3.connect(self.copy)) as database:
            database.execute("PRAGMA synchronous=OFF")
            yield database

    def empty_log(self):
        with closing(sqlite3.connect(self.path)) as database:
            assert database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone() == (0, 0, 0)

    def check(self, database):
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert database.execute("PRAGMA foreign_key_check").fetchall() == []
        database.execute(
            "CREATE VIRTUAL TABLE temp.found USING fts5vocab(main, rules_searchindex, instance)"
        )
        rows = database.execute("SELECT id, scope_id, terms FROM rules_searchrow")
        terms = {(row, scope + term) for row, scope, terms in rows for term in terms.split()}
        assert set(database.execute("SELECT doc, term FROM temp.found")) == terms


class Postgresql(Store):
    TABLES = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"

    def __init__(self, url):
        self.url = url

    def opened(self):
        return psycopg.connect(self.url, autocommit=True)

    def check(self, database):
        """The server keeps its own keys and index. A killed client's commit may be on its way."""
        with database.transaction():
            database.execute("LOCK rules_game, rules_thread, rules_picture IN SHARE MODE")
