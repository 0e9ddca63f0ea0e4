"""Telling a failure of the database or the disk, which will pass, from a fault in the code."""

import errno
import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum

from django.db import Error, InterfaceError, OperationalError, connection
from django.utils.translation import gettext_lazy as _

logger = logging.getLogger(__name__)


class Outage(StrEnum):
    BUSY = "busy"
    FULL = "full"
    READ_ONLY = "read-only"
    LOST = "lost"
    DAMAGED = "damaged"


UNWRITABLE = (Outage.FULL, Outage.READ_ONLY)

_SQLITE_MESSAGES = {
    "database is locked": Outage.BUSY,
    "database or disk is full": Outage.FULL,
    "attempt to write a readonly database": Outage.READ_ONLY,
    "unable to open database file": Outage.LOST,
    "no such table": Outage.LOST,
    "disk I/O error": Outage.DAMAGED,
    "database disk image is malformed": Outage.DAMAGED,
    "malformed database schema": Outage.DAMAGED,
    "file is not a database": Outage.DAMAGED,
}
# A quota, or no room for the index of its log, is only an "I/O error" to SQLite.
_SQLITE_REFUSED_WRITES = ("SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE", "SQLITE_IOERR_SHMOPEN")
# A class of codes, or one code: https://www.postgresql.org/docs/current/errcodes-appendix.html
_POSTGRESQL_STATES = {
    "08": Outage.LOST,
    "25006": Outage.READ_ONLY,
    "40": Outage.BUSY,
    "42P01": Outage.LOST,
    "53100": Outage.FULL,
    "53": Outage.BUSY,
    "55P03": Outage.BUSY,
    "57014": Outage.BUSY,
    "57P": Outage.LOST,
    "58": Outage.DAMAGED,
    "XX001": Outage.DAMAGED,
    "XX002": Outage.DAMAGED,
}
_SYSTEM_ERRORS = {
    errno.ENOSPC: Outage.FULL,
    errno.EDQUOT: Outage.FULL,
    errno.EFBIG: Outage.FULL,
    errno.EROFS: Outage.READ_ONLY,
}
ADVICE = {
    Outage.BUSY: _("The database is busy. Try again in a minute."),
    Outage.FULL: _("A disk is full. Make room on it, and try again."),
    Outage.READ_ONLY: _("The database or its disk is read-only. Allow writing, and try again."),
    Outage.LOST: _("The database can't be reached. Check DATABASE_URL or ERRATA_DATA."),
    Outage.DAMAGED: _("The database is damaged. Check its disk, or restore a backup."),
}


def outage_behind(error: BaseException | None) -> tuple[Outage, str] | None:
    """Its kind, and its cause in one line for the operator.

    The earliest in the chain counts: tidying up after one failure often brings another.
    """
    if error is None:
        return None
    if earlier := outage_behind(error.__context__):
        return earlier
    outage = _kind(error)
    return (outage, first_line(error)) if outage else None


def first_line(error: object) -> str:
    """After it, PostgreSQL quotes the row or the statement that failed."""
    return str(error).strip().partition("\n")[0]


@contextmanager
def exiting_on_outage() -> Iterator[None]:
    """For a process of its own: it ends with a line that says what to do, and no traceback."""
    try:
        yield
    except (Error, OSError) as error:
        if not (found := outage_behind(error)):
            raise
        outage, cause = found
        sys.exit(f"{cause.rstrip('.')}. {ADVICE[outage]}")


@contextmanager
def skipped_during(*outages: Outage) -> Iterator[None]:
    """For a write that the request can do without. Inside a transaction, it can't."""
    try:
        yield
    except Error as error:
        found = outage_behind(error)
        if not found or found[0] not in outages or connection.in_atomic_block:
            raise
        logger.warning("Went on without a write: %s", found[1])


def _kind(error: BaseException) -> Outage | None:
    if isinstance(error, OSError):
        # `tempfile` tries each folder by writing to it, and reports only that none would do.
        has_no_room = "No usable temporary directory" in str(error)
        return Outage.FULL if has_no_room else _SYSTEM_ERRORS.get(error.errno or 0)
    if not isinstance(error, Error):
        return None
    if state := getattr(error.__cause__, "sqlstate", None):
        return _starting(state, _POSTGRESQL_STATES)
    if outage := _starting(str(error), _SQLITE_MESSAGES):
        is_refused = getattr(error.__cause__, "sqlite_errorname", "") in _SQLITE_REFUSED_WRITES
        return Outage.FULL if is_refused else outage
    is_unanswered = isinstance(error, OperationalError | InterfaceError)
    return Outage.LOST if is_unanswered and connection.vendor == "postgresql" else None


def _starting(text: str, outages: dict[str, Outage]) -> Outage | None:
    return next((outage for start, outage in outages.items() if text.startswith(start)), None)
