"""Throwaway databases on the PostgreSQL server that DATABASE_URL names."""

import os
import secrets
from contextlib import contextmanager

import psycopg

from rules.tests.migrated import migrate, schema_mark
from rules.tests.skipping import skip_or_fail

# As on a real site, text doesn't sort by code point, whatever the server's own default.
IN_ENGLISH = "TEMPLATE template0 ENCODING 'UTF8' LOCALE_PROVIDER icu ICU_LOCALE 'en-US'"
TEMPLATE_LOCK = int.from_bytes(b"tests")

_SUITE_URL = os.environ.get("DATABASE_URL", "").strip()


@contextmanager
def new_database(*, migrated=False):
    """Gives the URL of a database with no tables, or with empty ones, and drops it afterwards."""
    if not _SUITE_URL:
        skip_or_fail("Set DATABASE_URL to a PostgreSQL server where tests may make databases.")
    name = f"test_errata_{secrets.token_hex(6)}"
    with _server() as server:
        source = f"TEMPLATE {_migrated_template(server)}" if migrated else IN_ENGLISH
        server.execute(f"CREATE DATABASE {name} {source}")
    try:
        yield _url_of(name)
    finally:
        with _server() as server:
            server.execute(f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")


def _url_of(name):
    # urlunsplit would drop the empty host of postgres:///name?host=/folder.
    address, mark, query = _SUITE_URL.partition("?")
    return f"{address.rpartition('/')[0]}/{name}{mark}{query}"


def _server():
    return psycopg.connect(_url_of("postgres"), autocommit=True)


def _migrated_template(server):
    name = f"test_errata_schema_{schema_mark()}"
    server.execute("SELECT pg_advisory_lock(%s)", [TEMPLATE_LOCK])
    if not server.execute("SELECT 1 FROM pg_database WHERE datname = %s", [name]).fetchone():
        unfinished = f"{name}_unfinished"
        server.execute(f"DROP DATABASE IF EXISTS {unfinished} WITH (FORCE)")
        server.execute(f"CREATE DATABASE {unfinished} {IN_ENGLISH}")
        with migrate(_url_of(unfinished)):
            server.execute(f"ALTER DATABASE {unfinished} RENAME TO {name}")
    return name
