from playwright.sync_api import expect

from rules.models import ErrataEntry
from rules.tests.builders import add_book, add_sheet
from rules.tests.people import add_user
from rules.tests.revising import reword


def test_an_organiser_copies_an_entry_follows_its_original_and_goes_back(phone, sign_in):
    add_book("## Landing\n\nStop on any field.")
    add_sheet("### Entry: Landings\n\nLanding: Replace with: Stop on a green field.", group="hill")
    original = ErrataEntry.objects.get()
    sign_in(phone, add_user("wren", group="vale")).goto(original.get_absolute_url())
    phone.get_by_role("link", name="Copy to our rules").click()
    phone.get_by_role("button", name="Copy it").click()
    expect(phone.get_by_text("Copied from Club, by Hill.")).to_be_visible()

    reword(original, text="Stop on a muddy field.")
    phone.reload()
    phone.get_by_role("link", name="Decide what to do").click()
    expect(phone.locator("ins")).to_have_text("muddy")
    phone.get_by_role("button", name="Take their new wording").click()
    phone.get_by_role("link", name="History").click()
    phone.get_by_role("button", name="Restore this wording").click()
    expect(phone.locator(".moment--live ins")).to_have_text("green")
    assert phone.evaluate("document.documentElement.scrollWidth <= innerWidth")
