"""Finding one game among many, and one sheet among a popular game's."""

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from rules.models import Game, Group, Sheet
from rules.tests.people import add_user

pytestmark = pytest.mark.django_db


@pytest.fixture
def games():
    titles = [*(f"Game {n:02}" for n in range(25)), "Ō-Edo Épée", "Звёздный флот"]
    Game.objects.bulk_create(Game(slug=f"g{n}", title=title) for n, title in enumerate(titles))


@pytest.fixture
def sheets():
    game = Game.objects.create(slug="kites", title="Kites")
    for n in range(25):
        group = Group.objects.create(slug=f"club-{n}", name=f"Club {n:02}")
        Sheet.objects.create(
            game=game, group=group, slug=f"s{n}", title=f"Sheet {n:02}", is_private=n == 24
        )


def titles(client, path, **query):
    return [each.title for each in client.get(path, query).context["page"]]


def switches(client, **query):
    panel = client.get("/games/kites/switches/", query).context["panel"]
    return [each.sheet.slug for each in panel]


def test_the_home_page_lists_games_a_page_at_a_time(client, games):
    assert titles(client, "/") == [f"Game {n:02}" for n in range(20)]
    assert len(titles(client, "/", page=2)) == 7
    assertContains(client.get("/"), 'href="?page=2"')
    assertContains(client.get("/"), "Find a game")


def test_a_site_of_few_games_has_no_box_to_find_one(client, sheets):
    assertNotContains(client.get("/"), "Find a game")


@pytest.mark.parametrize(
    ("words", "found"),
    [("24 game", ["Game 24"]), ("epee edo", ["Ō-Edo Épée"]), ("ФЛОТ", ["Звёздный флот"])],
)
def test_a_game_is_found_by_its_words_whatever_their_case_and_accents(client, games, words, found):
    assert titles(client, "/", q=words) == found


def test_a_search_that_finds_no_game_says_what_to_do(client, games):
    assertContains(client.get("/", {"q": "chess\0", "page": "x"}), "Try fewer, or add it.")


def test_the_switches_hold_the_chosen_sheets_and_a_few_others(client, sheets):
    assert switches(client, sheets="s20") == ["s20", *(f"s{n}" for n in range(8))]
    page = client.get("/games/kites/?sheets=s20")
    assertContains(page, 'href="/games/kites/sheets/?sheets=s20">Find among all 24 sheets')


def test_a_member_always_meets_their_groups_sheet(client, sheets):
    client.force_login(add_user("ann", group="club-24", role="member"))
    assert "s24" in switches(client)
    assert titles(client, "/games/kites/sheets/")[0] == "Sheet 24"


def test_a_sheet_is_found_by_its_group_and_opens_in_the_same_ruleset(client, sheets):
    page = client.get("/games/kites/sheets/?sheets=s1&q=club+23")
    assert [sheet.title for sheet in page.context["page"]] == ["Sheet 23"]
    assertContains(page, 'href="/games/kites/sheets/s23/?sheets=s1"')
    assertContains(page, '<input type="hidden" name="sheets" value="s1">', count=2)


def test_a_private_sheet_is_not_found_by_outsiders(client, sheets):
    assert titles(client, "/games/kites/sheets/", q="24") == []
