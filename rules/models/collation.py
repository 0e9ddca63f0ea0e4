"""Sorting text and ignoring its case, in the same way on both databases.

Left alone, SQLite knows the case of ASCII letters only and puts "Z" before "a", while PostgreSQL
follows whichever locale its database was made with.
"""

import re
import unicodedata
from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.db.models import CharField, Func, TextField, lookups
from django.dispatch import receiver

_ACCENTS = "[\u0300-\u036f]"


class Alphabetical(Func):
    """For `order_by`: a text without its case and accents."""

    function = "errata_alphabetical"
    output_field = TextField()

    def as_postgresql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        bare = f"regexp_replace(normalize(%(expressions)s, NFKD), '{_ACCENTS}', '', 'g')"
        return self.as_sql(compiler, connection, template=f'lower({bare}) COLLATE "C"')


class _Caseless(lookups.Lookup):
    """Compares in capitals on SQLite, as Django does on PostgreSQL."""

    def as_sqlite(self, compiler: Any, connection: BaseDatabaseWrapper) -> tuple[str, Any]:
        lhs, lhs_params = self.process_lhs(compiler, connection)
        rhs, rhs_params = self.process_rhs(compiler, connection)
        sql = f"errata_upper({lhs}) LIKE errata_upper({rhs}) ESCAPE '\\'"
        return sql, (*lhs_params, *rhs_params)


@CharField.register_lookup
@TextField.register_lookup
class _IExact(_Caseless, lookups.IExact):
    pass


@CharField.register_lookup
@TextField.register_lookup
class _IContains(_Caseless, lookups.IContains):
    pass


@receiver(connection_created)
def _teach_sqlite(connection: BaseDatabaseWrapper, **signal: Any) -> None:
    if connection.vendor == "sqlite":
        for name, function in [("errata_alphabetical", _alphabetical), ("errata_upper", _upper)]:
            connection.connection.create_function(name, 1, function, deterministic=True)


def _alphabetical(text: str | None) -> str | None:
    return text and re.sub(_ACCENTS, "", unicodedata.normalize("NFKD", text)).lower()


def _upper(text: str | None) -> str | None:
    return text and text.upper()
