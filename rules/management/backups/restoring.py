"""Restores a backup, all or nothing, while the site may be serving."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from django.db import transaction
from django.utils.translation import gettext as _

from rules.actions.demo.loading import demo_loaded_at, keep_demo_away
from rules.errors import InputError
from rules.management import schema
from rules.management.backups.archive import Archive, Summary
from rules.management.backups.loading import check_tables, load_rows
from rules.management.backups.tables import lock, tables_of
from rules.management.backups.upgrading import upgraded
from rules.management.backups.vacancy import require_vacant
from rules.models import SiteSecret


@contextmanager
def open_backup(path: Path) -> Iterator[Archive]:
    try:
        if path.exists() and not path.is_file():
            raise InputError(_("%s is a folder, pipe or device. Give a backup file.") % path)
        file = path.open("rb")
    except OSError as error:
        message = _("Can't read %(path)s: %(cause)s.")
        raise InputError(message % {"path": path, "cause": error.strerror}) from error
    with file:
        yield Archive(file, str(path))


def verify(backup: Archive) -> Summary:
    """Read all of it, and refuse one that this release can't restore. It needs no database."""
    summary, migrations = backup.verify(), backup.header.migrations
    if unknown := schema.unknown_migrations(migrations):
        message = _(
            "%(name)s is from a newer release (%(release)s), which has the migration "
            "%(migration)s. Upgrade Errata, then restore it."
        )
        named = {"name": backup.name, "release": backup.header.release, "migration": unknown[0]}
        raise InputError(message % named)
    if not schema.is_set_up(migrations):
        raise backup.damaged(_("it names none of Errata's migrations"))
    check_tables(backup, summary, tables_of(schema.models_after(migrations)))
    return summary


def restore(backup: Archive) -> None:
    """Takes a verified backup, and a database that is up to date.

    No worker needs telling: what it keeps is keyed by a counter that follows the clock, by a
    moment or by a digest, so nothing from the demo can pass for a restored row with the same id.
    """
    require_vacant()
    is_older = schema.missing_migrations(backup.header.migrations)
    tables = tables_of(schema.models_after(schema.applied_migrations()))
    with upgraded(backup) if is_older else nullcontext(backup) as current, transaction.atomic():
        # Readers see the site as it was until this commits. Writers wait.
        lock(tables.values(), "EXCLUSIVE")
        require_vacant()
        had_demo, secrets = demo_loaded_at(), list(SiteSecret.objects.all())
        load_rows(current, tables)
        # Unless the backup has its own, servers that start later must agree with those running.
        SiteSecret.objects.bulk_create(secrets, ignore_conflicts=True)
        if had_demo:
            keep_demo_away()
