"""Makes a backup while the site is in use."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from django.conf import settings
from django.db import connection, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from errata_site import __version__
from rules.errors import InputError
from rules.management import schema
from rules.management.backups import archive
from rules.management.backups.tables import lock, tables_of
from rules.management.files import replacing


def save_backup(path: Path) -> archive.Summary:
    """The file appears whole or not at all. It replaces only an earlier backup."""
    try:
        _check_target(path)
        with replacing(path, mode=0o600) as file:
            return write_backup(file)
    except OSError as error:
        message = _("Can't write the backup to %(path)s: %(cause)s.")
        raise InputError(message % {"path": path, "cause": error.strerror}) from error


def write_backup(file: IO[bytes]) -> archive.Summary:
    """The tables as the database's own migrations left them, so it needn't be upgraded first."""
    with _snapshot():
        header = archive.Header(__version__, timezone.now(), schema.applied_migrations())
        tables = tables_of(schema.models_after(header.migrations)).values()
        # Only a migration has to wait for this.
        lock(tables, "ACCESS SHARE")
        return archive.write(file, header, ((table.heading(), table.rows()) for table in tables))


def _check_target(path: Path) -> None:
    if _is_the_sites_own(path):
        raise InputError(_("%s is one of the site's own files. Give another name.") % path)
    if not path.parent.is_dir():
        raise InputError(_("There is no folder %s. Make it first.") % path.parent)
    if not path.exists():
        return
    if not path.is_file():
        raise InputError(_("%s is a folder or a device. Give the name of a file.") % path)
    with path.open("rb") as file:
        if path.stat().st_size and not archive.looks_like_backup(file):
            message = _("%s exists and isn't a backup, so it is left alone. Give another name.")
            raise InputError(message % path)


def _is_the_sites_own(path: Path) -> bool:
    """Those that may be empty or absent for now. The rest are refused for not being backups."""
    own = [settings.DATA_DIR / name for name in ("secret_key", "setup.lock")]
    if connection.vendor == "sqlite":
        database = Path(connection.settings_dict["NAME"]).resolve()
        own += [Path(f"{database}{suffix}") for suffix in ("", "-wal", "-shm", "-journal")]
    return path.resolve() in [each.resolve() for each in own]


@contextmanager
def _snapshot() -> Iterator[None]:
    """One moment's view of every table, which no writer waits for."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
                yield
        else:
            # `atomic` would begin IMMEDIATE, and take the one writer's place.
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                connection.connection.rollback()
