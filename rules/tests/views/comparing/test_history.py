import pytest

from rules.tests.builders import add_book, add_sheet
from rules.tests.views.comparing.editions import FIRST, SECOND, add_editions
from rules.tests.views.pages import GAME, links, soup, words

pytestmark = pytest.mark.django_db

HISTORY = GAME + "rules/launching/history/"


def add_erratum(title, date, old, new, **options):
    text = f"---\ndate: {date}\n---\n\n### Entry: {title}\n\n"
    text += f"Launching (p.4RB): Change “{old}” to “{new}”."
    add_sheet(text, slug=f"errata-{date}", **{"official": True} | options)


def add_errata():
    add_erratum("Rising", "2025-06-01", "lifts", "rises")
    add_erratum("String", "2025-01-01", "the line", "the string")
    add_erratum("Ours", "2025-03-01", "Run", "Skip", official=False, group="hill")


def moments(reply):
    return [
        (each.h2.get_text(), [added.get_text() for added in each.select("ins")])
        for each in soup(reply).select(".moment")
    ]


def test_editions_and_official_errata_come_in_order(client, django_assert_max_num_queries):
    add_book(FIRST, edition="1")
    add_errata()
    add_book(SECOND, edition="2")
    with django_assert_max_num_queries(40):
        page = client.get(HISTORY + "?sheets=errata-2025-03-01")
    assert moments(page) == [
        ("Edition 1", []),
        ("String", ["string"]),
        ("Rising", ["rises"]),
        ("Edition 2 Reworded", ["five", "five"]),
        ("String", []),
        ("Rising", []),
    ]
    assert "It applies to this edition too." in words(page)
    with django_assert_max_num_queries(6):
        client.get(HISTORY)


def test_an_erratum_that_a_printing_took_in_says_so(client):
    add_book(FIRST, edition="1")
    add_erratum("Rising", "2025-06-01", "lifts", "rises")
    add_book(FIRST.replace("lifts", "rises"), edition="2")
    assert "This edition prints it already." in words(client.get(HISTORY))


@pytest.mark.parametrize(
    ("slug", "expected"),
    [
        ("diving", ["Edition 1", "Edition 2 Moved"]),
        ("flying", ["Edition 1", "Edition 2 Unchanged"]),
        ("bribes", ["Edition 1", "Edition 2 Removed"]),
        ("ribbons", ["Edition 2 Added"]),
        ("chasing", ["Edition 2 Split"]),
        ("reeling", ["Edition 1", "Edition 2 Merged"]),
    ],
)
def test_each_edition_says_what_it_did_to_the_rule(client, slug, expected):
    add_editions()
    page = client.get(f"{GAME}rules/{slug}/history/")
    assert [title for title, _added in moments(page)] == expected


def test_a_cited_rule_has_its_errata_alone(client):
    add_errata()
    assert HISTORY in links(client.get(GAME + "rules/launching/"))
    page = client.get(HISTORY)
    assert moments(page) == [("String", []), ("Rising", [])]
    assert "the string" in words(page)
    assert client.get(GAME + "rules/nothing/history/").status_code == 404
