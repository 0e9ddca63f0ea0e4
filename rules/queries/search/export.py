"""All that a browser needs to search a reading with no server."""

from typing import Any

from rules.queries.reading import Reading
from rules.queries.search.searching import RulesInForce
from rules.text.search.export import export_index

# Classic scripts, in the order that they load. Together they define `ErrataSearch.open(data)`.
SEARCH_SCRIPTS = (
    "js/offline/search-words.js",
    "js/offline/search-query.js",
    "js/offline/search-library.js",
    "js/offline/search-spelling.js",
    "js/offline/search-passages.js",
    "js/offline/search-ranking.js",
    "js/offline/search.js",
)


def search_data(reading: Reading) -> dict[str, Any]:
    """JSON that holds the text in force, and so is as private as the reading."""
    library = RulesInForce(reading)
    codes = [book.code for book in reading.books]
    return export_index(library.everything(), library.languages, codes)
