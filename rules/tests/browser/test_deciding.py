"""From a complaint about a rule to an accepted change, all on a phone."""

from playwright.sync_api import expect

from rules.models import Sheet
from rules.tests.builders import add_book, add_sheet
from rules.tests.people import add_user

ENTRY = "/games/demo/entries/landings/"
SHEET = """\
### Entry: Landings

Status: proposed

Landing: Replace with: Stop on a green field. Then lose two turns.
"""
SELECT = """paragraph => {
  const words = paragraph.firstChild;
  getSelection().setBaseAndExtent(words, words.data.indexOf("Then"), words, words.length);
}"""


def test_a_rule_is_questioned_reworded_played_and_accepted(phone, sign_in):
    def tap(role, name):
        with phone.expect_navigation():
            phone.get_by_role(role, name=name).first.tap()
        assert phone.evaluate("document.documentElement.scrollWidth") == 390

    add_book("## Landing\n\nStop on any field.")
    add_sheet(SHEET, group="hill")
    Sheet.objects.update(takes_suggestions=True)
    critic, writer = (add_user(name, group="hill", role="member") for name in ("critic", "writer"))

    sign_in(phone, critic).goto(ENTRY)
    phone.locator("[data-discuss] p", has_text="Then lose two turns.").evaluate(SELECT)
    tap("link", "Comment on these words")
    phone.get_by_label("Your comment or question").fill("That is half the game.")
    tap("button", "Post")
    expect(phone.locator(".quoted mark")).to_have_text("Then lose two turns.")

    sign_in(phone, writer).goto(ENTRY)
    tap("link", "Suggest new wording")
    phone.get_by_label("The rule's text").fill("Stop on a green field. Then miss a turn.")
    tap("button", "Send the suggestion")
    expect(phone.get_by_text("Waiting for an editor")).to_be_visible()

    editor = add_user("editor", group="hill")
    sign_in(phone, editor).goto("/groups/hill/")
    tap("link", "2 things wait for Hill")
    tap("link", "New wording")
    tap("button", "Accept")
    expect(phone.locator(".timeline")).to_contain_text("Suggestion from writer taken")

    for player in (critic, writer):
        sign_in(phone, player).goto(ENTRY)
        tap("link", "Report a playtest")
        phone.get_by_label("About right").tap()
        tap("button", "Send the report")
        expect(phone.locator("article:target")).to_contain_text("revision 2")

    sign_in(phone, editor).goto(ENTRY)
    phone.get_by_text("Status: proposed").tap()
    phone.get_by_label("Accepted").check()
    phone.get_by_label("Why").fill("Both tables liked it.")
    tap("button", "Move it")
    expect(phone.get_by_text("Status: accepted")).to_be_visible()

    phone.context.clear_cookies()
    phone.goto(ENTRY)
    decision = phone.locator(".timeline li").first
    expect(decision).to_contain_text("Proposed → accepted by editor")
    expect(decision).to_contain_text("Both tables liked it.")
    expect(phone.locator("#playtests").get_by_role("cell")).to_have_text(["0", "2", "0", "0"])
    expect(phone.locator("#discussion")).to_contain_text("On an earlier wording")
    expect(phone.locator("#discussion q")).to_have_text("Then lose two turns.")
    phone.goto("/games/demo/rules/landing/?sheets=club")
    expect(phone.locator("main")).to_contain_text("Then miss a turn.")
