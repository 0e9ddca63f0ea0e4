"""Copying what the site's own actions wrote, far quicker than they could write it again."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import Any

from django.apps import apps
from django.db import connection
from django.db.models import Max, Model

from rules.models import Packet, Rule, SearchRow, SearchScope
from rules.publishing.codes import new_code

Row = dict[str, Any]
_Table = type[Model]
_NAMES = ("slug", "name", "title")


class Recording:
    """The rows that were added while it was `recording`."""

    def __init__(self) -> None:
        self._rows: dict[_Table, list[Row]] = {}

    @contextmanager
    def recording(self) -> Iterator[None]:
        before = {table: set(table._base_manager.values_list("pk", flat=True)) for table in _all()}
        yield
        for table, old in before.items():
            key = str(table._meta.pk.column)
            if added := [row for row in _read(table) if row[key] not in old]:
                self._rows[table] = added

    def copy(
        self, number: int, *, renamed: Collection[_Table] = (), shared: Collection[_Table] = ()
    ) -> None:
        """Rows that pointed at each other point at their copies, but `shared` ones get none."""
        tables = {table: rows for table, rows in self._rows.items() if table not in shared}
        keys: dict[Any, dict[Any, Any]] = {
            table: _new_keys(table, rows) for table, rows in tables.items() if _is_counted(table)
        }
        keys[SearchScope] = {
            row["name"]: SearchScope.name_for(kind, keys[field.related_model][old])
            for row in tables.get(SearchScope, ())
            for kind in ("edition", "version")
            for field in [SearchScope._meta.get_field(kind)]
            if (old := row[f"{kind}_id"])
        }
        for table, rows in tables.items():
            changes = _pointers(table, keys)
            if table in renamed:
                changes |= _renamings(table, number)
            if table is SearchRow and Rule in keys:
                changes["key"] = _follow(keys[Rule])
            _write(table, [row | {c: new(row[c]) for c, new in changes.items()} for row in rows])


def _all() -> Iterator[_Table]:
    return iter(apps.get_app_config("rules").get_models(include_auto_created=True))


def _is_counted(table: _Table) -> bool:
    return table._meta.auto_field is not None


def _new_keys(table: _Table, rows: list[Row]) -> dict[int, int]:
    last = table._base_manager.aggregate(last=Max("pk"))["last"]
    return {row["id"]: key for key, row in enumerate(rows, start=last + 1)}


def _follow(keys: dict[Any, Any]) -> Callable[[Any], Any]:
    return lambda key: keys.get(key, key)


def _pointers(table: _Table, keys: dict[Any, dict[Any, Any]]) -> dict[str, Callable[[Any], Any]]:
    return {
        str(field.column): _follow(keys.get(field.related_model or table, {}))
        for field in table._meta.fields
        if field.primary_key or field.related_model
    }


def _renamings(table: _Table, number: int) -> dict[str, Callable[[Any], Any]]:
    if table is Packet:
        return {"code": lambda _code: new_code()}
    names = [field.name for field in table._meta.fields if field.name in _NAMES]
    return dict.fromkeys(names, lambda name: f"{name}-{number}")


def _read(table: _Table) -> Iterator[Row]:
    columns = [str(field.column) for field in table._meta.fields]
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {_quoted(columns)} FROM {table._meta.db_table}")
        return (dict(zip(columns, row, strict=True)) for row in cursor.fetchall())


def _write(table: _Table, rows: list[Row]) -> None:
    marks = ", ".join(["%s"] * len(rows[0]))
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {table._meta.db_table} ({_quoted(list(rows[0]))}) VALUES ({marks})",
            [list(row.values()) for row in rows],
        )


def _quoted(columns: list[str]) -> str:
    return ", ".join(map(connection.ops.quote_name, columns))
