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
        return list(self._queryset.raw(*self._filled(values)))

    @cached_property
    def _statement(self) -> tuple[str, tuple[Any, ...]]:
        return self._queryset.query.clone().sql_with_params()

    def _filled(self, values: dict[str, Given]) -> tuple[str, list[Any]]:
        sql, parameters = self._statement
        marks: list[str] = []
        filled: list[Any] = []
        for parameter in parameters:
            each = _listed(values[parameter.name]) if isinstance(parameter, Slot) else [parameter]
            marks.append(", ".join(["%s"] * len(each)) or "NULL")
            filled += each
        return sql % tuple(marks), filled


def _listed(value: Given) -> list[Any]:
    return [value] if isinstance(value, str | int) else list(value)
