import pytest
from playwright.sync_api import expect

from rules.tests.browser.conftest import PHONE
from rules.tests.builders import add_sheet
from rules.tests.people import add_user
from rules.tests.views.managing.samples import MANAGE, SHEET


@pytest.mark.parametrize("scripts", [True, False])
def test_a_sheet_is_arranged_by_keyboard_and_a_deletion_undone(new_page, sign_in, scripts):
    add_sheet(SHEET, "rafts", group="paddlers")
    page = new_page(**PHONE, java_script_enabled=scripts)
    sign_in(page, add_user("editor", group="paddlers")).goto(MANAGE)
    titles, down = page.locator(".line-title"), page.get_by_label("Move Faster down")

    down.focus()
    for place in (2, 3):
        page.keyboard.press("Enter")
        expect(titles.nth(place)).to_have_text("Faster")
        expect(down).to_be_focused()

    page.locator("#tools-faster summary").click()
    page.locator("#tools-faster").get_by_role("button", name="Delete").click()
    expect(down).to_have_count(0)
    page.get_by_role("button", name="Undo").click()
    expect(titles.nth(3)).to_have_text("Faster")
