"""The same books and queries, on PostgreSQL in this process and on SQLite in another."""

import json
from pathlib import Path

import pytest
from django.db import connection

from rules.access import OPERATOR
from rules.actions.books.storing import import_book
from rules.actions.games import get_or_create_game
from rules.importing.books import read_book
from rules.queries.search.searching import search
from rules.tests.browser.test_offline_search import GERMAN, HARBOUR, JAPANESE, QUERIES, RUSSIAN
from rules.tests.builders import add_book, add_sheet
from rules.tests.offline_search import random_queries
from rules.tests.queries.test_search import BOOK, SHEET, reading
from rules.tests.site.processes import Site
from rules.tests.skipping import skip_or_fail

REAL_BOOKS = [
    "fate-condensed/fate-condensed.md",
    "mausritter/srd-2.3.1.md",
    "cairn/1e-srd-russian.md",
    "black-hack/german-1.1.md",
    "black-hack/japanese-1.1.md",
]
# Each word is cut to the longest that is indexed, in letters of two, three and four bytes.
LONG_WORDS = " ".join(letter * 3000 for letter in "éḁ𐐨")


def stock(paths):
    """Stores the invented books, a sheet and these files, and gives the reading of them all."""
    books = [BOOK, GERMAN, RUSSIAN, JAPANESE, HARBOUR, f"## Long words\n\n{LONG_WORDS}"]
    for code, book in zip(["RB", "DE", "RU", "JA", "HB", "LW"], books, strict=True):
        add_book(book, code=code)
    add_sheet(SHEET, group="harbour")
    for number, path in enumerate(paths):
        draft = read_book([Path(path)])
        import_book(OPERATOR, get_or_create_game("demo"), draft, code=f"REAL{number}")
    return reading("club")


def answers(found, queries):
    every = [search(found, query, limit=10) for query in queries]
    return [[each.count, each.corrected, [hit.node.slug for hit in each.hits]] for each in every]


def print_answers():
    paths, queries = json.loads(Path("asked.json").read_text())
    print(json.dumps([connection.vendor, answers(stock(paths), queries)]))


@pytest.mark.parametrize("names", [[], REAL_BOOKS], ids=["invented", "real"])
def test_both_databases_give_the_same_first_results(db, request, tmp_path, names):
    if connection.vendor != "postgresql":
        skip_or_fail("Set DATABASE_URL to a PostgreSQL server, to compare it with SQLite.")
    paths = [str(request.getfixturevalue("shared").resolve() / "corpus" / name) for name in names]
    found = stock(paths)
    queries = [*QUERIES, *LONG_WORDS.split(), *random_queries(found, 150, seed=8)]
    (tmp_path / "asked.json").write_text(json.dumps([paths, queries]))

    program = f"from {__name__} import print_answers; print_answers()"
    other = Site(tmp_path).migrated().run("shell", "--no-imports", "--command", program)

    assert other.returncode == 0, other.stderr
    vendor, on_sqlite = json.loads(other.stdout)
    on_postgresql = answers(found, queries)
    assert vendor == "sqlite"
    assert dict(zip(queries, on_sqlite, strict=True)) == dict(
        zip(queries, on_postgresql, strict=True)
    )
    assert sum(count > 0 for count, *_ in on_postgresql) > len(queries) * 0.8
