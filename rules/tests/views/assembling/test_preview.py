import pytest
from pytest_django.asserts import assertContains, assertNotContains

from rules.access import OPERATOR
from rules.actions.packets.drafts import save_plan
from rules.actions.packets.rulings import Decision, add_ruling
from rules.tests.kites import add_kites, publish
from rules.tests.people import add_user

pytestmark = pytest.mark.django_db


def ruled_packet(client, **details):
    add_kites()
    packet = publish(**details).packet
    add_ruling(OPERATOR, packet, Decision("a", "Sneezes never count.", "gusts"))
    add_ruling(OPERATOR, packet, Decision("b", "Sneezing stops the clock."))
    client.force_login(add_user("editor", group="hill"))
    return packet, f"/packets/{packet.code}/preview/"


def test_it_shows_the_rulings_that_carry_over_and_the_game_does_not(client):
    _, preview = ruled_packet(client)
    for path in ("", "rules/gusts/", "changes/", "search/?q=sneezes"):
        assertContains(client.get(preview + path), "never count")
    assertContains(client.get(f"{preview}search/?q=clock"), "stops the")
    assertNotContains(client.get("/games/demo/search/?sheets=club&q=gusts"), "never count")


def test_a_public_draft_leaves_out_the_rulings_made_for_members(client):
    packet, preview = ruled_packet(client, visibility="members")
    assertContains(client.get(preview), "never count")
    save_plan(OPERATOR, packet, visibility="public")
    assertNotContains(client.get(preview), "never count")
