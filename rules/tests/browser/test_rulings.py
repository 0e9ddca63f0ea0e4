import datetime

import pytest
from playwright.sync_api import expect

from rules.publishing.frozen import FrozenReading
from rules.tests.browser.conftest import PHONE
from rules.tests.browser.test_offline import eventually
from rules.tests.kites import add_kites, publish
from rules.tests.people import add_user

WAIT = {"timeout": 15_000}


@pytest.fixture
def judge(new_page, hall):
    return new_page(**PHONE, base_url=hall.url, timezone_id="Asia/Kathmandu")


def rule(page, text):
    page.get_by_label("The ruling").fill(text)
    page.get_by_role("button", name="Publish the ruling").click()


def rulings(packet):
    return FrozenReading(packet.versions.latest("number")).rulings


def test_a_ruling_at_noon(hands, with_book, judge, sign_in):
    add_kites(with_book=with_book)
    packet = publish().packet
    sign_in(judge, add_user("judge", group="hill"))
    judge.goto(f"/packets/{packet.code}/ruling/")
    hands.write(judge.get_by_label("The ruling"), "Sneezes never count.")
    hands.write(judge.get_by_label("On which rule?"), "gus")
    hands.press(judge.get_by_role("radio", name="Gusts"))
    judge.reload()
    expect(judge.get_by_role("radio", name="Gusts")).to_be_checked()
    hands.push(judge, "Publish the ruling")
    expect(judge.locator("#sent")).to_have_text("Ruling 1 is published, in version 2.", **WAIT)
    [made] = rulings(packet)
    assert made.made_at.utcoffset() == datetime.timedelta(hours=5, minutes=45)

    hands.press(judge.get_by_text("Copy to a sheet"))
    hands.push(judge, "Hill rules")
    expect(judge.locator("#published")).to_contain_text("Copied to Hill rules")
    expect(judge.get_by_label("The ruling")).to_be_empty()
    hands.follow(judge.locator("#published"), "Gusts")
    expect(judge.locator(".ruling")).to_contain_text(f"{made.made_at:%H:%M}")
    judge.goto(f"/p/{packet.code}/v1/rules/gusts/")
    expect(judge.locator("main")).not_to_contain_text("Sneezes")

    hands.follow(judge, "Add a ruling")
    hands.press(judge.get_by_text("Withdraw", exact=True))
    hands.push(judge, "Withdraw ruling 1")
    expect(judge.locator(".message")).to_have_text("Ruling 1 is withdrawn, in version 3.")
    assert rulings(packet) == ()


def test_a_ruling_written_for_members_is_held_back_when_the_packet_is_opened(judge, sign_in):
    add_kites()
    packet = publish(visibility="members").packet
    sign_in(judge, add_user("judge", group="hill")).goto(f"/packets/{packet.code}/ruling/")
    expect(judge.locator("#readers")).to_contain_text("Members get")
    publish(packet.code, visibility="public")
    rule(judge, "Coughs do.")
    expect(judge.locator("#waiting")).to_contain_text("written for members", **WAIT)
    judge.get_by_role("button", name="Edit").click()
    expect(judge.locator("#readers")).to_contain_text("Readers get")
    judge.get_by_role("button", name="Publish the ruling").dblclick()
    expect(judge.locator("#published")).to_contain_text("Coughs do.", **WAIT)
    assert len(rulings(packet)) == 1


def test_with_no_signal_it_waits_and_is_sent_once(judge, hall, sign_in):
    add_kites(with_book=False)
    packet = publish().packet
    sign_in(judge, add_user("judge", group="hill"))
    # The form itself is never opened while there is a signal.
    judge.goto(packet.get_absolute_url())
    expect(judge.locator(".saved-state")).to_contain_text(
        "Saved offline", use_inner_text=True, **WAIT
    )
    form = f"/packets/{packet.code}/ruling/"
    eventually(judge, lambda: judge.evaluate("url => caches.match(url).then(Boolean)", form))
    hall.stop()
    judge.goto(f"/p/{packet.code}/rules/gusts/")
    judge.get_by_role("link", name="Add a ruling").click()
    expect(judge.get_by_role("radio", name="Gusts")).to_be_checked()
    rule(judge, "Sneezes never count.")
    rule(judge, "Lunch is at one.")
    made_by = datetime.datetime.now(datetime.UTC)
    judge.reload()
    expect(judge.locator("#waiting strong:visible")).to_have_text(["Not sent"] * 2)

    # It is sent from any page, and with a CSRF cookie that has expired.
    judge.goto(packet.get_absolute_url())
    expect(judge.get_by_text("has not been sent")).to_be_visible()
    judge.context.clear_cookies(name="csrftoken")
    # A ruling's time is kept to the second, so sending it must fall in a later one.
    eventually(judge, lambda: datetime.datetime.now(datetime.UTC).second != made_by.second)
    hall.start()
    judge.evaluate("dispatchEvent(new Event('online'))")
    expect(judge.get_by_text("Ruling 2 is published, in version 3.")).to_be_visible(**WAIT)
    first, second = rulings(packet)
    assert (bool(first.rule), second.rule, second.text) == (True, None, "Lunch is at one.")
    assert second.made_at <= made_by

    judge.goto(f"/p/{packet.code}/v3/")
    expect(judge.locator(".saved-state")).to_contain_text(
        "Saved offline", use_inner_text=True, **WAIT
    )
    hall.stop()
    judge.goto(f"/p/{packet.code}/v3/search/?q=lunch")
    judge.locator(".hits a").click()
    expect(judge.locator("#ruling-2")).to_contain_text("Lunch is at one.")


def test_it_outlasts_a_hang_and_a_sign_in_but_not_signing_out(judge, hall, sign_in):
    add_kites()
    packet, user = publish().packet, add_user("judge", group="hill")
    sign_in(judge, user)
    judge.goto(f"/packets/{packet.code}/ruling/")
    judge.wait_for_selector("html[data-kept]")
    waiting = judge.locator("#waiting")

    # The first sending gets through after the phone has given up on it.
    hall.hang()
    rule(judge, "Sneezes never count.")
    expect(waiting.get_by_text("Not sent")).to_be_visible(**WAIT)
    hall.flow()
    eventually(judge, lambda: packet.versions.count() == 2)
    judge.get_by_role("button", name="Try now").click()
    expect(judge.locator("#sent")).to_contain_text("in version 2.", **WAIT)

    judge.context.clear_cookies()
    rule(judge, "Coughs do.")
    expect(waiting.get_by_role("link", name="Sign in again")).to_be_visible(**WAIT)
    sign_in(judge, user).reload()
    expect(judge.locator("#sent")).to_contain_text("Ruling 2 is published, in version 3.", **WAIT)

    hall.statuses = {"/ruling/": "503 Busy"}
    rule(judge, "Never sent.")
    judge.goto("/accounts/logout/")
    expect(judge.get_by_text("has not been sent")).to_be_visible()
    warnings = []
    judge.on("dialog", lambda dialog: (warnings.append(dialog.message), dialog.accept()))
    judge.locator("main").get_by_role("button", name="Sign out").click()
    judge.wait_for_selector(".message.signed-out")
    judge.wait_for_load_state()
    assert "signing out deletes it" in warnings[0]
    assert "Never sent" not in judge.evaluate("JSON.stringify(localStorage)")
    assert packet.versions.count() == 3
