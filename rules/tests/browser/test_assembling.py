import pytest
from playwright.sync_api import expect
from pypdfium2 import PdfDocument

from rules.actions.games import get_or_create_game
from rules.tests.browser.conftest import PHONE
from rules.tests.builders import add_book
from rules.tests.kites import add_kites
from rules.tests.people import add_user
from rules.tests.pictures import picture_bytes

BOOK = "## Flying (p. 2)\n\nMove three squares.\n\n## Landing (p. 3)\n\nStop on any field."
POST = """Flying (p.2RB): Change “three” to “four”.

Landing (p.3RB): Replace with: Stop on grass only.
"""


def tap(page, name):
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    options = {"name": name, "exact": True}
    page.get_by_role("link", **options).or_(page.get_by_role("button", **options)).first.click()


@pytest.mark.parametrize("with_book", [True, False], ids=["with a book", "cited only"])
def test_an_organiser_goes_from_a_blog_post_to_a_published_packet(phone, new_page, with_book):
    add_book(BOOK, "kites") if with_book else get_or_create_game("kites")
    phone.goto("/games/kites/")
    tap(phone, "Paste a post or upload errata")
    tap(phone, "New here? Create an account")
    phone.get_by_label("Your name").fill("organiser")
    phone.get_by_label("Password").fill("kites on a string")
    tap(phone, "Create the account")
    phone.get_by_label("Paste the post").fill(POST)
    phone.get_by_label("Your group's name").fill("Hilltop")
    tap(phone, "Review it")
    phone.get_by_role("link", name="Confirm").click()
    phone.get_by_label("Title").fill("Hilltop rules")
    tap(phone, "Make the sheet")
    tap(phone, "Make an event packet with it")
    phone.get_by_label("Name of the event").fill("Spring Fly")
    phone.get_by_label("Date").fill("2031-04-05")
    tap(phone, "Make the packet")

    tap(phone, "Choose rules")
    phone.get_by_role("switch", name="Flying").click()
    expect(phone.get_by_role("switch", name="Flying")).not_to_be_checked()
    tap(phone, "Done")
    tap(phone, "Edit details")
    phone.get_by_label("Schedule").fill("09:30 First flight")
    phone.get_by_label("Venue").fill("Windy Hill")
    phone.reload()
    logo = {"name": "logo.png", "mimeType": "image/png", "buffer": picture_bytes()}
    phone.get_by_label("Logo").set_input_files(logo)
    tap(phone, "Preview")
    preview = phone.frame_locator("#preview iframe")
    expect(preview.locator("main")).to_contain_text("First flight")
    preview.get_by_role("link", name="Changes", exact=True).click()
    expect(preview.locator(".change")).to_contain_text("grass only")
    tap(phone, "Close")
    tap(phone, "Save")

    tap(phone, "Add scoring")
    phone.get_by_label("Points for a win, a draw and a loss").check()
    for result, points in {"win": "3", "draw": "1", "loss": "0"}.items():
        phone.locator(f"[name={result}]").fill(points)
    tap(phone, "Save")

    tap(phone, "Check and publish")
    with phone.expect_response("**/bundle.json") as prepared:
        phone.get_by_role("button", name="Publish").click()
    assert prepared.value.ok
    link = phone.get_by_role("link", name="A4 PDF").first.get_attribute("href")
    pages = PdfDocument(phone.request.get(link).body())
    printed = " ".join(page.get_textpage().get_text_range() for page in pages)
    assert all(words in printed for words in ("Scan for", "5 April 2031", "Scoring", "grass only"))
    expect(phone.locator(".facts")).to_contain_text("09:30 First flight")
    player = new_page(**PHONE)
    player.goto(phone.get_by_role("link", name="Version 1 is published").get_attribute("href"))
    expect(player.locator("main")).to_contain_text("Saturday 5 April 2031")
    expect(player.locator("main")).to_contain_text("Windy Hill")
    expect(player.locator('img[src^="/pictures/"]')).to_have_js_property("naturalWidth", 40)
    tap(player, "Changes")
    expect(player.locator(".change")).to_contain_text("grass only")


def test_assembling_and_its_preview_need_no_javascript(new_page, sign_in):
    add_kites()
    page = sign_in(new_page(**PHONE, java_script_enabled=False), add_user("editor", group="hill"))
    page.goto("/packets/new/?game=demo&sheets=club")
    page.get_by_label("Name of the event").fill("Spring Fly")
    tap(page, "Make the packet")
    tap(page, "Choose rules")
    page.get_by_role("switch", name="Night flying").click()
    page.get_by_text("When it is played").click()
    tap(page, "If both players agree")
    tap(page, "Done")
    expect(page.get_by_text("With Night flying")).to_contain_text("If both players agree")
    tap(page, "Edit details")
    page.get_by_label("Venue").fill("Windy Hill")
    tap(page, "Preview")
    tap(page, "Show what I typed")
    expect(page.frame_locator("#preview iframe").locator("main")).to_contain_text("Windy Hill")
    tap(page, "Close")
    tap(page, "Save")
    tap(page, "Add a section")
    page.get_by_label("Title").fill("Conduct")
    tap(page, "Save")
    expect(page.locator("#sections")).to_contain_text("Conduct")
