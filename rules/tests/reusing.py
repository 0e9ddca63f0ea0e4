"""Builds a test's starting rows once, with the real actions, and gives later tests a copy."""

import sys
from copy import deepcopy
from functools import wraps

from django.db import connection, transaction

from rules.tests.tables import filled_tables
from rules.text.cache import BoundedCache


def reused(build):
    """For a function that only stores rows, and whose result depends on its arguments alone.

    It runs every time on a site that already has rows.
    """
    built = {}

    @wraps(build)
    def build_or_copy(*args, **options):
        if filled_tables("rules"):
            return build(*args, **options)
        key = repr((args, options))
        if key in built:
            tables, result = built[key]
            _restore(tables)
            empty_caches()
            return deepcopy(result)
        result = build(*args, **options)
        built[key] = _rows(), deepcopy(result)
        return result

    return build_or_copy


def _rows():
    with connection.cursor() as cursor:
        return {table: _read(cursor, table) for table in filled_tables("rules")}


def _read(cursor, table):
    if connection.vendor == "sqlite":
        return cursor.execute(f"SELECT * FROM {table}").fetchall()
    with cursor.copy(f"COPY {table} TO STDOUT") as copy:
        return b"".join(copy)


@transaction.atomic
def _restore(tables):
    with connection.cursor() as cursor:
        for table, rows in tables.items():
            if connection.vendor == "sqlite":
                marks = ", ".join(["%s"] * len(rows[0]))
                cursor.executemany(f"INSERT INTO {table} VALUES ({marks})", rows)
            else:
                # Its sequences are never rolled back, so they are already past these ids.
                with cursor.copy(f"COPY {table} FROM STDIN") as copy:
                    copy.write(rows)


def empty_caches():
    """Every copy has the same counters and times, so it would find what another test cached."""
    for name, module in list(sys.modules.items()):
        if name.startswith("rules."):
            for value in vars(module).values():
                if isinstance(value, BoundedCache):
                    value.clear()
