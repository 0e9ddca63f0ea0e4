from playwright.sync_api import expect

from rules.tests.builders import add_sheet
from rules.tests.kites import publish
from rules.tests.views.comparing.editions import add_editions

FITS = "document.documentElement.scrollWidth <= innerWidth"


def test_a_player_follows_a_rule_through_editions_and_compares_an_event(phone):
    add_editions()
    add_sheet("### Entry: Steep\n\nDiving: Change “two spans” to “six spans”.", group="hill")
    code = publish(sheets=[]).packet.code

    phone.goto("/games/demo/rules/launching/?sheets=club")
    phone.get_by_role("link", name="History of this rule").click()
    expect(phone.locator(".moment ins").first).to_have_text("five")
    phone.get_by_role("link", name="What changed in this edition").click()
    expect(phone.locator("#here")).to_contain_text("Launching")
    expect(phone.get_by_text("1.2–1.4 are now 1.3–1.5")).to_be_visible()
    assert phone.evaluate(FITS)

    phone.get_by_role("link", name="Find an old number").click()
    phone.get_by_role("searchbox").fill("1.3")
    expect(phone.locator("tbody tr")).to_have_count(1)
    phone.get_by_role("link", name="1.4 Diving").click()
    phone.get_by_label("Reading").get_by_role("link", name="Changes").click()
    phone.get_by_role("link", name="Compare with other rules").click()
    phone.get_by_label("Or its packet code or link").last.fill(code.lower())
    phone.get_by_role("button", name="Compare").click()
    expect(phone.locator(".change del")).to_have_text("six")
    phone.get_by_role("link", name="Swap sides").click()
    expect(phone.locator(".change ins")).to_have_text("six")
    assert phone.evaluate(FITS)
