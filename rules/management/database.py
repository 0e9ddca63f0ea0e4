"""Gets the database ready for a command, and says why when it can't be used."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.files import locks
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils.translation import gettext as _

ADVISORY_LOCK = int.from_bytes(b"errata")


def migrate_if_needed() -> None:
    with setup_lock():
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", interactive=False, verbosity=0)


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
    cause = str(error).strip().partition("\n")[0]
    if connection.vendor == "postgresql":
        advice = _("Check DATABASE_URL, and that PostgreSQL is running.")
    elif "locked" in cause:
        advice = _("Another program is writing to it. Try again when that has finished.")
    else:
        advice = _("Check the file %s, and that its disk has room.")
        advice %= connection.settings_dict["NAME"]
    return _("The database failed: %(cause)s. %(advice)s") % {"cause": cause, "advice": advice}
