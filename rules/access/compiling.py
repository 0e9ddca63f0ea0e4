"""Conditions whose SQL is written once for each viewer.

The ORM takes far longer to put a deep nest of subqueries together than the database takes to run
it. Only the SQL is kept, never a row, so a write outdates nothing here.
"""

from collections.abc import Callable
from typing import Any

from django.core.exceptions import EmptyResultSet
from django.db import connection
from django.db.models import BooleanField, F, Func, Q, QuerySet
from django.db.models.expressions import RawSQL

from rules.access.viewer import Viewer
from rules.text.cache import MEGABYTE, BoundedCache

Rows = Callable[[Viewer], QuerySet[Any]]
_Statement = tuple[str, tuple[Any, ...]]

_STATEMENTS = BoundedCache[_Statement](
    8 * MEGABYTE, lambda statement: len(statement[0]) + 40 * len(statement[1])
)


# Stands in the kept SQL for the column that is asked about.
_COLUMN = "/* column */"


class _IsAmong(Func):
    """Not `IN`, which would list all that they may see before it looked at one row."""

    output_field = BooleanField()

    def __init__(self, statement: _Statement, column: str) -> None:
        super().__init__(F(column))
        self._statement = statement

    def as_sql(self, compiler: Any, *args: Any, ending: str = "", **kwargs: Any) -> tuple[str, Any]:
        sql, params = self._statement
        column, _no_params = compiler.compile(self.source_expressions[0])
        return f"EXISTS ({sql.replace(_COLUMN, column)}{ending})", params

    def as_postgresql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        # Without an offset it also plans this as an `IN`, which doubles the planning at each depth.
        return self.as_sql(compiler, connection, ending=" OFFSET 0")


def among(rows: Rows, viewer: Viewer, column: str = "pk") -> Q:
    """That `column` holds the id of one of `rows(viewer)`.

    `rows` must be a module's own function, and build its query from the viewer alone: it mustn't
    read the database or the clock. It nests one more select, and SQLite before 3.46 parses only
    about a dozen deep.
    """
    who = viewer.user.pk if viewer.user else None
    key = (rows, who, frozenset(viewer.roles.items()), viewer.sight)
    statement = _STATEMENTS.get(key, lambda: _compiled(rows, viewer))
    return Q(_IsAmong(statement, column)) if statement[0] else Q(pk__in=[])


def _compiled(rows: Rows, viewer: Viewer) -> _Statement:
    query = rows(viewer).filter(pk=RawSQL(_COLUMN, ())).order_by().values("id").query
    # Its tables take names of their own, since the column may be in one of the same.
    query.change_aliases({old: f"among{rows.__name__}{n}" for n, old in enumerate(query.alias_map)})
    try:
        sql, params = query.get_compiler(connection=connection).as_sql()
    except EmptyResultSet:
        return "", ()
    return sql, tuple(params)
