"""Searching the text in force."""

from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from rules.models import SearchScope
from rules.queries.reading import Reading
from rules.queries.rulings import key_of, rulings_on, searched_contents
from rules.queries.search.documents import document_of, ruling_document
from rules.queries.search.index import find_in_index, indexed_vocabularies
from rules.text.cache import MEGABYTE, BoundedCache
from rules.text.contents import Node
from rules.text.search.documents import Document
from rules.text.search.library import Found
from rules.text.search.query import Probe, parse_query
from rules.text.search.ranking import Ranking, descendants
from rules.text.search.snippets import Snippet, make_snippet
from rules.text.search.spelling import correct
from rules.text.search.stems import DEFAULT_LANGUAGE

_documents = BoundedCache[Document](16 * MEGABYTE, lambda document: document.weight)


@dataclass(frozen=True, slots=True)
class Hit:
    node: Node
    snippet: Snippet


@dataclass(frozen=True, slots=True)
class Results:
    """One page of `count` hits. If `corrected` is set, they are its hits and not the query's."""

    hits: tuple[Hit, ...] = ()
    count: int = 0
    corrected: str | None = None


def search(reading: Reading, query: str, *, limit: int = 20, offset: int = 0) -> Results:
    """The rules that any text at all finds, best first."""
    library = RulesInForce(reading)
    codes = [book.code for book in reading.books]
    asked = parse_query(query, library.languages, codes)
    if not asked.words:
        return Results()
    ranking = Ranking(asked, library)
    if corrected := correct(asked, ranking.suspects, library):
        asked = parse_query(corrected, library.languages, codes)
        ranking = Ranking(asked, library)
    if not ranking.matches:
        return Results()
    offset = max(offset, 0)
    keys = ranking.first(offset + max(limit, 0))[offset:]
    documents = library.documents(keys)
    hits = (
        Hit(library.contents[k], make_snippet(documents[k], asked, ranking.worth)) for k in keys
    )
    return Results(tuple(hits), len(ranking.matches), corrected)


class RulesInForce:
    """A reading as a `Library`: the index for its untouched rules, their text for the changed."""

    def __init__(self, reading: Reading) -> None:
        self.contents = searched_contents(reading)
        self.languages = tuple(sorted({b.language for b in reading.books})) or (DEFAULT_LANGUAGE,)
        self._reading = reading
        self._scopes = [SearchScope.name_for(kind, pk) for kind, pk, _ in reading.search_scopes]
        self._found: dict[Probe, Found] = {}

    def find(self, probes: Collection[Probe]) -> Mapping[Probe, Found]:
        new = [probe for probe in dict.fromkeys(probes) if probe not in self._found]
        for probe, found in find_in_index(self._scopes, new).items():
            untouched = filter(self.contents.get, found.keys() - self._not_as_indexed)
            self._found[probe] = {key: found[key] for key in untouched} | {
                key: level for key, each in self._changed.items() if (level := each.level(probe))
            }
        return {probe: self._found[probe] for probe in probes}

    def documents(self, keys: Iterable[int]) -> Mapping[int, Document]:
        return _documents.get_many({key: self._stamp(key) for key in keys}, self._read)

    def everything(self) -> list[tuple[Node, Document]]:
        """Every rule that can be found, read past the cache, which a whole book would flush."""
        keys = [node.key for node in self.contents.walk() if node.key not in self._removed]
        return [(self.contents[key], document) for key, document in self._read(keys)]

    def vocabularies(self) -> Sequence[Sequence[str]]:
        changed = sorted({word for document in self._changed.values() for word in document.words})
        scopes = [SearchScope.name_for(kind, pk) for kind, pk, _ in self._reading.spelling_scopes]
        return [*indexed_vocabularies(scopes), changed]

    def _stamp(self, key: int) -> Hashable:
        """A draft's preview has rulings, and shares its rules' cache keys with the whole game."""
        reading = self._reading
        rule = reading.cache_key(key) if reading.contents.get(key) else None
        return rule, self.languages, tuple(rulings_on(reading, key)) if reading.rulings else ()

    def _read(self, keys: list[int]) -> Iterator[tuple[int, Document]]:
        reading = self._reading
        for rule in reading.rules(filter(reading.contents.get, keys)):
            key = rule.node.key
            yield key, document_of(rule, reading.books, rulings_on(reading, key))
        for ruling in reading.rulings:
            if ruling.rule is None and (key := key_of(ruling)) in keys:
                yield key, ruling_document(self.contents[key].title, ruling, reading.books)

    @cached_property
    def _removed(self) -> set[int]:
        return descendants(self.contents, self._reading.deleted).union(self._reading.deleted)

    @cached_property
    def _not_as_indexed(self) -> set[int]:
        return self._removed.union(self._reading.changed, map(key_of, self._reading.rulings))

    @cached_property
    def _changed(self) -> Mapping[int, Document]:
        return self.documents(filter(self.contents.get, self._not_as_indexed - self._removed))
