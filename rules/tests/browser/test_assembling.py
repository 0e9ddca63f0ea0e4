import datetime

from playwright.sync_api import expect
from pypdfium2 import PdfDocument

from rules.actions.games import get_or_create_game
from rules.tests.browser.conftest import PHONE
from rules.tests.browser.test_importing import BOOK, POST
from rules.tests.builders import add_book
from rules.tests.kites import add_kites
from rules.tests.people import add_user
from rules.tests.pictures import picture_bytes


def control(page, name):
    options = {"name": name, "exact": True}
    return page.get_by_role("link", **options).or_(page.get_by_role("button", **options)).first


def tap(page, name):
    control(page, name).click()


def test_an_organiser_goes_from_a_blog_post_to_a_published_packet(hands, with_book, phone):
    def use(name):
        hands.press(control(phone, name))

    add_book(BOOK, "kites") if with_book else get_or_create_game("kites")
    phone.goto("/games/kites/")
    use("Paste a post or upload errata")
    use("New here? Create an account")
    hands.write(phone.get_by_label("Your name"), "organiser")
    hands.write(phone.get_by_label("Password"), "kites on a string")
    use("Create the account")
    hands.write(phone.get_by_label("Paste the post"), POST)
    hands.write(phone.get_by_label("Your group's name"), "Hilltop")
    use("Review it")
    landing = phone.get_by_role("region", name="Landing")
    hands.follow(landing, "Correct")
    hands.press(phone.get_by_label("Too many kites"))
    use("Rationale")
    expect(landing.locator(".rationale")).to_have_text("Too many kites ended up in the pond.")
    hands.push(landing, "It's fine as it is")
    expect(landing.get_by_text("Check this.")).to_be_hidden()
    hands.follow(phone, "Confirm")
    hands.write(phone.get_by_label("Title"), "Hilltop rules")
    use("Make the sheet")
    use("Make an event packet with it")
    hands.write(phone.get_by_label("Name of the event"), "Spring Fly")
    hands.set_date(phone.get_by_label("Date"), datetime.date(2031, 4, 5))
    use("Make the packet")

    use("Choose rules")
    hands.press(phone.get_by_role("switch", name="Flying"))
    expect(phone.get_by_role("switch", name="Flying")).not_to_be_checked()
    use("Done")
    use("Edit details")
    hands.write(phone.get_by_label("Schedule"), "09:30 First flight")
    hands.write(phone.get_by_label("Venue"), "Windy Hill")
    phone.reload()
    logo = {"name": "logo.png", "mimeType": "image/png", "buffer": picture_bytes()}
    phone.get_by_label("Logo").set_input_files(logo)
    use("Preview")
    preview = phone.frame_locator("#preview iframe")
    expect(preview.locator("main")).to_contain_text("First flight")
    expect(control(phone, "Save")).to_be_hidden()
    preview.get_by_role("link", name="Changes", exact=True).press("Enter")
    expect(preview.locator(".change")).to_contain_text("grass only")
    hands.dismiss(control(phone, "Close"))
    expect(control(phone, "Preview")).to_be_focused()
    use("Save")

    use("Add scoring")
    hands.press(phone.get_by_label("Points for a win, a draw and a loss"))
    for result, points in {"win": "3", "draw": "1", "loss": "0"}.items():
        hands.write(phone.locator(f"[name={result}]"), points)
    use("Save")

    use("Check and publish")
    with phone.expect_response("**/bundle.json") as prepared:
        hands.push(phone, "Publish")
    assert prepared.value.ok
    link = phone.get_by_role("link", name="A4 PDF").first.get_attribute("href")
    pages = PdfDocument(phone.request.get(link).body())
    printed = " ".join(page.get_textpage().get_text_range() for page in pages)
    assert all(words in printed for words in ("Scan for", "5 April 2031", "Scoring", "grass only"))
    expect(phone.locator(".facts")).to_contain_text("09:30 First flight")
    published = phone.get_by_role("link", name="Version 1 is published").get_attribute("href")
    phone.context.clear_cookies()
    phone.goto(published)
    expect(phone.locator("main")).to_contain_text("Saturday 5 April 2031")
    expect(phone.locator("main")).to_contain_text("Windy Hill")
    expect(phone.locator('img[src^="/pictures/"]')).to_have_js_property("naturalWidth", 40)
    use("Changes")
    expect(phone.locator(".change")).to_contain_text("grass only")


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
