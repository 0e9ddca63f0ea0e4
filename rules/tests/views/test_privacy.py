"""A hidden thing behaves exactly like an unknown one, even once a member has warmed the caches."""

import re
from base64 import b64encode

import pytest
from django.test import Client

from rules.models import Picture
from rules.tests.actions.samples import png
from rules.tests.builders import add_book, add_sheet
from rules.tests.kites import BOOK, CLUB, add_kites, member_of
from rules.tests.views.pages import GAME, HTMX, game_pages, words

pytestmark = pytest.mark.django_db

# A form's CSRF token is masked afresh for each reply.
TOKEN = re.compile(r'value="\w{64}"')
SECRET = f"""
## Section: Plots

### Entry: Ambush
STATUS
Collisions (p.9RB): Add a paragraph at the end:

Release the zeppelin.

Decoys: New rule:

Fly a paper zeppelin.

Spies (p.2XX): Delete the last sentence.

Why: ![A plan][plan]

[plan]: data:image/png;base64,{b64encode(png()).decode()}
"""
NAMING_IT = "sheets=club,secret&on=ambush,plots&edition=XX:1"
URLS = [
    *game_pages("sheets=club"),
    *game_pages(NAMING_IT),
    *(
        f"{GAME}{path}/"
        for path in ("sheets/secret", "entries/ambush", "rules/decoys", "rules/spies")
    ),
    *(f"{GAME}?turn=on:{slug}" for slug in ("secret", "ambush", "plots")),
    *(f"{GAME}search/?q={word}&{NAMING_IT}" for word in ("zeppelin", "zepelin")),
    f"{GAME}rules/collisions/?sheets=club&edition=RB:hill.own",
    f"{GAME}rules/zeppelins/",
    f"{GAME}rules/zeppelins--hill/",
    f"/api/v1{GAME}rules/?{NAMING_IT}",
    f"/api/v1{GAME}rules/collisions/?{NAMING_IT}",
]


def private_sheet():
    add_sheet(SECRET.replace("STATUS", ""), slug="secret", group="hill", private=True)


def draft_entry():
    add_sheet(CLUB + SECRET.replace("STATUS", "\nStatus: draft\n"))


def private_edition():
    book = f"{BOOK.replace('kites fall', 'hit the zeppelin')}\n# Zeppelins\n\nThey drift."
    add_book(book, group="hill", private=True, edition="own")


def signed_in(group):
    client = Client()
    client.force_login(member_of(group))
    return client


def seen_by(client):
    client.cookies.pop("ruleset", None)
    replies = {url: client.get(url, headers=HTMX) for url in URLS}
    return {url: (reply.status_code, TOKEN.sub("", reply.text)) for url, reply in replies.items()}


@pytest.mark.parametrize("hide", [private_sheet, draft_entry, private_edition])
def test_outsiders_cannot_tell_that_something_is_hidden(client, either_kites, hide):
    befores = [(each, seen_by(each)) for each in (client, signed_in("beach"))]
    hide()
    member = seen_by(signed_in("hill"))
    assert any("the zeppelin" in text for _status, text in member.values())
    for outsider, before in befores:
        after = seen_by(outsider)
        assert [url for url in URLS if after[url] != before[url]] == []


@pytest.mark.parametrize("hide", [private_sheet, draft_entry])
def test_a_hidden_picture_is_served_to_members_alone(client, kites, hide):
    hide()
    url = f"/pictures/{Picture.objects.get().digest}"
    reply = signed_in("hill").get(url)
    assert reply.status_code == 200
    assert "no-store" in reply["Cache-Control"]
    assert client.get(url).status_code == signed_in("beach").get(url).status_code == 404


def test_a_members_pages_are_never_stored(kites):
    private_sheet()
    member = signed_in("hill")
    for url in game_pages(NAMING_IT):
        assert set(member.get(url)["Cache-Control"].split(", ")) == {"private", "no-store"}


def test_leaving_a_group_hides_its_book_at_once(client):
    add_kites(with_book=False)
    private_edition()
    client.force_login(user := member_of("hill"))
    url = f"{GAME}rules/launching/"
    assert "Let out the line" in words(client.get(url, follow=True))
    user.memberships.all().delete()
    shown = words(client.get(url, follow=True))
    assert "Let out the line" not in shown
    assert "five paces" in shown
