"""From a complaint about a rule to an accepted change, all on a phone."""

from playwright.sync_api import expect

from rules.models import Sheet
from rules.tests.browser.hands import Touch
from rules.tests.builders import add_book, add_sheet
from rules.tests.people import add_user
from rules.tests.reusing import reused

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


@reused
def add_proposal():
    add_book("## Landing\n\nStop on any field.")
    add_sheet(SHEET, group="hill")
    Sheet.objects.update(takes_suggestions=True)


def comment_on_the_last_sentence(hands, page):
    if isinstance(hands, Touch):
        page.locator("[data-discuss] p", has_text="Then lose two turns.").evaluate(SELECT)
        hands.follow(page, "Comment on these words")
    else:
        hands.follow(page, "Comment or ask")
        hands.press(page.get_by_text("It is about one paragraph, or a few words"))
        hands.write(page.get_by_label("Which words"), "Then lose two turns.")


def test_a_rule_is_questioned_reworded_played_and_accepted(hands, phone, sign_in):
    add_proposal()
    critic, writer = (add_user(name, group="hill", role="member") for name in ("critic", "writer"))

    sign_in(phone, critic).goto(ENTRY)
    comment_on_the_last_sentence(hands, phone)
    hands.write(phone.get_by_label("Your comment or question"), "That is half the game.")
    hands.push(phone, "Post")
    expect(phone.locator(".quoted mark")).to_have_text("Then lose two turns.")

    sign_in(phone, writer).goto(ENTRY)
    hands.follow(phone, "Suggest new wording")
    hands.write(phone.get_by_label("The rule's text"), "Stop on a green field. Then miss a turn.")
    hands.push(phone, "Send the suggestion")
    expect(phone.get_by_text("Waiting for an editor")).to_be_visible()

    editor = add_user("editor", group="hill")
    sign_in(phone, editor).goto("/groups/hill/")
    hands.follow(phone, "2 things wait for Hill")
    hands.follow(phone, "New wording")
    hands.push(phone, "Accept")
    expect(phone.locator(".timeline")).to_contain_text("Suggestion from writer taken")

    for player in (critic, writer):
        sign_in(phone, player).goto(ENTRY)
        hands.follow(phone, "Report a playtest")
        hands.press(phone.get_by_label("About right"))
        hands.push(phone, "Send the report")
        expect(phone.locator("article:target")).to_contain_text("revision 2")

    sign_in(phone, editor).goto(ENTRY)
    hands.press(phone.get_by_text("Status: proposed"))
    hands.press(phone.get_by_label("Accepted"))
    hands.write(phone.get_by_label("Why"), "Both tables liked it.")
    hands.push(phone, "Move it")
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
