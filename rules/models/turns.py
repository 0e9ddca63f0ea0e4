"""Named locks that last until the transaction ends, for writes that have no row to lock.

On SQLite there is nothing to do, since a transaction that writes is the only one.
"""

import zlib

from django.db import connection

_ADVISORY_CLASS = int.from_bytes(b"turn")


def wait_for_turn(name: str, *, shared: bool = False) -> None:
    _lock("pg_advisory_xact_lock_shared" if shared else "pg_advisory_xact_lock", name)


def take_turn_if_free(name: str) -> bool:
    return _lock("pg_try_advisory_xact_lock", name)


def _lock(function: str, name: str) -> bool:
    if connection.vendor != "postgresql":
        return True
    with connection.cursor() as cursor:
        key = [_ADVISORY_CLASS, zlib.crc32(name.encode()) >> 1]
        cursor.execute(f"SELECT {function}(%s, %s)", key)
        return bool(cursor.fetchone()[0])
