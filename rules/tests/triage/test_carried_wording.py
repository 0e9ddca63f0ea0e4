"""A carried change cites and quotes the edition that is being read."""

import json
from io import StringIO

from django.core.management import call_command
from django.test import Client

from rules.actions.takedowns.deciding import take_down
from rules.tests.builders import add_book
from rules.tests.people import add_actor
from rules.tests.printing.pdfs import Pdf
from rules.tests.triage.regatta import GAME, SECOND, publish_event, second_edition
from rules.tests.triage.test_report import press

# Its word takes the place of one that the club changes, and of a heading that the club cites.
REWORDED = SECOND.replace("three", "umpteen").replace("## Landing", "## Umpteen landings")
LIVE = [
    f"{GAME}sheets/club/",
    f"{GAME}sheets/club/triage/",
    f"{GAME}entries/faster-kites/",
    f"{GAME}entries/faster-kites/timeline/",
    f"{GAME}changes/?sheets=club",
    f"/api/v1{GAME}rules/flying/?sheets=club",
    f"/api/v1{GAME}rules/landing/?sheets=club",
]


def quoting(client, urls):
    replies = {url: client.get(url, follow=True) for url in urls}
    assert {reply.status_code for reply in replies.values()} == {200}
    return [url for url, reply in replies.items() if "umpteen" in reply.text.lower()]


def packet_pages(packet):
    root = f"/p/{packet.code}/v1/"
    return [f"{root}changes/", f"{root}packet.html", f"/api/v1/packets/{packet.code}/"]


def test_pages_are_cited_as_the_edition_has_them(author, client):
    second_edition()
    url = f"/api/v1{GAME}rules/landing/?sheets=club"

    cited = [client.get(url + more).json()["changes"][0]["pages"] for more in ("", "&edition=RB:1")]
    pdf = Pdf(client.get(f"/p/{publish_event().code}/v1/packet.pdf"))

    assert cited == [[4], [3]]
    assert "p. 4" in pdf
    assert "p. 3" not in pdf
    assert "Now official: this wording includes “Worse tangles” from Hill rules." in pdf


def test_a_private_editions_words_stay_with_its_group(author, client):
    add_book(REWORDED, group="hill", edition="2", private=True)
    press(client, "faster-kites", "keep")
    exported = StringIO()
    call_command("export_sheet", game="demo", slug="club", stdout=exported)

    assert quoting(client, LIVE[-2:]) == LIVE[-2:]
    assert quoting(Client(), [*LIVE, *packet_pages(publish_event())]) == []
    assert "umpteen" not in exported.getvalue().lower()


def test_they_go_with_an_edition_that_is_taken_down(author, client):
    edition = add_book(REWORDED, group="press", edition="2").edition
    press(client, "faster-kites", "keep")
    pages = packet_pages(publish_event())
    assert quoting(client, pages) == pages

    take_down(add_actor("admin", is_superuser=True), edition, "A claim was upheld.")

    assert quoting(client, [*LIVE, *pages]) == []
    assert "Change “three” to “five”" in client.get(pages[0]).text


def test_the_command_says_what_moved_since_the_edition_that_it_is_given(author):
    second_edition()
    add_book(SECOND.replace("sunset", "dusk"), group="press", edition="3")

    def landings(old, new):
        out = StringIO()
        call_command("compare_editions", old, new, game="demo", code="RB", json=True, stdout=out)
        found = {each["entry"]: each["verdict"] for each in json.loads(out.getvalue())["entries"]}
        assert found["faster-kites"] == "applies"
        return found["soft-landings"]

    pairs = ["12", "23", "13", "31", "22"]
    assert [landings(*pair) for pair in pairs] == ["moved", "applies", "moved", "moved", "applies"]
