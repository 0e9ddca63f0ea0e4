"""Writing the search index."""

import hashlib
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from django.db import connection, transaction
from django.db.models import QuerySet

from rules.models import Edition, PacketVersion, PrintedRule, SearchRow, SearchScope
from rules.queries.search.documents import document_of
from rules.queries.values import BookInfo, RuleInForce
from rules.text.search.documents import Document, Level

# PostgreSQL refuses a row whose terms come to a megabyte.
_TERMS_IN_A_ROW = 4000
_ROWS_IN_A_BATCH = 300

# Documents analysed beforehand, so that the transaction that indexes them is shorter.
Analyses = Mapping[Document, tuple[dict[str, Level], set[str]]]


@transaction.atomic
def index_edition(edition: Edition, analyses: Analyses | None = None) -> None:
    """Index all of an edition's rules, in place of whatever was indexed for it."""
    scope = _empty_scope("edition", edition.pk)
    _add(scope, _printed(edition, edition.printed_rules.all()), analyses)


@transaction.atomic
def index_printed_rules(edition: Edition, rule_ids: Collection[int]) -> None:
    """Catch up with a few rules that an edition has gained, lost or reworded."""
    scope = SearchScope.objects.select_for_update().filter(edition=edition).first()
    if scope is None:
        index_edition(edition)
        return
    scope.rows.filter(key__in=rule_ids).delete()
    _add(scope, _printed(edition, edition.printed_rules.filter(rule__in=rule_ids)))


@transaction.atomic
def index_version(
    version: PacketVersion,
    rules: Sequence[RuleInForce],
    books: Sequence[BookInfo] = (),
    analyses: Analyses | None = None,
) -> None:
    """Index a packet version's rules. `books` tell their languages."""
    kept = (rule for rule in rules if not rule.is_removed)
    scope = _empty_scope("version", version.pk)
    _add(scope, ((rule.node.key, document_of(rule, books)) for rule in kept), analyses)


def copy_index(source: PacketVersion, version: PacketVersion) -> None:
    """Index a version just as `source` is."""
    scope = _empty_scope("version", version.pk)
    if (indexed := SearchScope.objects.filter(version=source).first()) is None:
        return
    scope.words, scope.digest = indexed.words, indexed.digest
    scope.save()
    # In SQL, since making a model of each row is most of the time that a ruling takes.
    with connection.cursor() as cursor:
        cursor.execute(
            "INSERT INTO rules_searchrow (scope_id, key, terms) "
            "SELECT %s, key, terms FROM rules_searchrow WHERE scope_id = %s",
            [scope.pk, indexed.pk],
        )


def _empty_scope(kind: str, pk: int) -> SearchScope:
    name = SearchScope.name_for(kind, pk)
    SearchScope.objects.filter(name=name).delete()
    return SearchScope.objects.create(name=name, **{f"{kind}_id": pk})


def _printed(edition: Edition, rules: QuerySet[PrintedRule]) -> Iterator[tuple[int, Document]]:
    rows = rules.order_by("position").values_list("rule_id", "number", "title", "text", "pages")
    for key, number, title, text, pages in rows:
        yield key, printed_document(number, title, text, edition.language, pages)


def printed_document(
    number: str, title: str, text: str, language: str, pages: Iterable[int]
) -> Document:
    return Document(f"{number} {title}", text, language, tuple(pages))


def _add(
    scope: SearchScope, documents: Iterable[tuple[int, Document]], analyses: Analyses | None = None
) -> None:
    rows = []
    words = set(scope.words.split())
    for key, document in documents:
        levels, spelled = (analyses or {}).get(document) or document.analyse()
        words |= spelled
        terms = [str(level) + term for term, level in levels.items()]
        rows += [
            SearchRow(scope=scope, key=key, terms=" ".join(terms[at : at + _TERMS_IN_A_ROW]))
            for at in range(0, len(terms), _TERMS_IN_A_ROW)
        ]
    SearchRow.objects.bulk_create(rows, batch_size=_ROWS_IN_A_BATCH)
    scope.words = " ".join(sorted(words))
    scope.digest = hashlib.sha256(scope.words.encode()).hexdigest()
    scope.save()
