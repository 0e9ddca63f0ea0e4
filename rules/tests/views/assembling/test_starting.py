from rules.access import OPERATOR
from rules.actions.packets.drafts import save_plan
from rules.models import Group, Packet
from rules.tests.builders import add_sheet
from rules.tests.kites import publish
from rules.tests.people import add_user
from rules.tests.views.assembling.conftest import client_for, start
from rules.tests.views.pages import links, soup, words

LAST_YEAR = {
    "title": "Spring Fly 2026",
    "date": "2026-04-04",
    "venue": "The hill",
    "contact": "hill@example.org",
    "pairings": "https://example.org/2026",
    "on": ["night-flying"],
    "labels": {"night-flying": "Round 2 only"},
    "sections": [{"title": "Conduct", "text": "Be kind."}],
    "scoring": {"win": 3, "draw": 1, "loss": 0},
    "confirm_clashes": True,
    "visibility": "public",
}


def test_a_visitor_signs_up_and_lands_back_with_the_ruleset(either_kites, client):
    page = client.get("/games/demo/switches/?sheets=club&on=night-flying&off=strong-gusts")
    link = soup(page).find("a", string="Make a packet from this ruleset")["href"]
    signup = client.get(link).url
    assert signup.startswith("/accounts/signup/")
    back = client.post(signup, {"username": "newcomer", "password1": "kites on a string"}).url
    assert "With Night flying" in words(client.get(back))

    packet = start(client, back.partition("?")[2], group_name="Gliders")
    assert packet.group.name == "Gliders"
    ruleset = [packet.plan[name] for name in ("sheets", "on", "off")]
    assert ruleset == [["club"], ["night-flying"], ["strong-gusts"]]


def test_a_double_tap_makes_one_draft(editor):
    assert start(editor, "game=demo") == start(editor, "game=demo")


def test_a_refused_form_keeps_its_words_and_makes_no_group(kites):
    typed = {"title": "Autumn Fly", "date": "soon", "group_name": "Gliders"}
    reply = client_for("newcomer").post("/packets/new/?game=demo", typed)
    assert "Enter a valid date" in words(reply)
    assert soup(reply).select_one("[name=title]")["value"] == "Autumn Fly"
    assert not Group.objects.filter(name="Gliders").exists()


def test_next_years_packet_keeps_the_format_and_drops_what_was_last_years(editor):
    query = f"from={publish(**LAST_YEAR).packet.code}"
    form = soup(editor.get(f"/packets/new/?{query}"))
    assert form.select_one("[name=title]")["value"] == "Spring Fly 2027"
    assert form.select_one("[name=venue]")["value"] == "The hill"

    packet = start(editor, query)
    for kept in ("contact", "on", "labels", "sections", "scoring"):
        assert packet.plan[kept] == LAST_YEAR[kept]
    assert not any(map(packet.plan.get, ["date", "pairings", "confirm_clashes", "credit"]))
    assert packet.visibility == "unlisted"
    assert not packet.versions.exists()


def test_another_group_copies_what_was_published_with_credit(kites):
    original = publish(**LAST_YEAR).packet
    save_plan(OPERATOR, original, sections=[{"title": "Surprise", "text": "Not yet announced."}])
    rival = client_for("rival", "beach")
    assert f"/packets/new/?from={original.code}" in links(rival.get("/packets/new/?game=demo"))

    plan = start(rival, f"from={original.code}").plan
    assert plan["credit"] == f"Based on “Spring Fly 2026” by {original.group.name}."
    assert (plan["group"], plan["sections"]) == ("beach", LAST_YEAR["sections"])
    assert plan["on"] == ["night-flying"]
    assert not any(map(plan.get, ["date", "venue", "contact", "pairings"]))


def test_a_sheet_private_to_their_other_group_is_left_out_and_they_are_told(kites, client):
    add_sheet("Gusts (p.5RB): Replace with: Calm.", slug="secret", group="beach", private=True)
    user = add_user("both", group="hill")
    user.memberships.create(group=Group.objects.get(slug="beach"), role="member")
    client.force_login(user)
    packet = start(client, "game=demo&sheets=club,secret")
    assert packet.plan["sheets"] == ["club"]
    assert "left out" in words(client.get(f"/packets/{packet.code}/"), ".message")


def test_drafts_are_listed_for_editors_alone(editor, home):
    assert home in links(editor.get("/you/"))
    group = Group.objects.get(slug="hill").get_absolute_url()
    assert home in links(editor.get(group))
    assert "Autumn Fly" not in words(client_for("member", "hill", role="member").get(group))


def test_a_published_packets_home_offers_sharing_and_printing(editor):
    packet = publish().packet
    page = editor.get(f"/packets/{packet.code}/")
    assert f"http://testserver{packet.get_absolute_url()}" in words(page, "#share")
    assert f"{packet.get_absolute_url()}v1/packet.pdf" in links(page)


def test_only_a_packet_that_was_never_published_can_be_deleted(editor, home):
    published = publish().packet
    assert "kept for ever" in words(editor.post(f"/packets/{published.code}/delete/"))
    editor.post(f"{home}delete/")
    assert list(Packet.objects.all()) == [published]
