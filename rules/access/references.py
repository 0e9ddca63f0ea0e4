"""Conditions on the row that a foreign key points at."""

from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet


class _Lookup(Exists):
    def as_postgresql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        # Without an offset it also plans this as an `IN`, which doubles the planning at each depth.
        return self.as_sql(compiler, connection, template="EXISTS(%(subquery)s OFFSET 0)")


def refers_to(field: str, rows: QuerySet[Any]) -> Q:
    """That `field` points at one of `rows`.

    `field__in=rows` says the same, but has the database list all such rows on the site first.
    """
    return Q(_Lookup(rows.filter(pk=OuterRef(field))))
