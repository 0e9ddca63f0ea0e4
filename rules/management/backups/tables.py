"""Reads and writes any model's table, in values that don't depend on the database."""

import base64
import json
from collections.abc import Callable, Generator, Iterable, Sequence
from typing import Any, TypeAlias

from django.apps.registry import Apps
from django.db import connection, models
from django.db.models.functions import Cast
from django.utils.duration import duration_iso_string

from rules.management.backups.archive import Heading, Row

Column: TypeAlias = "models.Field[Any, Any]"
Convert = Callable[[Any], Any]

_PLAIN = (models.BooleanField, models.CharField, models.IntegerField, models.TextField)
# How many rows to hold at once, by the bulkiest kind of column.
_ROWS_AT_ONCE = ((models.BinaryField, 2), (models.JSONField, 20), (models.Field, 200))


def tables_of(apps: Apps) -> dict[str, "Table"]:
    """Those of every installed app, so that a new one is never forgotten."""
    stored = (
        Table(model)
        for model in apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    )
    return {table.name: table for table in sorted(stored, key=lambda table: table.name)}


def lock(tables: Iterable["Table"], mode: str) -> None:
    """Until the transaction ends. On SQLite, how the transaction began says it all."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"LOCK {', '.join(table.quoted for table in tables)} IN {mode} MODE")


class Table:
    def __init__(self, model: type[models.Model]) -> None:
        self.name = model._meta.db_table
        self.quoted = connection.ops.quote_name(self.name)
        self.fields = {
            str(field.column): field
            for field in sorted(model._meta.local_fields, key=_key_first)
            if field.concrete and not getattr(field, "generated", False)
        }
        self._rows = model._base_manager
        self._id = model._meta.auto_field

    def heading(self) -> Heading:
        return Heading(self.name, list(self.fields), self._last_id())

    def rows(self) -> Generator[Row]:
        fields = list(self.fields.values())
        # JSON goes as its text, which keeps its keys in order and tells null from NULL.
        selected = (
            Cast(field.attname, models.TextField()) if _is_json(field) else field.attname
            for field in fields
        )
        at_once = next(
            count for kind, count in _ROWS_AT_ONCE if any(isinstance(f, kind) for f in fields)
        )
        stored = self._rows.order_by("pk").values_list(*selected).iterator(at_once)
        return _converted(stored, [_to_backup(field) for field in fields])

    def insert(self, columns: Sequence[str], rows: Iterable[Row]) -> None:
        """Past the models, whose `auto_now` and `save` would alter what is stored."""
        values = _converted(rows, [_from_backup(self.fields[column]) for column in columns])
        target = f"{self.quoted} ({', '.join(map(connection.ops.quote_name, columns))})"
        with connection.cursor() as cursor, connection.wrap_database_errors:
            if connection.vendor == "postgresql":
                with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                    for row in values:
                        copy.write_row(row)
            else:
                marks = ", ".join(["%s"] * len(columns))
                cursor.executemany(f"INSERT INTO {target} VALUES ({marks})", list(values))

    def clear(self) -> None:
        # TRUNCATE would shut readers out, and show an empty table to a backup in progress.
        with connection.cursor() as cursor:
            cursor.execute(f"DELETE FROM {self.quoted}")

    def analyse(self) -> None:
        """Or PostgreSQL would plan the first queries on it as if it were still empty."""
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute(f"ANALYZE {self.quoted}")

    def continue_after(self, last_id: int | None) -> None:
        """Notices and the moderation log name things by id, so none is ever given out twice.

        It never goes down, since PostgreSQL doesn't roll a sequence back.
        """
        if not self._id or not (last_id := max(last_id or 0, self._last_id() or 0)):
            return
        with connection.cursor() as cursor:
            if connection.vendor == "postgresql":
                cursor.execute(
                    "SELECT setval(pg_get_serial_sequence(%s, %s), %s)",
                    [self.quoted, self._id.column, last_id],
                )
            else:
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [self.name])
                cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [self.name, last_id])

    def _last_id(self) -> int | None:
        if not self._id:
            return None
        with connection.cursor() as cursor:
            if connection.vendor == "postgresql":
                cursor.execute(
                    "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))",
                    [self.quoted, self._id.column],
                )
            else:
                cursor.execute("SELECT MAX(seq) FROM sqlite_sequence WHERE name = %s", [self.name])
            [counted] = cursor.fetchone()
        # A row that was given its id by hand doesn't move PostgreSQL's sequence.
        highest = self._rows.aggregate(highest=models.Max("pk"))["highest"]
        return max(counted or 0, highest or 0)


def _key_first(field: Column) -> tuple[bool, str]:
    return not field.primary_key, str(field.column)


def _is_json(field: Column) -> bool:
    return isinstance(field, models.JSONField)


def _stored_as(field: Column) -> Column:
    return _stored_as(field.target_field) if isinstance(field, models.ForeignKey) else field


def _converted(rows: Iterable[Sequence[Any]], converters: list[Convert | None]) -> Generator[Row]:
    for row in rows:
        yield [
            convert(value) if convert and value is not None else value
            for convert, value in zip(converters, row, strict=True)
        ]


def _to_backup(field: Column) -> Convert | None:
    match _stored_as(field):
        case models.JSONField():
            # As Django writes it, since SQLite compares JSON as text.
            is_respelled = connection.vendor == "postgresql"
            return (lambda text: json.dumps(json.loads(text))) if is_respelled else None
        case models.BinaryField():
            return lambda data: base64.b64encode(data).decode()
        case models.DateField() | models.TimeField():
            return lambda moment: moment.isoformat()
        case models.DurationField():
            return duration_iso_string
        case other:
            return None if isinstance(other, _PLAIN) else str


def _from_backup(field: Column) -> Convert | None:
    stored = _stored_as(field)
    if isinstance(stored, _PLAIN) or _is_json(stored):
        return None
    return lambda value: stored.get_db_prep_save(stored.to_python(value), connection)
