from playwright.sync_api import expect

from rules.tests.people import add_user
from rules.tests.triage.regatta import GAME, SECOND, first_edition, publish_event


def test_a_new_edition_is_published_triaged_and_taken_up_by_next_years_event(hands, phone, sign_in):
    def case(title):
        return phone.get_by_role("article", name=title)

    def text_at(url):
        phone.goto(url)
        return phone.locator("main").inner_text()

    first_edition()
    code = publish_event().code
    curator, author = add_user("cy", group="press"), add_user("ann", group="hill")
    last_year = text_at(f"/p/{code}/changes/")

    sign_in(phone, curator).goto(f"{GAME}books/")
    hands.follow(phone, "Upload another edition")
    hands.write(phone.get_by_label("Or paste its text"), SECOND)
    hands.push(phone, "Preview it")
    hands.press(phone.get_by_label("Anyone"))
    hands.write(phone.get_by_label("Licence"), "CC0")
    hands.push(phone, "Add the book")
    assert not author.notices.exists()
    hands.follow(phone, "Publish")
    hands.push(phone, "Make it the default")

    sign_in(phone, author).goto("/")
    hands.follow(phone, "Inbox")
    hands.press(phone.get_by_text("See what a new edition means for “Hill rules”"))
    expect(phone.locator("main h2")).to_have_text(
        ["Needs review 1", "Now official 2", "Rule removed 1"]
    )
    expect(phone.locator("summary")).to_contain_text(["Moved 1", "Still applies 1"])
    old, new, ours = (
        each.bounding_box() for each in case("Free climbing").locator(".passage").all()
    )
    assert old["y"] < new["y"] < ours["y"]

    hands.follow(case("Free climbing"), "Edit")
    text = phone.get_by_label("The rule's text")
    hands.write(text, text.input_value().replace("as often as it likes", "twice"))
    hands.push(phone, "Save")
    expect(phone.get_by_role("heading", level=1)).to_have_text("What needs a look")
    expect(case("Free climbing")).to_have_count(0)
    hands.push(phone, "Confirm all 2")
    hands.follow(case("Cheap lanterns"), "Attach elsewhere")
    hands.write(phone.get_by_role("searchbox"), "shop")
    hands.push(phone, "Try Market")
    expect(phone.locator(".case")).to_contain_text("you may shop")
    hands.push(phone, "Attach it here")
    expect(phone.get_by_text("Nothing left to do.")).to_be_visible()
    assert "It may turn twice." in text_at(f"{GAME}rules/climbing/?sheets=club")

    phone.goto(f"/packets/{code}/")
    expect(phone.get_by_text("This draft stays on 1")).to_be_visible()
    hands.follow(phone, "Start the next event from this one")
    expect(phone.get_by_label("Use the new edition")).to_be_checked()
    hands.push(phone, "Make the packet")
    expect(phone.get_by_role("heading", level=1)).to_have_text("Fly 2027")
    assert "2 coins" in text_at(f"{phone.url}preview/rules/market/")

    phone.context.clear_cookies()
    assert text_at(f"/p/{code}/changes/") == last_year
