import re
from urllib.parse import urlencode

import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

from rules.actions.games import get_or_create_game
from rules.models import Picture
from rules.tests.people import add_user
from rules.tests.pictures import give_icon, picture_bytes
from rules.text.structure.blocks import normalise

pytestmark = pytest.mark.urls("rules.tests.browser.scratch_urls")

TABLE = "| Roll | Wind |\n| --- | --- |\n| 1 | Calm |\n| 2 | Gale |"


@pytest.fixture
def write(phone, sign_in):
    """Opens the page on a text, and returns its field."""
    sign_in(phone, add_user("author", group="club"))

    def open_with(text):
        phone.goto(f"/games/demo/scratch/?{urlencode({'text': text})}")
        return phone.get_by_role("textbox", name="Wording")

    return open_with


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def row(page, number):
    return page.get_by_role("group", name=f"Row {number}")


@pytest.fixture
def send_picture(phone, tmp_path):
    def send(name, data):
        (tmp_path / name).write_bytes(data)
        phone.get_by_label("Picture", exact=True).set_input_files(tmp_path / name)
        press(phone, "Add the picture")

    return send


def test_a_table_is_edited_row_by_row_and_survives_a_reload(phone, write):
    field = write(f"Before.\n\n{TABLE}\n\nAfter.")

    phone.get_by_role("button", name="Edit table").click()
    row(phone, 2).get_by_label("Wind").fill("Gale | storm")
    press(phone, "Add a column")
    phone.keyboard.type("Drift")
    row(phone, 2).get_by_label("Drift").fill("3")
    press(phone, "Remove row 1")
    press(phone, "Add a row")
    phone.keyboard.type("gone")
    row(phone, 2).get_by_label("Wind").fill("Lull")
    press(phone, "Remove column 1")
    assert Axe().run(phone).violations_count == 0
    phone.reload()

    table = "| Wind | Drift |\n| --- | --- |\n| Gale \\| storm | 3 |\n| Lull |  |"
    expect(field).to_have_value(f"Before.\n\n{table}\n\nAfter.")
    assert normalise(table) == table
    expect(phone.get_by_role("button", name="Edit table")).to_contain_text("Wind · Drift")


def test_tables_in_boxes_are_offered_but_not_those_in_code(phone, write):
    text = f"```\n{TABLE}\n```\n\n> a | b\n> -|-\n> 1 | 2"
    field = write(text)

    phone.get_by_role("button", name="Edit table").click()
    row(phone, 1).get_by_label("b", exact=True).fill("9")
    expect(field).to_have_value(f"```\n{TABLE}\n```\n\n> | a | b |\n> | --- | --- |\n> | 1 | 9 |")

    press(phone, "Cancel")
    expect(field).to_have_value(text)


def test_a_wide_table_scrolls_nothing_sideways(phone, write):
    write(f"|{' Unbrokenheadingofgreatlength |' * 12}\n|{' --- |' * 12}\n|{' 1 |' * 12}")

    phone.get_by_role("button", name="Edit table").click()

    for part in ("html", "dialog"):
        assert phone.locator(part).evaluate("each => each.scrollWidth <= each.clientWidth")


def test_a_field_added_later_gets_its_toolbar_when_used(phone, write):
    write("One.").evaluate("field => field.form.append(field.cloneNode())")
    expect(phone.get_by_role("button", name="Add a table")).to_have_count(0)
    added = phone.locator("textarea").last

    added.fill("First.\n\nSecond.")
    added.evaluate("field => field.setSelectionRange(2, 2)")
    press(phone, "Add a table")
    phone.keyboard.type("Roll")

    table = "| Roll |  |\n| --- | --- |\n|  |  |\n|  |  |"
    expect(added).to_have_value(f"First.\n\n{table}\n\nSecond.")


def test_a_failed_upload_says_why_and_can_be_sent_again(phone, write, send_picture):
    field = write("Run.")
    field.click()
    press(phone, "Add a picture")
    phone.get_by_label("What does it show?").fill("A kite")
    alert = phone.get_by_role("dialog").get_by_role("alert")

    send_picture("kite.svg", b"<svg/>")
    expect(alert).to_contain_text("SVG drawing")
    phone.context.set_offline(True)
    send_picture("kite.png", picture_bytes())
    expect(alert).to_contain_text("Check your signal")
    phone.context.set_offline(False)
    session = phone.context.cookies()
    phone.context.clear_cookies(name="sessionid")
    press(phone, "Add the picture")
    expect(alert).to_contain_text("sign-in has expired")
    phone.context.add_cookies(session)
    press(phone, "Add the picture")

    expect(field).to_have_value(re.compile(r"^Run\.\n\n!\[A kite\]\(/pictures/\w{64}\)\n\n$"))


def test_a_photograph_too_large_for_the_server_is_scaled_down_upright(phone, write, send_picture):
    exif = Image.Exif()
    exif[0x0112] = 6
    photograph = picture_bytes(size=(4000, 2000), kind="JPEG", exif=exif)
    field = write("Run.")
    field.click()
    press(phone, "Add a picture")
    phone.get_by_label("What does it show?").fill("The field")

    send_picture("field.jpg", photograph.ljust(21 * 2**20))

    expect(field).to_have_value(re.compile("The field"))
    assert Picture.objects.values_list("width", "height").get() == (1000, 2000)


def test_an_icon_is_chosen_from_the_games(phone, write):
    give_icon(get_or_create_game("demo"))
    field = write("x")
    field.fill("Roll ")

    press(phone, "Icon")
    press(phone, "gust")

    expect(field).to_have_value("Roll {gust}")
    expect(field).to_be_focused()
