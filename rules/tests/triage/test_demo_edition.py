from pytest_django.asserts import assertContains

from rules.access import PUBLIC
from rules.models import Edition, Packet, Sheet
from rules.queries.lineage import rule_changes
from rules.queries.verdicts import Verdict, verdicts
from rules.tests.builders import add_demo

GAME = "/games/demo-salvage/"


def test_the_demos_second_edition_shows_every_change_and_every_verdict(db, client):
    add_demo()
    old, new = Edition.objects.order_by("pk")

    def verdicts_of(slug):
        found = verdicts(PUBLIC, Sheet.objects.get(slug=slug))
        return {each.entry.title: each.verdict for each in found}

    def rule(slug):
        return client.get(f"/api/v1{GAME}rules/{slug}/").json()["text"]

    changes = [each.change for each in rule_changes(PUBLIC, old, new)]
    assert set(changes) == {"same", "moved", "reworded", "split", "merged", "added", "removed"}
    assert changes.count("moved") == 5
    assert "| Skiff | 1 | 1 | 12 |" in rule("wrecks")
    assert "With a skiff" in rule("under-tow")
    assert set(verdicts_of("harbour-club").values()) == set(Verdict)
    assert verdicts_of("salvage-errata")["Starting coal"] is Verdict.NOW_OFFICIAL
    assert "four tokens" in rule("coal")
    assertContains(client.get(f"{GAME}sheets/harbour-club/triage/"), "Off the mud and away")

    packet = Packet.objects.get(game=new.book.game)
    assert packet.plan["editions"] == {"RB": "2025"}
    assertContains(client.get(f"/p/{packet.code}/rules/calling-the-lifeboat/"), "brought home")
