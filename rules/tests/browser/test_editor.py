"""Changing one number on a phone: with the book on file, and with it only cited."""

from dataclasses import dataclass

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Error, expect

from rules.models import EntryRevision
from rules.tests.browser.conftest import PHONE
from rules.tests.builders import add_book, add_sheet
from rules.tests.people import add_user

RULE = "/games/demo/rules/tacking/"
PASSWORD = "only-for-this-test"
WORDING = "A boat turns up to {} points."


@dataclass(frozen=True)
class Shelf:
    """The field that takes the new wording, and what shows its number in the preview."""

    field: str
    shown: str


@pytest.fixture(params=["on file", "cited only"])
def shelf(request, transactional_db):
    add_sheet("Tacking (p.4RB): Note: Wind comes from the north.", slug="faq", official=True)
    if request.param == "cited only":
        return Shelf("New wording", "#preview .instruction + .text >> nth=-1")
    add_book(f"## Tacking (p. 4)\n\n{WORDING.format(2)}")
    return Shelf("The rule's text", "#preview ins")


@pytest.fixture
def author(shelf):
    return add_user("author", group="club", password=PASSWORD)


@pytest.fixture
def editor(phone, sign_in, author):
    sign_in(phone, author).goto(RULE)
    phone.get_by_role("link", name="Change this rule").click()
    return phone


def field(page, name):
    return page.get_by_role("textbox", name=name)


def save(page):
    page.get_by_role("button", name="Save", exact=True).click()


def test_an_author_changes_one_number_and_sees_it_as_they_type(editor, shelf):
    field(editor, shelf.field).fill(WORDING.format(3))
    expect(editor.locator(shelf.shown)).to_contain_text("3")
    field(editor, "Why").fill("Two is too slow.")
    assert "address" not in editor.content().lower().replace("email address", "")
    assert editor.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]
    assert not Axe().run(editor).response["violations"]
    save(editor)
    expect(editor.locator("article")).to_contain_text(WORDING.format(3))
    assert editor.url.endswith(f"{RULE}?sheets=club-house-rules")


def test_a_lost_connection_and_a_reload_lose_no_words(editor, shelf):
    url = editor.url
    field(editor, shelf.field).fill(WORDING.format(3))
    editor.get_by_text("More:").click()
    editor.get_by_role("button", name="Add a question").click()
    field(editor, "Question").fill("Even in a gale?")
    editor.context.set_offline(True)
    field(editor, "Answer").fill("Even then.")
    expect(editor.locator("#trouble")).to_be_visible()
    with pytest.raises(Error), editor.expect_navigation():
        save(editor)
    editor.context.set_offline(False)
    again = editor.context.new_page()
    again.goto(url)
    expect(field(again, "Answer")).to_have_value("Even then.")
    expect(again.locator(shelf.shown)).to_contain_text("3")
    save(again)
    expect(again.locator("article")).to_contain_text("Even in a gale?")


def test_a_second_editor_is_shown_both_texts(editor, shelf, new_page, sign_in):
    field(editor, shelf.field).fill(WORDING.format(3))
    save(editor)
    second = sign_in(new_page(**PHONE), add_user("second", group="club"))
    for page, number in ((editor, 4), (second, 5)):
        page.goto("/games/demo/entries/club-house-rules-tacking/edit/")
        field(page, shelf.field).fill(WORDING.format(number))
    save(editor)
    expect(editor.locator("article")).to_contain_text(WORDING.format(4))
    save(second)
    expect(second.locator(".typed")).to_have_text([WORDING.format(4), WORDING.format(5)])
    save(second)
    expect(second.locator("article")).to_contain_text(WORDING.format(5))
    assert EntryRevision.objects.filter(is_imported=False).count() == 3


def test_words_typed_while_a_sign_in_expired_are_saved_after_the_next(editor, shelf):
    editor.context.clear_cookies(name="sessionid")
    field(editor, shelf.field).fill(WORDING.format(3))
    expect(editor.get_by_text("Your sign-in has expired")).to_be_visible()
    save(editor)
    editor.locator("[name=login]").fill("author")
    editor.locator("[name=password]").fill(PASSWORD)
    editor.keyboard.press("Enter")
    editor.get_by_role("button", name="Send it now").click()
    expect(editor.locator("article")).to_contain_text(WORDING.format(3))
    editor.wait_for_load_state()
    assert editor.evaluate("Object.keys(localStorage)") == []
