import pytest
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from rules.tests.builders import add_book
from rules.tests.triage.regatta import GAME, REPORT, SECOND, add_errata, second_edition
from rules.tests.triage.test_report import in_force, link, open_titles, press


def states(client, rule):
    reply = client.get(f"/api/v1{GAME}rules/{rule}/?sheets=club").json()
    return reply["text"], {each["entry"]: each["state"] for each in reply["changes"]}


@pytest.mark.parametrize(
    ("first", "then", "words"), [("keep", "take", "once"), ("take", "keep", "often")]
)
def test_a_decision_is_undone_and_made_the_other_way(author, client, first, then, words):
    second_edition()
    undecided = states(client, "climbing")
    assertContains(press(client, "free-climbing", first), 'value="undo"')
    assertNotContains(Client().get(REPORT), 'value="undo"')

    reply = press(client, "free-climbing", "undo")

    assert "Free climbing" in open_titles(reply)
    assert states(client, "climbing") == undecided
    assertContains(press(client, "free-climbing", "undo"), "no decision to undo")
    press(client, "free-climbing", then)
    assert words in in_force(client, "climbing")


@pytest.mark.parametrize(("do", "words"), [("keep", "five squares"), ("take", "two squares")])
def test_a_clash_with_an_erratum_is_settled_and_comes_back_if_undone(author, client, do, words):
    add_errata("### Entry: Slower\n\nFlying (p.2RB): Change “three” to “two”.")
    clash = states(client, "flying")
    assert clash[1] == {"slower": "overridden", "faster-kites": "applied"}
    for shown in ("Keep ours", "Take theirs", "it stays in force"):
        assertContains(client.get(REPORT), shown)

    assert open_titles(press(client, "faster-kites", do)) == []
    text, changes = states(client, "flying")
    assert words in text
    assert set(changes.values()) == {"applied"}

    assert open_titles(press(client, "faster-kites", "undo")) == ["Faster kites"]
    assert states(client, "flying") == clash


def test_an_attachment_is_undone(author, client):
    second_edition()
    url = link(client.get(REPORT), r"cheap-lanterns/changes/\d+/attach/")
    client.post(url, {"rule": "market", "confirmed": ""})

    assert "Cheap lanterns" in open_titles(press(client, "cheap-lanterns", "undo"))
    assert "ribbons are 4 coins" in in_force(client, "market")


def test_what_was_given_up_for_one_edition_can_be_reopened_in_the_next(author, client):
    second_edition()
    press(client, "free-climbing", "take")
    add_book(SECOND.replace("sunset", "dusk"), group="press", edition="3")

    assert "Free climbing" in open_titles(press(client, "free-climbing", "undo"))
