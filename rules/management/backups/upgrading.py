"""Turns an earlier release's backup into this release's, away from the site's own database."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.utils import ConnectionHandler

from rules.management import schema
from rules.management.backups.archive import Archive
from rules.management.backups.loading import load_rows
from rules.management.backups.saving import write_backup
from rules.management.backups.tables import tables_of


@contextmanager
def upgraded(backup: Archive) -> Iterator[Archive]:
    """Its rows go through the very migrations that would have upgraded their site."""
    migrations = backup.header.migrations
    # Not the system's temporary folder, which is often small and held in memory.
    with (
        TemporaryDirectory(prefix="restoring-", dir=settings.DATA_DIR) as folder,
        Path(folder, "upgraded").open("w+b") as file,
    ):
        scratch = {"ENGINE": "django.db.backends.sqlite3", "NAME": Path(folder, "db.sqlite3")}
        with using_database(scratch | {"OPTIONS": {"init_command": "PRAGMA synchronous=OFF"}}):
            schema.migrate_to(migrations)
            with transaction.atomic():
                load_rows(backup, tables_of(schema.models_after(migrations)))
            call_command("migrate", interactive=False, verbosity=0)
            write_backup(file)
        yield Archive(file, backup.name)


@contextmanager
def using_database(config: dict[str, Any]) -> Iterator[None]:
    """Make it this thread's default one, since not every migration asks which it is to use."""
    usual = connections[DEFAULT_DB_ALIAS]
    other = ConnectionHandler({DEFAULT_DB_ALIAS: config})[DEFAULT_DB_ALIAS]
    connections[DEFAULT_DB_ALIAS] = other
    try:
        yield
    finally:
        connections[DEFAULT_DB_ALIAS] = usual
        other.close()
