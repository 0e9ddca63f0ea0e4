"""Reading the database's full-text index: FTS5, or PostgreSQL's."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from django.db import connection

from rules.models import SearchScope
from rules.models.prepared import Prepared, Slot
from rules.text.cache import MEGABYTE, BoundedCache
from rules.text.search.documents import Level
from rules.text.search.library import Found
from rules.text.search.query import Probe

_vocabularies = BoundedCache[list[str]](8 * MEGABYTE, lambda words: 66 * len(words))
_SCOPES = SearchScope.objects.filter(name__in=Slot("names"))
_DIGESTS = Prepared(_SCOPES.values_list("name", "digest"))
_WORDS = Prepared(_SCOPES.values_list("name", "words"))


@dataclass(frozen=True, slots=True)
class _Dialect:
    """`select` gives the keys that one expression finds, with commas between."""

    select: str
    quote: Callable[[str], str]
    prefix: str
    either: str
    but_not: str

    def expression(self, probe: Probe, marks: Sequence[str]) -> str:
        whole = self.either.join(self.quote(mark + term) for mark in marks for term in probe.terms)
        if not probe.prefix:
            return whole
        begun = self.either.join(self.quote(mark + probe.prefix) + self.prefix for mark in marks)
        return f"({begun}){self.but_not}({whole})"


_DIALECTS = {
    "sqlite": _Dialect(
        select="SELECT group_concat(r.key) FROM rules_searchindex(%s) AS i "
        "CROSS JOIN rules_searchrow AS r ON r.id = i.rowid",
        quote=lambda term: '"' + term.replace('"', '""') + '"',
        prefix="*",
        either=" OR ",
        but_not=" NOT ",
    ),
    "postgresql": _Dialect(
        # Shown a common word, the planner would read the whole table, which is slower.
        select="SELECT string_agg(key::text, ',') FROM rules_searchrow "
        "WHERE vector @@ (SELECT %s::tsquery)",
        quote=lambda term: "'" + term.replace("\\", "\\\\").replace("'", "''") + "'",
        prefix=":*",
        either=" | ",
        but_not=" & !",
    ),
}


def find_in_index(scopes: Sequence[str], probes: Sequence[Probe]) -> dict[Probe, Found]:
    """What each probe finds among the rules of these scopes as they were indexed, in one query."""
    found: dict[Probe, Found] = {probe: {} for probe in probes}
    if not scopes or not probes:
        return found
    dialect = _DIALECTS[connection.vendor]
    asked = [
        (probe, int(level))
        for probe in probes
        for level in ([Level.TITLE] if probe.is_for_titles else sorted(Level))
    ]
    expressions = [
        dialect.expression(probe, [f"{scope}{level}" for scope in scopes]) for probe, level in asked
    ]
    with connection.cursor() as cursor:
        cursor.execute("SELECT " + ", ".join([f"({dialect.select})"] * len(asked)), expressions)
        answers = cursor.fetchone()
    for (probe, level), keys in zip(asked, answers, strict=True):
        if keys:
            found[probe] |= dict.fromkeys(map(int, keys.split(",")), level)
    return found


def indexed_vocabularies(scopes: Sequence[str]) -> list[list[str]]:
    """Each scope's words, sorted."""

    def load(names: list[str]) -> list[tuple[str, list[str]]]:
        return [(name, words.split()) for name, words in _WORDS.rows(names=names)]

    return list(_vocabularies.get_many(dict(_DIGESTS.rows(names=scopes)), load).values())
