import pytest
from playwright.sync_api import expect

from rules.importing.formats.limits import MAX_DOCUMENT_BYTES
from rules.tests.builders import add_book
from rules.tests.importing.pdf.typesetting import pdf

BOOK = "## Flying (p. 2)\n\nMove three squares.\n\n## Landing (p. 3)\n\nStop on any field."
POST = """Flying (p.2RB): Change “three” to “four”.

Landing (p.3RB): Replace with:

Stop on grass only.

Too many kites ended up in the pond.
"""
PASTE = """([text, html]) => {
  const area = document.querySelector("[data-paste]"), clipboardData = new DataTransfer();
  clipboardData.setData("text/html", html);
  area.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  area.value = text;
  area.dispatchEvent(new Event("input", { bubbles: true }));
}"""
CLICK_TWICE = """button => {
  button.click();
  button.click();
  return [button.disabled, document.querySelector(".working").checkVisibility()];
}"""


def sign_up(page):
    page.goto("/accounts/signup/")
    page.get_by_label("Your name").fill("organiser")
    page.get_by_label("Password").fill("kites on a string")
    page.get_by_role("button", name="Create the account").click()


def mark_as_rationale(page):
    page.get_by_role("region", name="Landing").get_by_role("link", name="Correct").click()
    page.get_by_label("Too many kites").check()
    page.get_by_role("button", name="Rationale").click()
    landing = page.get_by_role("region", name="Landing")
    expect(landing.locator(".rationale")).to_have_text("Too many kites ended up in the pond.")
    expect(landing.get_by_role("button", name="Undo")).to_be_in_viewport()


def confirm(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    page.get_by_role("link", name="Confirm").click()
    page.get_by_label("Title").fill("Hilltop rules")
    page.get_by_role("button", name="Make the sheet").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Hilltop rules")


def test_an_organiser_with_no_book_goes_from_a_post_to_a_sheet(phone):
    sign_up(phone)
    phone.goto("/new/game/")
    phone.get_by_label("The game's title").fill("Kite Wars")
    phone.get_by_label("Your group's name").fill("Hilltop")
    phone.get_by_role("button", name="Add the game").click()
    phone.get_by_role("link", name="Paste a post or upload errata").click()
    phone.wait_for_url("**/paste/")
    html = "".join(f"<p>{line}</p>" for line in POST.split("\n\n"))
    phone.evaluate(PASTE, [POST, html.replace("grass", "<b>grass</b>")])
    expect(phone.get_by_text("came along")).to_be_visible()
    phone.get_by_role("button", name="Review it").click()
    phone.goto("/you/")
    phone.get_by_role("link", name="Errata · Kite Wars").click()
    phone.get_by_label("The book's title").fill("Rulebook")
    phone.get_by_role("button", name="Name the book").click()
    mark_as_rationale(phone)
    confirm(phone)
    expect(phone.locator("main")).to_contain_text("Rulebook p. 3")
    expect(phone.locator("main .text strong")).to_have_text("grass")


def test_the_form_shows_that_it_is_working_and_sends_a_file_once(phone, tmp_path):
    add_book(BOOK, "kites")
    sign_up(phone)
    phone.goto("/games/kites/paste/")
    phone.get_by_label("Your group's name").fill("Hilltop")
    chooser, huge = phone.get_by_label("Or choose its file"), tmp_path / "huge.pdf"
    with huge.open("wb") as file:
        file.truncate(MAX_DOCUMENT_BYTES + 1)
    chooser.set_input_files(huge)
    assert "up to 100" in chooser.evaluate("field => field.validationMessage")
    chooser.set_input_files({"name": "a.pdf", "mimeType": "application/pdf", "buffer": pdf(POST)})
    sent = []
    phone.on("request", lambda request: request.method == "POST" and sent.append(request))
    assert phone.get_by_role("button", name="Review it").evaluate(CLICK_TWICE) == [True, True]
    expect(phone.get_by_role("region", name="Flying").locator("ins")).to_have_text("four")
    assert len(sent) == 1


@pytest.mark.usefixtures("transactional_db")
def test_with_the_book_on_file_they_see_diffs_and_need_no_javascript(new_page):
    add_book(BOOK, "kites")
    page = new_page(viewport={"width": 390, "height": 844}, java_script_enabled=False)
    sign_up(page)
    page.goto("/games/kites/")
    page.get_by_role("link", name="Paste a post or upload errata").click()
    page.get_by_label("Paste the post").fill(POST.replace("Flying (p.2", "Soaring (p.9"))
    page.get_by_label("Your group's name").fill("Hilltop")
    page.get_by_role("button", name="Review it").click()
    page.get_by_role("region", name="Soaring").get_by_role("link", name="Correct").click()
    page.get_by_text("Change which rule").click()
    page.get_by_label("Rule", exact=False).first.fill("Flying")
    page.get_by_label("Page").fill("2")
    page.locator("#retarget").get_by_role("button", name="Save").click()
    expect(page.get_by_role("region", name="Flying").locator("ins")).to_have_text("four")
    mark_as_rationale(page)
    confirm(page)
    page.goto("/games/kites/rules/flying/?sheets=hilltop-rules")
    expect(page.locator("article")).to_contain_text("Move four squares.")
