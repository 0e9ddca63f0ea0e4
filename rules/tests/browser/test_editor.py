"""Changing one number on a phone: with the book on file, and with it only cited."""

from dataclasses import dataclass

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Error, expect

from rules.models import EntryRevision
from rules.tests.browser.conftest import PHONE
from rules.tests.browser.hands import Touch
from rules.tests.builders import add_book, add_sheet
from rules.tests.people import add_user
from rules.tests.reusing import reused

RULE = "/games/demo/rules/tacking/"
PASSWORD = "only-for-this-test"
WORDING = "A boat turns up to {} points."


@dataclass(frozen=True)
class Shelf:
    """The field that takes the new wording, and what shows its number in the preview."""

    field: str
    shown: str


@reused
def add_rule(with_book):
    add_sheet("Tacking (p.4RB): Note: Wind comes from the north.", slug="faq", official=True)
    if with_book:
        add_book(f"## Tacking (p. 4)\n\n{WORDING.format(2)}")


@pytest.fixture
def shelf(transactional_db, with_book):
    add_rule(with_book)
    if with_book:
        return Shelf("The rule's text", "#preview ins")
    return Shelf("New wording", "#preview .instruction + .text >> nth=-1")


@pytest.fixture
def author(shelf):
    return add_user("author", group="club", password=PASSWORD)


@pytest.fixture
def editor(hands, phone, sign_in, author):
    sign_in(phone, author).goto(RULE)
    hands.follow(phone, "Change this rule")
    return phone


def field(page, name):
    return page.get_by_role("textbox", name=name)


def save_button(page):
    return page.get_by_role("button", name="Save", exact=True)


def test_an_author_sees_a_change_as_they_type_and_a_second_editor_is_shown_both(
    hands, editor, shelf, new_page, sign_in
):
    hands.write(field(editor, shelf.field), WORDING.format(3))
    expect(editor.locator(shelf.shown)).to_contain_text("3")
    hands.write(field(editor, "Why"), "Two is too slow.")
    assert "address" not in editor.content().lower().replace("email address", "")
    assert not Axe().run(editor).response["violations"]
    hands.press(save_button(editor))
    expect(editor.locator("article")).to_contain_text(WORDING.format(3))
    assert editor.url.endswith(f"{RULE}?sheets=club-house-rules")

    second = sign_in(new_page(**PHONE), add_user("second", group="club"))
    for page, number in ((editor, 4), (second, 5)):
        page.goto("/games/demo/entries/club-house-rules-tacking/edit/")
        hands.write(field(page, shelf.field), WORDING.format(number))
    hands.press(save_button(editor))
    expect(editor.locator("article")).to_contain_text(WORDING.format(4))
    hands.press(save_button(second))
    expect(second.locator(".typed")).to_have_text([WORDING.format(4), WORDING.format(5)])
    hands.press(save_button(second))
    expect(second.locator("article")).to_contain_text(WORDING.format(5))
    assert EntryRevision.objects.filter(is_imported=False).count() == 3


def test_a_lost_connection_and_a_reload_lose_no_words(hands, editor, shelf):
    url = editor.url
    hands.write(field(editor, shelf.field), WORDING.format(3))
    hands.press(editor.get_by_text("More:"))
    hands.push(editor, "Add a question")
    hands.write(field(editor, "Question"), "Even in a gale?")
    editor.context.set_offline(True)
    hands.write(field(editor, "Answer"), "Even then.")
    expect(editor.locator("#trouble")).to_be_visible()
    with pytest.raises(Error), editor.expect_navigation():
        save_button(editor).click()
    editor.context.set_offline(False)
    again = editor.context.new_page()
    again.goto(url)
    expect(field(again, "Answer")).to_have_value("Even then.")
    expect(again.locator(shelf.shown)).to_contain_text("3")
    hands.press(save_button(again))
    expect(again.locator("article")).to_contain_text("Even in a gale?")


@pytest.mark.parametrize("hands", [Touch], indirect=True)
def test_words_typed_while_a_sign_in_expired_are_saved_after_the_next(editor, shelf):
    editor.context.clear_cookies(name="sessionid")
    field(editor, shelf.field).fill(WORDING.format(3))
    expect(editor.get_by_text("Your sign-in has expired")).to_be_visible()
    save_button(editor).click()
    editor.locator("[name=login]").fill("author")
    editor.locator("[name=password]").fill(PASSWORD)
    editor.keyboard.press("Enter")
    editor.get_by_role("button", name="Send it now").click()
    expect(editor.locator("article")).to_contain_text(WORDING.format(3))
    editor.wait_for_load_state()
    assert editor.evaluate("Object.keys(localStorage)") == []
