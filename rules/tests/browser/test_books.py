from playwright.sync_api import expect

from rules.models import Game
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


def test_a_long_book_shows_progress_and_its_outline_is_corrected_in_place(phone, sign_in):
    Game.objects.create(slug="kites", title="Kite Wars")
    long = "".join(f"## Knot {n}x\n\n{'Tie the line tight. ' * 60}\n\n" for n in range(90))
    sign_in(phone, add_user("editor", group="club")).goto("/games/kites/books/upload/")
    chosen = {"name": "knots.md", "mimeType": "text/markdown", "buffer": long.encode()}
    phone.get_by_label("Choose its files").set_input_files(chosen)
    phone.get_by_role("button", name="Preview it").click()
    phone.get_by_label("The book's title").fill("Knots", timeout=60_000)
    phone.get_by_role("link", name="Knot 31x").click()
    phone.get_by_role("button", name="Merge into the rule before").click()
    expect(phone.get_by_role("link", name="Knot 30x")).to_be_focused()
    expect(phone.get_by_role("link", name="Knot 30x")).to_be_in_viewport()
    phone.get_by_role("button", name="Undo the merge").click()
    expect(phone.get_by_role("link", name="Knot 31x")).to_be_focused()
    expect(phone.get_by_label("The book's title")).to_have_value("Knots")
