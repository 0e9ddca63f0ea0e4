"""A game that has moved reads as it did, and can be worked on."""

import json
from pathlib import Path

from django.conf import settings

from rules.access import OPERATOR, Viewer
from rules.actions.packets.publishing import publish_packet
from rules.actions.packets.rulings import Decision, add_ruling
from rules.actions.people.administration import appoint_owner
from rules.actions.playtests.feedback import give_feedback, set_feedback
from rules.models import Bulletin, EntryRevision, FeedbackAnswer, Group, Packet
from rules.publishing.feedback import house_rules
from rules.publishing.frozen import FrozenReading
from rules.publishing.plans import plan_of
from rules.tests.builders import add_book, add_sheet
from rules.tests.people import add_actor, add_user
from rules.tests.transfer import world
from rules.tests.transfer.sites import exported, fill_second_site, read


def test_a_visitor_reads_the_same_and_the_next_export_is_the_same(origin, document, bring):
    fill_second_site()
    assert bring(document)["warnings"][0].startswith("Nobody is in these groups")
    missing = {url for url, (status, *_said) in origin.replies.items() if status >= 400}
    assert len(missing) < 5, "most of what is compared must be there"
    for url, reply in read(origin.replies).items():
        assert reply == origin.replies[url], url
    assert exported("kites") == origin.text


def test_the_same_documents_continue_the_same_editions_and_entries(document, bring):
    bring(document)
    counts = EntryRevision.objects.count(), Bulletin.objects.count()
    assert not add_book(world.FIRST, "kites", group="press", edition="1").is_new
    again = add_sheet(world.ERRATA, "kites", "errata", group="press")
    assert [each.entry.slug for each in again.entries] == ["two-dice"]
    assert (EntryRevision.objects.count(), Bulletin.objects.count()) == counts
    [changed] = add_sheet(world.ERRATA.replace("two dice", "3 dice"), "kites", "errata").entries
    assert (changed.entry.slug, changed.entry.live_revision.number) == ("two-dice", 2)


def test_an_appointed_owner_carries_on_with_the_packet(origin, document, bring, client_of):
    bring(document)
    user, packet = add_user("ann"), Packet.objects.get(code=origin.code)
    appoint_owner(add_actor("root", is_superuser=True), Group.objects.get(slug="hill"), user)
    owner = Viewer.of(user)
    assert client_of(owner).get(f"/packets/{origin.code}/").status_code == 200
    assert add_ruling(owner, packet, Decision("token", "No hovering.")).number == 2
    assert plan_of(packet).editions == {"RB": "1"}
    version = publish_packet(owner, plan_of(packet), code=origin.code)
    assert (version.number, len(FrozenReading(version).rulings)) == (6, 2)


def test_feedback_passes_over_an_entry_that_stayed_behind(origin, document, bring):
    bring(document)
    packet = Packet.objects.get(code=origin.code)
    set_feedback(OPERATOR, packet, is_open=True)
    version = packet.versions.get(number=4)
    asked = {rule.entry.slug: rule.entry.id for rule in house_rules(FrozenReading(version))}
    wishes = {asked["finals-finals"]: "keep", asked["lamps"]: "drop"}
    give_feedback(Viewer(), version, wishes, "", sender="phone", address="hall")
    assert [answer.entry.slug for answer in FeedbackAnswer.objects.all()] == ["lamps"]


def test_the_example_in_the_manual_is_a_whole_file(bring, client):
    manual = Path(settings.BASE_DIR, "docs", "game-format.md").read_text(encoding="utf-8")
    example = json.loads(manual.partition("```json")[2].partition("```")[0])
    bring(example)
    rule = client.get("/api/v1/games/kites/rules/flying/?sheets=hill").json()
    assert (rule["printed"], rule["text"]) == ("Move three squares.", "Move five squares.")
    assert json.loads(exported("kites")) == example


def test_a_file_from_the_first_release_opens(bring, client):
    """It is never written again: every later release must read it as it is."""
    [code] = bring(Path(__file__).with_name("first-release.json").read_bytes())["codes"].values()
    rule = client.get("/api/v1/games/kites/rules/flying/?sheets=club").json()
    assert rule["text"] == "Move six squares in a straight line. Then roll two dice."
    packet = client.get(f"/api/v1/packets/{code}/").json()
    assert [ruling["text"] for ruling in packet["rulings"]] == ["Kites may hover."]
