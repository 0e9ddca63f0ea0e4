import datetime
import re

import pytest
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from rules.actions.allowances import Allowance
from rules.actions.packets.drafts import save_plan
from rules.actions.packets.publishing import publish_packet
from rules.actions.pictures.uploads import upload_picture
from rules.publishing.plans import plan_of
from rules.tests.builders import add_sheet
from rules.tests.kites import member_of, publish
from rules.tests.people import add_actor
from rules.tests.pictures import picture_bytes
from rules.views.packets import guessing

EVENT = {
    "date": "2031-03-08",
    "venue": "Top field",
    "contact": "hill@example.org",
    "schedule": [{"time": "09:30", "what": "First <round>"}],
    "bring": ["Spare line"],
    "sections": [{"title": "Conduct", "text": "Mind **the** sheep."}],
    "pairings": "https://example.org/draw",
    "credit": "After the Beach Open",
    "on": ["night-flying"],
    "labels": {"night-flying": "Round 2 only"},
}


def test_search_and_differences_come_before_the_details(client, either_kites):
    html = client.get(publish(**EVENT).get_absolute_url()).text
    shown = [
        *("Saturday 8 March 2031", 'role="search"', "Soft collisions", "First &lt;round&gt;"),
        *("Spare line", "<strong>the</strong> sheep", "mailto:hill@example.org"),
        *("https://example.org/draw", "event.ics", "before you travel", "After the Beach Open"),
    ]
    places = [html.index(words, html.index("<main")) for words in shown]
    assert places == sorted(places)


def test_an_uploaded_logo_heads_the_page_and_its_link_preview(client, kites):
    editor = add_actor("editor", group="hill")
    logo = upload_picture(editor, picture_bytes(), "logo.png").get_absolute_url()
    packet = publish().packet
    save_plan(editor, packet, logo=logo)
    packet.refresh_from_db()
    publish_packet(editor, plan_of(packet), code=packet.code)
    page = client.get(packet.get_absolute_url())
    assertContains(page, f'class="event-logo" src="{logo}/small"')
    assertContains(page, f'og:image" content="http://testserver{logo}"')
    assert client.get(logo).status_code == 200
    assert client.get(f"{logo}/small")["Content-Type"] == "image/webp"


def test_a_difference_with_no_title_of_its_own_is_told_by_its_words(client, kites):
    add_sheet(
        "### Entry: Tea\n\nTea: New rule:\n\nPlay **stops** at four.", slug="tea", group="hill"
    )
    assertContains(client.get(publish(sheets=["tea"]).get_absolute_url()), "Play stops at four.")


def test_a_bare_packet_shows_no_empty_parts(client, kites):
    page = client.get(publish(sheets=[]).get_absolute_url())
    assertContains(page, "only the official errata")
    for part in ("Schedule", "What to bring", "Mods in play", "The organiser", "event.ics"):
        assertNotContains(page, part)


def test_a_label_follows_its_mod_onto_every_page_and_into_the_api(client, either_kites):
    version = publish(**EVENT)
    root = version.get_absolute_url()
    for page in ("", "changes/", "rules/launching/", "rules/launching/?view=changes"):
        assertContains(client.get(root + page), "Round 2 only")
    assertNotContains(client.get(f"{root}rules/gusts/"), "Round 2 only")
    reply = client.get(f"/api/v1/packets/{version.packet.code}/").json()
    assert [mod["label"] for mod in reply["mods"]] == ["Round 2 only"]
    labels = {c["entry"]: c.get("label") for rule in reply["rules"] for c in rule["changes"]}
    assert (labels["dim-launch"], labels["strong-gusts"]) == ("Round 2 only", None)
    details = {key: value for key, value in EVENT.items() if key not in ("on", "labels")}
    assert {key: reply["event"][key] for key in details} == details


def test_a_link_has_a_preview_unless_it_is_for_members(client, kites):
    shared = publish(title='The "Big" Fly', **EVENT).packet.get_absolute_url()
    page = client.get(f"{shared}rules/gusts/")
    assertContains(page, 'og:title" content="Gusts · The &quot;Big&quot; Fly"')
    assertContains(page, 'content="Saturday 8 March 2031 · Top field · ')
    closed = publish(visibility="members").packet.get_absolute_url()
    client.force_login(member_of("hill"))
    page = client.get(closed)
    assertContains(page, "so sign in first")
    assertNotContains(page, "og:")


