"""SQLite goes on writing to a file that has been deleted, and makes an empty one in its place."""

import os
from contextlib import suppress
from sqlite3 import Connection, Error
from typing import Any

from django.db.backends.sqlite3 import base

from errata_site.sqlite3.files import Files, check_log_has_its_file, follow_served_file, gone


class DatabaseWrapper(base.DatabaseWrapper):
    _path = ""
    _files = Files()

    def get_new_connection(self, conn_params: dict[str, Any]) -> Connection:
        self._path = os.fspath(conn_params["database"])
        is_served = self.settings_dict.get("IS_SERVED")
        check_log_has_its_file(self._path)
        if is_served:
            follow_served_file(self._path)
        connection: Connection = super().get_new_connection(conn_params)
        # The first read opens the log.
        connection.execute("PRAGMA schema_version").close()
        self._files = Files.at(self._path)
        if is_served:
            # The log, or a new site's file, may only just have been made.
            follow_served_file(self._path)
        return connection

    def is_usable(self) -> bool:
        """Django asks once in each request, before its first query."""
        before, now = self._files, Files.at(self._path)
        if now == before:
            return True
        if not now.replace_none_of(before):
            self._save_deleted_log(now)
            return False
        # After a checkpoint, or damage. Pages kept in memory would hide the latter.
        self._files = now
        self.connection.execute("PRAGMA shrink_memory")
        return True

    def _commit(self) -> None:
        if self.connection and not Files.at(self._path).replace_none_of(self._files):
            with self.wrap_database_errors:
                raise gone(f"{self._path} was deleted or replaced during a write")
        super()._commit()  # type: ignore[misc]

    def _save_deleted_log(self, now: Files) -> None:
        """The newest writes are in the log alone, and can be read for as long as it is open."""
        if now == self._files._replace(log=None):
            with suppress(Error):
                self.connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").close()
