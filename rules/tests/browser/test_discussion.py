from playwright.sync_api import expect

from rules.tests.builders import add_book
from rules.tests.people import add_user

BOOK = """\
## Launching

Run *three* paces. Roll a die. If it shows a six, run again. Roll a die. Then let go.
"""
# What a long press and a drag of its handles leave behind: the second "Roll a die."
SELECT = """block => {
  const words = block.querySelector("p").lastChild;
  const start = words.data.lastIndexOf("Roll a die.");
  getSelection().setBaseAndExtent(words, start, words, start + 11);
}"""


def test_commenting_on_a_selected_sentence_on_a_phone(phone, sign_in):
    add_book(BOOK)
    sign_in(phone, add_user("player"))
    phone.goto("/games/demo/rules/launching/")
    button = phone.get_by_role("link", name="Comment on these words")
    expect(button).to_be_hidden()

    phone.locator("#launching-p1").evaluate(SELECT)
    button.tap()
    phone.get_by_label("Your comment or question").fill("Why roll **again**?")
    phone.get_by_role("button", name="Post").tap()
    assert "run again. <mark>Roll a die.</mark> Then" in phone.locator(".quoted").inner_html()
    expect(phone.locator(".comment .text strong")).to_have_text("again")
    assert phone.evaluate("document.documentElement.scrollWidth") == 390

    phone.get_by_role("link", name="Launching").tap()
    phone.get_by_role("link", name="1 comment on this paragraph").tap()
    phone.get_by_label("Your reply").fill("For the wind.")
    phone.get_by_role("button", name="Reply").tap()
    expect(phone.locator(".comment")).to_have_count(2)
    expect(phone.get_by_label("Your reply")).to_have_value("")