def test_only_members_see_their_unlisted_and_closed_events_listed(client, kites):
    yesterday = str(timezone.localdate() - datetime.timedelta(1))
    publish(title="Event public", visibility="public", date=yesterday)
    for visibility in ("unlisted", "members"):
        publish(title=f"Event {visibility}", visibility=visibility, date="2999-01-01")

    def listed():
        pages = [client.get(url).text for url in ("/games/demo/", "/groups/hill/")]
        game, group = (re.findall(r"Event \w+|\w+ events(?=</h2>)", html) for html in pages)
        assert game == group
        return game

    assert listed() == ["Past events", "Event public"]
    client.force_login(member_of("beach"))
    assert listed() == ["Past events", "Event public"]
    client.force_login(member_of("hill"))
    assert listed()[:3] == ["Upcoming events", "Event members", "Event unlisted"]


def test_the_box_takes_a_code_however_it_is_typed_or_pasted(client, kites):
    packet = publish().packet
    code = packet.code
    for typed in (
        code.lower(),
        f" {code[:3]} {code[3:6]}\N{EN DASH}{code[6:]}\N{ZERO WIDTH SPACE}.",
        "".join(chr(ord(letter) + 0xFEE0) for letter in code),
        f"Open this: https://example.org/p/{code.lower()}/v1/rules/gusts/?x=1 and travel",
    ):
        assert client.get("/p/", {"code": typed}).url == packet.get_absolute_url()


@pytest.mark.parametrize(
    ("typed", "advice"),
    [("cdf ghj", "has 9 letters"), ("cdf ghj k0m", "“0”"), ("cdf ghj kmn", "ask the organiser")],
)
def test_a_wrong_code_is_kept_and_explained(client, db, typed, advice):
    page = client.get("/p/", {"code": typed})
    assertContains(page, advice, status_code=404)
    assertContains(page, f'value="{typed}"', status_code=404)


def test_a_members_only_code_is_a_wrong_code_to_everyone_else(client, kites):
    code, unknown = publish(visibility="members").packet.code, "C" * 9
    hidden, wrong = (client.get("/p/", {"code": each}) for each in (code, unknown))
    assert (hidden.status_code, hidden.text.replace(code, unknown)) == (404, wrong.text)
    client.force_login(member_of("hill"))
    assert client.get("/p/", {"code": code}).status_code == 302


def test_guessing_is_stopped_but_the_halls_own_code_still_opens(client, kites, monkeypatch):
    monkeypatch.setattr(guessing, "WRONG_CODES", Allowance("wrong", 2, datetime.timedelta(hours=1)))
    ours, other = publish().packet.code, publish().packet.code

    def statuses(*codes, **extra):
        return [client.get("/p/", {"code": code}, **extra).status_code for code in codes]

    assert statuses(ours, ours, ours) == [302] * 3
    assert statuses("C" * 9, "D" * 9, "F" * 9) == [404, 404, 429]
    assert statuses(other, ours) == [429, 302]
    assert statuses(other, REMOTE_ADDR="127.0.0.2") == [302]


def test_the_calendar_file_is_escaped_folded_and_updated_by_a_new_version(client, kites):
    title = "Kites; lines, \\ and " + "凧" * 60
    first = publish(title=title, **EVENT)
    publish(first.packet.code, **EVENT | {"date": "2031-03-09"})

    def fields(path):
        data = client.get(f"{first.packet.get_absolute_url()}{path}").content
        assert all(len(line) <= 75 and "\n" not in line.decode() for line in data.split(b"\r\n"))
        return dict(line.split(":", 1) for line in data.decode().replace("\r\n ", "").splitlines())

    old, new = fields("v1/event.ics"), fields("event.ics")
    assert old["SUMMARY"] == r"Kites\; lines\, \\ and " + "凧" * 60
    assert r"\n09:30 First <round>\n" in old["DESCRIPTION"]
    assert old["UID"] == new["UID"]
    assert (old["SEQUENCE"], old["DTSTART;VALUE=DATE"]) == ("0", "20310308")
    assert (new["SEQUENCE"], new["DTSTART;VALUE=DATE"]) == ("1", "20310309")
    assert client.get(f"{publish().get_absolute_url()}event.ics").status_code == 404
