from playwright.sync_api import expect

from rules.tests.browser.conftest import PHONE
from rules.tests.kites import add_kites, publish
from rules.tests.views.test_event_page import EVENT


def test_a_player_types_the_code_ticks_their_kit_and_passes_the_event_on(new_page):
    add_kites()
    code = publish(**EVENT).packet.code
    page = new_page(**PHONE, permissions=["clipboard-read"], service_workers="block")
    page.goto("/")
    page.get_by_label("Type its code").fill(f"{code[:4]} {code[4:]}".lower())
    page.get_by_role("button", name="Open").click()
    expect(page.get_by_role("searchbox")).to_be_in_viewport()
    expect(page.get_by_role("link", name="Soft collisions")).to_be_in_viewport()

    page.get_by_label("Spare line").check()
    publish(code, **EVENT | {"bring": ["Gloves", "Spare line"]})
    page.reload()
    expect(page.get_by_label("Spare line")).to_be_checked()
    expect(page.get_by_label("Gloves")).not_to_be_checked()

    page.get_by_text("Pass it on").click()
    page.get_by_role("button", name="Copy the message").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.url in page.evaluate("navigator.clipboard.readText()").splitlines()
