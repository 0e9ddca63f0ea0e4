from playwright.sync_api import expect

from rules.models import Group, Sheet
from rules.tests.builders import add_book, add_sheet
from rules.tests.people import add_user


def test_a_suggestion_is_sent_back_revised_accepted_and_approved(phone, sign_in):
    def click(role, name):
        phone.get_by_role(role, name=name).first.click()
        assert phone.evaluate("document.documentElement.scrollWidth <= innerWidth")

    def open_queue_as(user):
        sign_in(phone, user).goto("/groups/hill/")
        click("link", "1 thing waits for Hill")
        click("link", "Landings")

    add_book("## Landing\n\nStop on any field.")
    add_sheet("### Entry: Landings\n\nLanding: Replace with: Stop on a green field.", group="hill")
    Sheet.objects.update(takes_suggestions=True)
    Group.objects.update(approvals_needed=2)
    player, ann, bo = add_user("wren"), add_user("ann", group="hill"), add_user("bo", group="hill")
    rule = "/games/demo/rules/landing/?sheets=club"

    sign_in(phone, player).goto("/games/demo/entries/landings/")
    click("link", "Suggest new wording")
    phone.get_by_label("The rule's text").fill("Stop on a muddy field.")
    expect(phone.locator("#preview")).to_contain_text("muddy")
    click("button", "Send the suggestion")
    expect(phone.get_by_text("Waiting for an editor")).to_be_visible()
    suggestion = phone.url

    open_queue_as(ann)
    phone.get_by_label("Your answer").fill("Mud ruins the kites.")
    click("button", "Ask for changes")

    sign_in(phone, player).goto(suggestion)
    click("link", "Revise it")
    expect(phone.get_by_text("Mud ruins the kites.")).to_be_visible()
    expect(phone.get_by_label("The rule's text")).to_have_value("Stop on a muddy field.")
    phone.get_by_label("The rule's text").fill("Stop on a mown field.")
    click("button", "Send the suggestion")

    open_queue_as(ann)
    expect(phone.locator("#preview")).to_contain_text("mown")
    click("button", "Accept")
    expect(phone.get_by_text("Approvals: 1 of 2.")).to_be_visible()
    phone.goto(rule)
    expect(phone.locator("main")).to_contain_text("green field")

    open_queue_as(bo)
    click("button", "Approve")
    phone.get_by_label("Why").fill("It played well.")
    click("button", "Make it live")
    expect(phone.locator(".timeline")).to_contain_text("Suggestion from wren taken by ann")
    expect(phone.locator(".timeline")).to_contain_text("It played well.")

    phone.goto(rule)
    expect(phone.locator("main")).to_contain_text("mown field")

    phone.goto("/games/demo/entries/landings/")
    phone.get_by_text("Status: accepted").click()
    phone.get_by_label("Playtesting").check()
    click("button", "Move it")
    expect(phone.locator(".timeline")).to_contain_text("Accepted → playtesting by bo")
