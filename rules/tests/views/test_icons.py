from io import BytesIO

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from PIL import Image
from pytest_django.asserts import assertContains, assertNotContains

from rules.access import OPERATOR
from rules.actions.packets.publishing import publish_packet
from rules.actions.pictures.icons import alter_icon, remove_icon
from rules.importing.pictures import encode_icon
from rules.models import Game, Icon, Picture
from rules.publishing.plans import read_plan
from rules.tests.builders import add_book, add_sheet
from rules.tests.people import add_user
from rules.tests.pictures import give_icon, picture_bytes, picture_file, pixel_bomb
from rules.tests.reusing import reused

pytestmark = pytest.mark.django_db

BOOK = "# Climbing\n\nClimb one level on a {gust} face.\n\n# Diving\n\nDrop a level on a blank.\n"
SHEET = """
    Diving: Replace "blank" with "{gust}".

    Looping (p.4XB): Replace "twice" with "on {gust}".
"""
ICONS = "/games/demo/icons/"
RULE = "/games/demo/rules/climbing/"
SPOKEN = 'alt="a gust of wind"'


@pytest.fixture
@reused
def game():
    add_book(BOOK)
    add_sheet(SHEET, group="club")
    return Game.objects.get()


@pytest.fixture
def editor(client, game):
    client.force_login(add_user("editor", group="club"))
    return client


def add(client, name="gust", data=None, **more):
    return client.post(ICONS, {"name": name, "picture": picture_file(data), **more})


def test_an_added_icon_shows_at_once_to_everyone(editor):
    assertContains(editor.get(RULE), "on a {gust} face")

    add(editor, "{Gust}", label="a gust of wind")
    editor.logout()

    assertContains(editor.get(RULE), SPOKEN)
    assert editor.get(Icon.objects.get().info.url).status_code == 200


@pytest.mark.parametrize(
    "path", ["rules/diving/?", "rules/diving/?view=changes&", "rules/looping/?", "changes/?"]
)
def test_changes_diffs_and_cited_wording_show_icons(client, game, path):
    give_icon(game)

    assertContains(client.get(f"/games/demo/{path}sheets=club"), SPOKEN)


def test_search_finds_an_icon_by_its_name(client, game):
    give_icon(game)

    assertContains(client.get("/games/demo/search/?q=gust"), RULE)


def test_a_warm_page_makes_no_query_for_icons(client, game):
    give_icon(game)
    client.get(RULE)

    with CaptureQueriesContext(connection) as queries:
        assertContains(client.get(RULE), SPOKEN)

    assert not [query for query in queries if "rules_icon" in query["sql"]]


def test_rules_follow_a_renamed_icon_until_another_takes_its_name(client, game):
    alter_icon(OPERATOR, give_icon(game), "strong wind", "")
    assertContains(client.get(RULE), 'alt="strong wind"')

    give_icon(game, colour="red")
    assertContains(client.get(RULE), SPOKEN)


def test_a_removed_icon_leaves_its_name_and_no_picture(editor):
    add(editor)

    editor.post(f"{ICONS}{Icon.objects.get().pk}/remove/")

    assertContains(editor.get(RULE), "on a {gust} face")
    assert not Picture.objects.exists()


def test_a_packet_keeps_the_icons_that_it_was_published_with(client, game):
    icon, unused = give_icon(game), give_icon(game, "lull", colour="green")
    url = icon.info.url
    plan = read_plan('{"game": "demo", "group": "club", "title": "Open"}')
    version = publish_packet(OPERATOR, plan)

    remove_icon(OPERATOR, icon)
    remove_icon(OPERATOR, unused)
    give_icon(game, label="something else", colour="red")

    assertContains(client.get(f"{version.get_absolute_url()}rules/climbing/"), f'{url}" {SPOKEN}')
    assert client.get(url).status_code == 200
    assert Picture.objects.count() == 2


@pytest.mark.parametrize(
    ("name", "data", "reason"),
    [
        ("gust", picture_bytes(), "already has an icon"),
        ("a*b", picture_bytes(), "letters, digits and hyphens"),
        ("lull", pixel_bomb(8_000), "too large"),
    ],
    ids=["taken", "bad name", "bomb"],
)
def test_a_refused_icon_keeps_what_was_typed(editor, game, name, data, reason):
    give_icon(game)

    response = add(editor, name, data, label="still air")

    assertContains(response, reason)
    assertContains(response, 'value="still air"')
    assert Icon.objects.count() == 1


def test_another_group_that_writes_for_the_game_may_add_icons_but_not_alter_ours(editor):
    add(editor)
    add_sheet("Soaring: New rule:\n\nStay up.", slug="rivals", group="rivals")
    editor.force_login(add_user("rival", group="rivals"))

    assert add(editor, "lull").status_code == 302
    assert editor.post(f"{ICONS}{Icon.objects.get(name='gust').pk}/remove/").status_code == 403


def test_the_games_page_links_to_its_icons_only_for_those_who_may_add_one(editor):
    assertContains(editor.get("/games/demo/"), ICONS)

    editor.force_login(add_user("stranger", group="elsewhere"))
    assertNotContains(editor.get("/games/demo/"), ICONS)


def test_a_white_symbol_is_trimmed_and_given_a_dark_ground():
    drawing, output = Image.new("RGBA", (100, 100)), BytesIO()
    for corner in (30, 50):
        drawing.paste("white", (corner, corner, corner + 20, corner + 20))
    drawing.save(output, "PNG")

    icon = Image.open(BytesIO(encode_icon(output.getvalue(), "white.png").data))

    assert icon.size == (40, 40)
    assert icon.getpixel((35, 5)) == (0x21, 0x1F, 0x1B, 255)
