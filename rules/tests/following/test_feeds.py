from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup

from rules.access import OPERATOR
from rules.actions.packets.rulings import Decision, add_ruling, withdraw_ruling
from rules.actions.sheets.deleting import delete
from rules.actions.sheets.sheet_editing import set_privacy
from rules.actions.takedowns.deciding import take_down
from rules.models import Edition, Game
from rules.tests.builders import add_book
from rules.tests.following.club import BOOK, client_of, new_rules, publish, save
from rules.tests.revising import reword

GAME, SHEET = "/games/kites/feed.atom", "/games/kites/sheets/house/feed.atom"


def read(client, url, field="title"):
    response = client.get(url)
    assert response["Content-Type"].startswith("application/atom+xml")
    entries = ElementTree.fromstring(response.content).findall("{*}entry")
    return [entry.findtext("{*}" + field) for entry in entries]


def test_a_games_feed_has_one_story_for_each_write_and_a_sheets_for_each_entry(client, club):
    save(club.editor, "Stop on grass.", new_rules(2))
    publish(club.editor)
    assert read(client, GAME)[:3] == [
        "New packet: “Noon cup”",
        "Entries were added or changed in “House”",
        "New entry: “Soft landings”",
    ]
    assert read(client, GAME)[3].startswith("New edition")
    assert read(client, SHEET) == [
        "“Soft landings” was reworded",
        "New entry: “Gust 0”",
        "New entry: “Gust 1”",
        "New entry: “Soft landings”",
    ]
    assert "<p>Stop on grass.</p>" in read(client, SHEET, "summary")[0]


def test_a_member_gets_only_what_is_public_too(client, club):
    before = client.get(GAME).content
    save(club.editor, "Stop in secret.", slug="vault", private=True)
    save(club.editor, "Stop anywhere.", new_rules(2, "draft"))
    reword(club.entry, text="Stop in secret.", pending=True)
    add_book(BOOK, "kites", "XP", group="club", private=True)
    publish(club.editor, "unlisted")
    publish(club.editor, "members")
    assert client_of(club.editor).get(GAME).content == before
    delete(club.editor, club.entry)
    assert b"Soft" not in client.get(GAME).content + client.get(SHEET).content


def test_what_was_said_while_a_sheet_was_private_stays_out(client, club):
    set_privacy(club.editor, club.sheet, private=True)
    assert client_of(club.editor).get(SHEET).status_code == 404
    save(club.editor, "Stop in secret.")
    save(club.editor, "Stop on grass.")
    set_privacy(club.editor, club.sheet, private=False)
    assert read(client, SHEET) == ["“Soft landings” was reworded", "New entry: “Soft landings”"]
    assert b"secret" not in client.get(SHEET).content


def test_a_packets_feed_gives_a_ruling_while_it_stands(client, club):
    packet = publish(club.editor, "unlisted")
    url = f"/packets/{packet.code}/feed.atom"
    add_ruling(club.editor, packet, Decision("form", "Hats <script> & \x0b\uffff ]]> caps."))
    assert read(client, url) == ["New ruling for “Noon cup”", "New packet: “Noon cup”"]
    summary = BeautifulSoup(read(client, url, "summary")[0], "html.parser")
    assert "Hats <script> &" in summary.get_text()
    withdraw_ruling(club.editor, packet, 1)
    assert b"Hats" not in client.get(url).content


def test_what_is_taken_down_leaves_every_feed(client, club):
    packet = publish(club.editor)
    for thing in (packet, club.sheet, Edition.objects.get().book):
        take_down(OPERATOR, thing, "It is a copy.")
    assert read(client, GAME) == []
    for url in (SHEET, f"/packets/{packet.code}/feed.atom"):
        assert client.get(url).status_code >= 404


def test_ids_outlast_new_titles_addresses_and_news(client, club, settings):
    ids = read(client, GAME, "id")
    Game.objects.update(title="Kites <&> \x08\ufffe")
    settings.ERRATA_URL = "https://rules.example.org"
    save(club.editor, "Stop on grass.")
    assert read(client, GAME, "id")[1:] == ids
    assert len(set(ids)) == 2


@pytest.mark.parametrize("url", [GAME, SHEET])
def test_an_unchanged_feed_is_not_sent_again(client, club, url):
    first = client.get(url)
    assert client.get(url, headers={"If-Modified-Since": first["Last-Modified"]}).status_code == 304
    assert client.get(url, headers={"If-None-Match": first["ETag"]}).status_code == 304
    delete(club.editor, club.entry)
    emptied = client.get(url, headers={"If-None-Match": first["ETag"]})
    assert emptied.status_code == 200
    assert client.get(url, headers={"If-None-Match": emptied["ETag"]}).status_code == 304


def test_pages_name_their_feeds_which_take_few_queries(client, club, django_assert_max_num_queries):
    for number in range(6):
        save(club.editor, f"Stop on field {number}.")
    for thing in (club.game, club.sheet, publish(club.editor)):
        head = BeautifulSoup(client.get(thing.get_absolute_url()).content, "html.parser").head
        link = head.select_one('link[rel=alternate][type="application/atom+xml"]')
        with django_assert_max_num_queries(6):
            assert read(client, link["href"])
