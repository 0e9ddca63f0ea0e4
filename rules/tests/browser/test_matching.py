from playwright.sync_api import expect

from rules.tests.curating.editions import FIRST, GAME, SECOND, add_edition, book
from rules.tests.people import add_user


def test_a_curator_corrects_publishes_and_undoes_a_second_edition(phone, sign_in):
    add_edition("1", book(FIRST))
    sign_in(phone, add_user("curator", group="press")).goto(f"{GAME}books/")
    phone.get_by_role("link", name="Upload another edition").click()
    phone.get_by_label("Or paste its text").fill(book(SECOND))
    phone.get_by_role("button", name="Preview it").click()
    phone.get_by_label("Anyone").check()
    phone.get_by_label("Licence").fill("CC0")
    phone.get_by_role("button", name="Add the book").click()

    expect(phone.locator(".tally")).to_contain_text("2 removed")
    assert phone.evaluate("document.documentElement.scrollWidth <= innerWidth")
    phone.locator("article", has_text="Night").get_by_role("button", name="Confirm").click()
    expect(phone.locator("article", has_text="Night")).to_contain_text("Checked")
    phone.locator("article", has_text="Landing").get_by_role("link", name="what it became").click()
    phone.get_by_role("searchbox").fill("desc")
    phone.locator("article", has_text="Descent").get_by_role("button", name="Same rule").click()
    expect(phone.locator(".tally")).to_contain_text("1 reworded")

    phone.get_by_role("link", name="Publish").click()
    phone.get_by_role("button", name="Make it the default").click()
    phone.goto(f"{GAME}rules/landing/?edition=RB:1")
    phone.get_by_role("button", name="Read edition 2").click()
    expect(phone.locator("article")).to_contain_text("Reel in slowly")

    phone.goto(f"{GAME}books/")
    phone.get_by_role("link", name="Review the matching").click()
    phone.get_by_role("link", name="Undo this edition").click()
    phone.get_by_role("button", name="Go back to the earlier edition").click()
    phone.goto(f"{GAME}rules/landing/")
    expect(phone.locator("article")).to_contain_text("A kite on the ground")
