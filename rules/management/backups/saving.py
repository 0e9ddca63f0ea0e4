"""Makes a backup while the site is in use."""

from contextlib import ExitStack, closing
from pathlib import Path
from typing import IO

from django.utils import timezone
from django.utils.translation import gettext as _

from errata_site import __version__
from rules.errors import InputError
from rules.management import schema
from rules.management.backups import archive
from rules.management.backups.tables import lock, tables_of
from rules.management.files import check_target, replacing
from rules.management.moments import one_moment


def save_backup(path: Path) -> archive.Summary:
    """The file appears whole or not at all. It replaces only an earlier backup."""
    try:
        check_target(path, archive.looks_like_backup, _("a backup"))
        with replacing(path, mode=0o600) as file:
            return write_backup(file)
    except OSError as error:
        message = _("Can't write the backup to %(path)s: %(cause)s.")
        raise InputError(message % {"path": path, "cause": error.strerror}) from error


def write_backup(file: IO[bytes]) -> archive.Summary:
    """The tables as the database's own migrations left them, so it needn't be upgraded first."""
    with one_moment(), ExitStack() as cursors:
        header = archive.Header(__version__, timezone.now(), schema.applied_migrations())
        tables = tables_of(schema.models_after(header.migrations)).values()
        # Only a migration has to wait for this.
        lock(tables, "ACCESS SHARE")
        # If writing fails, a cursor left open would outlive its connection and print a traceback.
        parts = ((each.heading(), cursors.enter_context(closing(each.rows()))) for each in tables)
        return archive.write(file, header, parts)
