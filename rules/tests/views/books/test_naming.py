import pytest

from rules.models import Book, Game, Group
from rules.tests.builders import add_sheet
from rules.tests.views.books.conftest import client_of
from rules.tests.views.pages import GAME, links, soup, words

BOOKS = f"{GAME}books/"
SHOP = "https://example.org/shop"
CITING = "### Entry: Calm\n\nStorms (p.5RB): Replace the second paragraph with: All is still."


def test_someone_with_no_group_names_one_as_they_add_a_game(db):
    client = client_of("newcomer")
    reply = client.post("/new/game/", {"title": "Tin Fleet", "group_name": "Pier"}, follow=True)
    assert "No books yet" in words(reply)
    assert Game.objects.get(slug="tin-fleet").curator.memberships.get().role == "owner"


@pytest.mark.parametrize("title", ["tin flete", "Fleet, Tin", "Tin Fleet: Second Wave"])
def test_a_similar_game_is_offered_before_anything_is_made(db, title):
    Game.objects.create(slug="tin-fleet", title="Tin Fleet")
    Game.objects.create(slug="marbles", title="Marbles")
    client, typed = client_of("newcomer"), {"title": title, "group_name": "Pier"}
    reply = client.post("/new/game/", typed)
    assert words(reply, ".cards") == "Tin Fleet"
    assert not Group.objects.exists()
    offered = soup(reply).select_one("[name=offered_for]")["value"]
    client.post("/new/game/", typed | {"offered_for": offered})
    assert Game.objects.filter(title=title, curator__name="Pier").exists()


def test_two_games_of_one_title_have_their_own_links(editor):
    reply = editor.post("/new/game/", {"title": "Demo", "offered_for": "Demo"})
    assert reply.url == "/games/demo-2/books/"


def test_the_curator_retitles_a_game_and_its_link_lasts(curator, client):
    curator.post(f"{GAME}edit/", {"title": "Kite Wars", "about": "Up in the *air*."})
    assert "Kite Wars Up in the air." in words(client.get(GAME))


def test_readers_of_a_cited_rule_are_shown_the_publishers_link(editor, client):
    add_sheet(CITING, group="club")
    editor.post(f"{BOOKS}new/", {"title": "Core rules", "code": "rb", "publisher_url": SHOP})
    reply = client.get(f"{GAME}rules/storms/?sheets=club")
    assert SHOP in links(reply)
    assert "open Core rules p. 5" in words(reply)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"title": "core RULES"}, "already means"),
        ({"title": "Other", "code": "rb"}, "already means"),
        ({"title": "Other", "aliases": "RB"}, "already means"),
        ({"title": "Other", "code": "a/b"}, "can't be a book's code"),
        ({"title": "Other", "publisher_url": "ftp://example.org"}, "valid URL"),
    ],
)
def test_a_bad_name_is_refused_and_makes_no_group(editor, typed, cause):
    editor.post(f"{BOOKS}new/", {"title": "Core rules"})
    reply = client_of("newcomer").post(f"{BOOKS}new/", typed | {"group_name": "Pier"})
    assert cause in words(reply, ".errors")
    assert (Book.objects.count(), Group.objects.filter(name="Pier").count()) == (1, 0)


def test_a_renamed_book_still_answers_to_its_former_names(editor):
    editor.post(f"{BOOKS}new/", {"title": "Core rules"})
    assert words(editor.get(BOOKS), ".book h2") == "Core rules RB"
    editor.post(f"{BOOKS}RB/edit/", {"title": "Basics", "code": "BA"})
    add_sheet(CITING, group="club")
    assert [(book.code, book.aliases) for book in Book.objects.all()] == [
        ("BA", ["RB", "Core rules"])
    ]
