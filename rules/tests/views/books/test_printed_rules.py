import json

import pytest

from rules.access import OPERATOR
from rules.actions.packets.publishing import publish_packet
from rules.models import Edition
from rules.publishing.plans import read_plan
from rules.tests.builders import add_book, add_sheet
from rules.tests.routes.world import picture
from rules.tests.views.pages import GAME, links, soup, words

EDITION = f"{GAME}books/RB/editions/1/"
BOOK = """
## Flying (p. 2)

Move three squares. See [how to stop](#landing).

### Gusts

Roll a die.

## Landing

Stop on any field.
"""
SHEET = """
### Entry: Slow

Flying (p.2RB): Change “three” to “two”.

### Entry: Dry

Rain (p.9RB): Change “sink” to “dip”.
"""
FLYING = {
    "title": "Flying",
    "pages": "2",
    "text": "Move three squares. See [how to stop](../landing/).",
}
RAIN = {"title": "Rain", "text": "Wet kites sink.", "position": "after", "beside": "landing"}


@pytest.fixture
def edition(curator):
    edition = add_book(BOOK, group="press").edition
    add_sheet(SHEET, group="club")
    return edition


def in_force(client, slug):
    return words(client.get(f"{GAME}rules/{slug}/?sheets=club"))


def found(client, query):
    return words(client.get(f"{GAME}search/?q={query}"), ".hits strong")


def test_a_correction_is_bound_again_and_searched_but_leaves_packets_alone(
    edition, curator, client
):
    plan = {"game": "demo", "group": "club", "title": "Open day", "sheets": ["club"]}
    packet = publish_packet(OPERATOR, read_plan(json.dumps(plan))).get_absolute_url()
    assert f"{EDITION}rules/flying/" in links(curator.get(f"{GAME}rules/flying/"))
    curator.post(f"{EDITION}rules/flying/", FLYING | {"text": "First, move three hexes."})
    assert "First, move two hexes." in in_force(client, "flying")
    assert (found(client, "hexes"), found(client, "squares")) == ("Flying", "")
    assert "Move two squares." in words(client.get(f"{packet}rules/flying/"))


def test_a_retitled_rule_keeps_its_link_and_its_changes(edition, curator, client):
    curator.post(f"{EDITION}rules/flying/", FLYING | {"title": "Flight", "pages": "pp. 3-4"})
    assert "FlightRB pp. 3–4" in in_force(client, "flying")
    assert "Move two squares." in in_force(client, "flying")


def test_a_change_whose_words_are_corrected_away_says_so(edition, curator, client):
    curator.post(f"{EDITION}rules/flying/", FLYING | {"text": "Move four squares."})
    assert "Unmatched" in in_force(client, "flying")


def test_the_digest_follows_the_text(edition, curator):
    curator.post(f"{EDITION}rules/flying/", FLYING | {"text": "Hover."})
    assert Edition.objects.get().digest != edition.digest
    curator.post(f"{EDITION}rules/flying/", FLYING)
    assert not add_book(BOOK, group="press").is_new


@pytest.mark.parametrize(
    ("position", "expected"),
    [
        ("before", [("Rain", None), ("Flying", None), ("Gusts", "flying"), ("Landing", None)]),
        ("after", [("Flying", None), ("Gusts", "flying"), ("Rain", None), ("Landing", None)]),
        ("end", [("Flying", None), ("Gusts", "flying"), ("Rain", "flying"), ("Landing", None)]),
    ],
)
def test_a_new_rule_goes_where_it_is_put(edition, curator, position, expected):
    curator.post(f"{EDITION}write/", RAIN | {"position": position, "beside": "flying"})
    rules = edition.printed_rules.order_by("position")
    assert list(rules.values_list("title", "parent__slug")) == expected


def test_a_new_rule_takes_up_the_changes_that_cited_it(edition, curator, client):
    assert curator.post(f"{EDITION}write/", RAIN).url == f"{GAME}rules/rain/"
    assert "Wet kites dip." in in_force(client, "rain")


def test_a_picture_written_into_a_public_rule_becomes_public(edition, curator, client):
    private = add_book(f"## Art\n\n{picture('red')}", code="XP", group="press", private=True)
    shown = private.edition.printed_rules.get().text
    url = shown.partition("(")[2].rstrip(")")
    assert client.get(url).status_code == 404
    curator.post(f"{EDITION}rules/flying/", FLYING | {"text": shown})
    assert client.get(url).status_code == 200


@pytest.mark.parametrize("typed", [{"title": ""}, {"pages": "9-2"}, {"pages": "1-99999"}])
def test_a_bad_correction_keeps_what_was_typed(edition, curator, typed):
    reply = curator.post(f"{EDITION}rules/flying/", FLYING | {"text": "Hover."} | typed)
    assert words(reply, ".errors")
    assert soup(reply).textarea.text.strip() == "Hover."


def test_a_stale_correction_is_stopped(edition, curator):
    url = f"{EDITION}rules/flying/"
    seen = {"seen": soup(curator.get(url)).select_one("[name=seen]")["value"]}
    curator.post(url, FLYING | seen | {"text": "Hover."})
    reply = curator.post(url, FLYING | seen | {"text": "Soar."})
    assert words(reply, ".pair .typed") == "Hover. Soar."


def test_a_book_with_no_file_gets_its_first_rule_and_the_rest_stay_cited(curator, client):
    add_sheet(SHEET, group="club")
    curator.post(f"{GAME}books/RB/write/", RAIN | {"readers": "anyone", "licence": "CC0"})
    assert "Wet kites dip." in in_force(client, "rain")
    assert "Change “three” to “two”" in in_force(client, "flying")
    assert "Unmatched" not in in_force(client, "flying")
    curator.post(f"{GAME}books/RB/editions/typed/", {"licence": "CC0", "is_whole": "on"})
    assert "Unmatched" in in_force(client, "flying")


def test_removing_an_edition_goes_back_to_the_last_and_then_to_citations(edition, curator, client):
    add_book("## Flying\n\nMove three hexes.", group="press", edition="2")
    plan = {"game": "demo", "group": "club", "title": "Open day", "sheets": ["club"]}
    packet = publish_packet(OPERATOR, read_plan(json.dumps(plan))).get_absolute_url()
    curator.post(f"{GAME}books/RB/editions/2/remove/", {"is_sure": "on"})
    assert "Move two squares." in in_force(client, "flying")
    curator.post(f"{EDITION}remove/", {"is_sure": "on"})
    assert "Change “three” to “two”" in in_force(client, "flying")
    assert found(client, "field") == ""
    assert "Move two hexes." in words(client.get(f"{packet}rules/flying/"))


def test_a_rule_written_by_mistake_can_be_removed(edition, curator):
    url = f"{EDITION}rules/flying/remove/"
    assert url in links(curator.get(f"{EDITION}rules/flying/"))
    assert curator.post(url).status_code == 200
    curator.post(url, {"is_sure": "on"})
    kept = edition.printed_rules.order_by("position").values_list("title", "parent", "position")
    assert list(kept) == [("Gusts", None, 0), ("Landing", None, 1)]
    assert "squares" not in words(curator.get(f"{GAME}search/?q=move"))
    rule = curator.get(f"/api/v1{GAME}rules/flying/?sheets=club", follow=True).json()
    assert (rule["printed"], rule["changes"][0]["state"]) == (None, "unmatched")


def test_an_edition_goes_with_its_last_rule(edition, curator):
    for slug in ("flying", "gusts", "landing"):
        assert curator.post(f"{EDITION}rules/{slug}/remove/", {"is_sure": "on"}).url == GAME
    assert not Edition.objects.exists()
