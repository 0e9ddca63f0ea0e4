from playwright.sync_api import expect

from rules.tests.people import add_user

BOOK = "# Flying\n\nMove three squares.\n\n# Landing\n\nStop on any field."


def test_a_newcomer_adds_a_game_and_its_book_and_corrects_a_rule(phone, sign_in):
    sign_in(phone, add_user("newcomer")).goto("/")
    phone.get_by_role("link", name="Add a game").click()
    phone.get_by_label("The game's title").fill("Kite Wars")
    phone.get_by_label("Your group's name").fill("Hilltop")
    phone.get_by_role("button", name="Add the game").click()
    phone.get_by_role("link", name="Upload or paste a book").click()
    phone.get_by_label("Or paste its text").fill(BOOK)
    phone.get_by_role("button", name="Preview it").click()
    expect(phone.get_by_label("Licence")).to_be_hidden()
    phone.get_by_label("The book's title").fill("Core rules")
    phone.get_by_label("Anyone").check()
    phone.get_by_label("Licence").fill("CC0")
    phone.get_by_role("button", name="Add the book").click()
    phone.get_by_role("link", name="Flying").click()
    phone.get_by_role("link", name="Correct the printed text").click()
    phone.get_by_label("Text, as printed").fill("Move four squares.")
    phone.get_by_role("button", name="Save").click()
    expect(phone.locator("article")).to_contain_text("Move four squares.")
    expect(phone.locator(".licence")).to_have_text("Core rules: CC0")
