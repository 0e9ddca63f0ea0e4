"""Queries that every reader's request runs, put together once.

The ORM takes ten times longer to build a simple query than the database takes to answer it.
"""

from collections.abc import Collection
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import connection
from django.db.models import Expression, Model, QuerySet

_Model = TypeVar("_Model", bound=Model)
Given = str | int | Collection[str] | Collection[int]


class Slot(Expression):
    """Stands in a filter for a value that is given later, or after `__in` for a collection."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name

    def as_sql(self, *args: Any, **kwargs: Any) -> tuple[str, Any]:
        return "%s", [self]


class Prepared(Generic[_Model]):
    """A queryset with `Slot`s. Only its SQL is kept, never a row."""

    def __init__(self, queryset: QuerySet[_Model, Any]) -> None:
        self._queryset = queryset

    def rows(self, **values: Given) -> list[tuple[Any, ...]]:
        """As the database gives them, which suits numbers and text. Fields convert nothing."""
        with connection.cursor() as cursor:
            cursor.execute(*self._filled(values))
            return list(cursor.fetchall())

    def objects(self, **values: Given) -> list[_Model]:
        """For a queryset of whole objects, with no annotations or related ones."""
        compiler = self._compiled[0]
        columns = [column for column, *_ in compiler.select]
        rows = compiler.apply_converters(self.rows(**values), compiler.get_converters(columns))
        names = [column.target.attname for column in columns]
        return [self._queryset.model.from_db(connection.alias, names, row) for row in rows]

    @cached_property
    def _compiled(self) -> tuple[Any, str, tuple[Any, ...]]:
        compiler = self._queryset.query.clone().get_compiler(connection=connection)
        sql, parameters = compiler.as_sql()
        return compiler, sql, tuple(parameters)

    def _filled(self, values: dict[str, Given]) -> tuple[str, list[Any]]:
        _compiler, sql, parameters = self._compiled
        marks: list[str] = []
        filled: list[Any] = []
        for parameter in parameters:
            each = _listed(values[parameter.name]) if isinstance(parameter, Slot) else [parameter]
            marks.append(", ".join(["%s"] * len(each)) or "NULL")
            filled += each
        return sql % tuple(marks), filled


def _listed(value: Given) -> list[Any]:
    return [value] if isinstance(value, str | int) else list(value)
