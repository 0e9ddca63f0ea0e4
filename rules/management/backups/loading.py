"""Puts a backup's rows in place of those that the database holds."""

from collections import Counter
from collections.abc import Mapping

from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, connection
from django.utils.translation import gettext as _

from rules.errors import InputError
from rules.management.backups.archive import Archive, Heading, Row, Summary
from rules.management.backups.tables import Table
from rules.outages import first_line

# A planner that has been told that a table is tiny makes a slow job of the next import into it.
_WORTH_ANALYSING = 1000


def check_tables(backup: Archive, summary: Summary, tables: Mapping[str, Table]) -> None:
    """That it holds just the tables and columns that its own migrations make."""
    held = {heading.table: sorted(heading.columns) for heading in summary.headings}
    expected = {name: sorted(table.fields) for name, table in tables.items()}
    for name in sorted(held | expected):
        if held.get(name) != expected.get(name):
            raise backup.damaged(_("the table %s isn't as its migrations make it") % name)


def load_rows(backup: Archive, tables: Mapping[str, Table]) -> None:
    """Inside a transaction, which checks foreign keys as it ends, so the order doesn't matter."""
    for table in tables.values():
        table.clear()
    last_ids, counts = {}, Counter[str]()
    for heading, rows in backup.batches():
        last_ids[heading.table] = heading.last_id
        counts[heading.table] += len(rows)
        if rows:
            _insert(backup, tables[heading.table], heading, rows)
    try:
        connection.check_constraints()
    except IntegrityError as error:
        raise _refusal(backup, error) from error
    for name, last_id in last_ids.items():
        tables[name].continue_after(last_id)
        if counts[name] >= _WORTH_ANALYSING:
            tables[name].analyse()


def _insert(backup: Archive, table: Table, heading: Heading, rows: list[Row]) -> None:
    try:
        table.insert(heading.columns, rows)
    except (DataError, IntegrityError, TypeError, ValidationError, ValueError) as error:
        place = _("%(table)s, among the rows from %(first)s to %(last)s")
        place %= {"table": table.name, "first": rows[0][:1], "last": rows[-1][:1]}
        raise _refusal(backup, f"{_brief(error)} ({place})") from error


def _refusal(backup: Archive, cause: object) -> InputError:
    message = _("%(name)s holds something that this database can't store: %(cause)s.")
    return InputError(message % {"name": backup.name, "cause": _brief(cause)})


def _brief(cause: object) -> str:
    return first_line(cause).rstrip(".")
