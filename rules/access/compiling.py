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


class _IsAmong(Func):
    """Not `IN`, which would list all that they may see before it looked at one row."""

    template = "EXISTS (SELECT 1 FROM %(expressions)s)"
    arg_joiner = " among WHERE among.id = "
    output_field = BooleanField()

    def as_postgresql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        # Without an offset it also plans this as an `IN`, which doubles the planning at each depth.
        template = "EXISTS (SELECT 1 FROM %(expressions)s OFFSET 0)"
        return self.as_sql(compiler, connection, template=template)


def among(rows: Rows, viewer: Viewer, column: str = "pk") -> Q:
    """That `column` holds the id of one of `rows(viewer)`.

    `rows` must be a module's own function, and build its query from the viewer alone: it mustn't
    read the database or the clock. This nests two more selects, and SQLite before 3.46 parses only
    about a dozen deep.
    """
    who = viewer.user.pk if viewer.user else None
    key = (rows, who, frozenset(viewer.roles.items()), viewer.sight)
    sql, params = _STATEMENTS.get(key, lambda: _compiled(rows(viewer)))
    return Q(_IsAmong(RawSQL(sql, params), F(column))) if sql else Q(pk__in=[])


def _compiled(rows: QuerySet[Any]) -> _Statement:
    try:
        sql, params = (
            rows.order_by().values("id").query.get_compiler(connection=connection).as_sql()
        )
    except EmptyResultSet:
        return "", ()
    return sql, tuple(params)
