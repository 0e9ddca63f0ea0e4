"""Named locks that last as long as the process that holds them, and need no write to the database.

With SQLite every process is on one computer, so they are files. PostgreSQL has its own.
"""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.files import locks
from django.db import connection

_ADVISORY_CLASS = int.from_bytes(b"jobs")


@contextmanager
def trying_lock(name: str, *, shared: bool = False) -> Iterator[bool]:
    """Yields whether the lock was free, and holds it if so."""
    take = _advisory if connection.vendor == "postgresql" else _file
    with take(name, shared) as is_taken:
        yield is_taken


def is_held(name: str) -> bool:
    # Shared, so that two who ask at once don't each take the other for its holder.
    with trying_lock(name, shared=True) as is_taken:
        return not is_taken


def forget_lock(name: str) -> None:
    """Tidy away a lock that nobody will take again."""
    (settings.DATA_DIR / "locks" / name).unlink(missing_ok=True)


@contextmanager
def _file(name: str, shared: bool) -> Iterator[bool]:
    folder = settings.DATA_DIR / "locks"
    folder.mkdir(exist_ok=True)
    with (folder / name).open("ab") as file:
        yield locks.lock(file, (locks.LOCK_SH if shared else locks.LOCK_EX) | locks.LOCK_NB)


@contextmanager
def _advisory(name: str, shared: bool) -> Iterator[bool]:
    kind, key = "_shared" if shared else "", [_ADVISORY_CLASS, zlib.crc32(name.encode()) >> 1]
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT pg_try_advisory_lock{kind}(%s, %s)", key)
        [is_taken] = cursor.fetchone()
        try:
            yield is_taken
        finally:
            if is_taken:
                cursor.execute(f"SELECT pg_advisory_unlock{kind}(%s, %s)", key)
