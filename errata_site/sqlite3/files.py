"""Which files a database's name stands for, and whether it is safe to open them.

Nothing here opens one: closing it again would drop every lock that SQLite holds in this process.
"""

import multiprocessing
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from sqlite3 import OperationalError
from typing import Any, NamedTuple


class Files(NamedTuple):
    """The inodes of a database and its write-ahead log. An emptied database counts as missing."""

    database: int | None = None
    log: int | None = None
    written_at: int | None = None

    @classmethod
    def at(cls, path: str) -> "Files":
        log, database = _status(f"{path}-wal"), _status(path)
        if not database or not database.st_size:
            return cls(None, log and log.st_ino)
        return cls(database.st_ino, log and log.st_ino, database.st_mtime_ns)

    def replace_none_of(self, earlier: "Files") -> bool:
        return earlier.database in (None, self.database) and earlier.log in (None, self.log)


def gone(reason: str) -> OperationalError:
    """In SQLite's own words first, so that it is handled as SQLite's own error is."""
    return OperationalError(f"unable to open database file: {reason}")


def check_log_has_its_file(path: str) -> None:
    """SQLite would start an empty database, and delete the log with the newest writes in it."""
    files = Files.at(path)
    if files.log and not files.database:
        raise gone(
            f"{path} is missing or empty, but its log is there. Put the file back, or delete "
            "the -wal and -shm files beside it and restore a backup"
        )


def follow_served_file(path: str) -> None:
    """A running server never starts a database afresh, nor lays one's log over another."""
    shared = _served_inodes()
    with _unless_abandoned(shared.get_lock()):
        served = shared.get_obj()
        files = Files.at(path)
        # Hashed, since Windows has inodes of more than 64 bits.
        database, log = hash(files.database or 0), hash(files.log or 0)
        if served[0] not in (0, database):
            if log and log == served[1]:
                _clear_earlier_log(path)
            served[1] = log = 0
            if not database:
                raise gone(f"{path} is missing or empty. Put the file back, or restore a backup")
        served[:] = database, log


def _clear_earlier_log(path: str) -> None:
    if (log := _status(f"{path}-wal")) and log.st_size:
        raise gone(
            f"{path} was replaced, and its log holds writes to the earlier file. If this is a "
            "copy of that very file, restart the server. If not, delete the -wal and -shm files"
        )
    for suffix in ("-wal", "-shm"):
        Path(path + suffix).unlink(missing_ok=True)


@contextmanager
def _unless_abandoned(lock: Any) -> Iterator[None]:
    """A worker that is killed while it holds the lock never gives it back."""
    is_ours = lock.acquire(timeout=1)
    try:
        yield
    finally:
        if is_ours:
            lock.release()


@cache
def _served_inodes() -> Any:
    """In memory that the workers share, since `serve` connects before it forks them."""
    return multiprocessing.Array("q", 2)


def _status(path: str) -> os.stat_result | None:
    try:
        return os.stat(path)  # noqa: PTH116  Every request comes here, and Path is slower.
    except OSError:
        return None
