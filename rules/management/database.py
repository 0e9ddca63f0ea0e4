"""Gets the database ready for a command, and says why when it can't be used."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.conf import settings
from django.core.files import locks
from django.core.management import call_command
from django.core.management.commands import migrate
from django.db import connection, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from errata_site import __version__
from rules.errors import InputError
from rules.management import schema
from rules.management.backups.saving import save_backup
from rules.outages import ADVICE, Outage, first_line, outage_behind

ADVISORY_LOCK = int.from_bytes(b"errata")


def migrate_if_needed(tell: Callable[[str], object]) -> None:
    with setup_lock():
        refuse_newer_database()
        if schema.missing_migrations(schema.applied_migrations()):
            back_up_before_migrating(tell)
            _migrate_all_or_nothing()


def _migrate_all_or_nothing() -> None:
    """Django may commit a migration before recording it, and a kill between would stop every start.

    SQLite alters tables with its foreign keys off, and can't turn them off inside a transaction.
    """
    with connection.constraint_checks_disabled(), transaction.atomic():
        call_command(_Migrate(), interactive=False, verbosity=0)


class _Migrate(migrate.Command):
    def migration_progress_callback(self, action: str, *_others: Any, **_named: Any) -> None:
        # PostgreSQL won't alter a table whose rows from an earlier migration are yet to be checked.
        if action == "apply_success" and connection.vendor == "postgresql":
            connection.check_constraints()


def refuse_newer_database() -> None:
    """This release's code would misread its tables, and could damage them."""
    if unknown := schema.unknown_migrations(schema.applied_migrations()):
        message = _(
            "The database is from a newer release of Errata: it has had the migration "
            "%(migration)s, which %(release)s doesn't know. Nothing was changed. Install the "
            "newer release again, or restore a backup from before the upgrade into a new site."
        )
        raise InputError(message % {"migration": unknown[0], "release": __version__})


def back_up_before_migrating(tell: Callable[[str], object]) -> None:
    """Only SQLite: a PostgreSQL site may be far larger than this server's data folder."""
    if connection.vendor != "sqlite" or not schema.is_set_up(schema.applied_migrations()):
        return
    name = f"before-{__version__}-{timezone.now():%Y%m%d-%H%M%S}.backup"
    path = settings.DATA_DIR / "backups" / name
    # If it can't be made, saving says so.
    with suppress(OSError):
        path.parent.mkdir(mode=0o700, exist_ok=True)
    try:
        save_backup(path)
    except InputError as error:
        message = _("The database wasn't upgraded, since it must be backed up first. %s")
        raise InputError(message % error) from error
    tell(_("Backed up the database to %s before upgrading it.") % path)


@contextmanager
def setup_lock() -> Iterator[None]:
    """Let one process at a time set the site up. A process that dies gives the lock back."""
    with (settings.DATA_DIR / "setup.lock").open("ab") as file, _database_lock():
        locks.lock(file, locks.LOCK_EX)
        yield


@contextmanager
def _database_lock() -> Iterator[None]:
    # App servers that share a PostgreSQL database needn't share a data folder.
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [ADVISORY_LOCK])


def explain_failure(error: Exception) -> str:
    cause = first_line(error)
    found = outage_behind(error)
    if found and found[0] not in (Outage.LOST, Outage.BUSY):
        advice = str(ADVICE[found[0]])
        if connection.vendor == "sqlite":
            advice += " " + _("The database is in %s.") % connection.settings_dict["NAME"]
    elif connection.vendor == "postgresql":
        advice = _("Check DATABASE_URL, and that PostgreSQL is running.")
    elif "locked" in cause:
        advice = _("Another program is writing to it. Try again when that has finished.")
    else:
        advice = _("Check the file %s, and that its disk has room.")
        advice %= connection.settings_dict["NAME"]
    return _("The database failed: %(cause)s. %(advice)s") % {"cause": cause, "advice": advice}
