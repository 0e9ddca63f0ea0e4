from playwright.sync_api import expect

from rules.actions.notifying import tell_mentioned
from rules.models import Thread
from rules.tests.builders import add_book
from rules.tests.following.club import BOOK, new_rules, save
from rules.tests.people import add_actor


def test_from_the_watch_button_to_an_empty_inbox(phone, sign_in, live_server):
    add_book(BOOK, "kites", group="press")
    editor, fan = add_actor("Harbour Master", group="club"), add_actor("fan")
    sheet = save(editor, "Stop anywhere.").sheet
    sign_in(phone, fan.user).goto(live_server.url + sheet.get_absolute_url())
    phone.get_by_role("button", name="Watch this sheet").click()
    expect(phone.get_by_role("button", name="Stop watching")).to_be_visible()

    save(editor, "Stop on grass.")
    save(editor, "Stop on grass.", new_rules(1, "playtesting"))
    thread = Thread.objects.create(game=sheet.game, sheet=sheet, title=sheet.title)
    comment = thread.comments.create(text="@fan does this cover roofs? " + "W" * 80)
    tell_mentioned(editor, comment, comment.text)
    phone.reload()
    phone.get_by_role("link", name="Inbox 3 unread").click()
    assert phone.evaluate("document.documentElement.scrollWidth <= innerWidth")
    phone.get_by_role("link", name="“Soft landings” was reworded").click()
    expect(phone.locator("main")).to_contain_text("Stop on grass.")
    phone.get_by_role("link", name="Inbox 2 unread").click()
    phone.get_by_role("button", name="Mark all as read").click()
    expect(phone.locator(".masthead .count")).to_have_count(0)

    phone.get_by_role("link", name="What you watch").click()
    phone.get_by_role("button", name="Stop watching").click()
    expect(phone.locator(".empty")).to_be_visible()
