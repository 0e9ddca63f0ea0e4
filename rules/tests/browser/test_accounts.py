from playwright.sync_api import expect

from rules.tests.browser.conftest import PHONE
from rules.tests.people import add_user


def create_account(page, name):
    page.get_by_role("link", name="Create an account").click()
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Password").fill("kites on a string")
    page.get_by_role("button", name="Create the account").click()


def test_an_organiser_starts_a_group_and_invites_a_friend(phone, new_page):
    phone.goto("/")
    phone.get_by_role("link", name="Sign in").click()
    create_account(phone, "Organiser")
    phone.get_by_role("link", name="Start a group").click()
    phone.get_by_label("The group's name").fill("Gliders")
    phone.get_by_role("button", name="Start the group").click()
    phone.get_by_role("link", name="Invite people").click()
    phone.get_by_role("button", name="Make a link").click()
    phone.get_by_role("button", name="Copy the link").click()
    expect(phone.get_by_role("button", name="Copied")).to_be_visible()

    friend = new_page(**PHONE, java_script_enabled=False)
    friend.goto(phone.locator(".link").inner_text())
    create_account(friend, "Friend")
    friend.get_by_role("button", name="Join the group").click()
    expect(friend.locator(".rows")).to_contain_text("Organiser")


def test_signing_out_forgets_what_was_typed(phone, sign_in):
    sign_in(phone, add_user("organiser")).goto("/new/group/")
    phone.get_by_label("The group's name").fill("Half a name")
    phone.get_by_role("link", name="Your groups").click()
    assert phone.evaluate("localStorage.length") == 1
    phone.get_by_role("button", name="Sign out").click()
    expect(phone.get_by_text("You have signed out.")).to_be_visible()
    phone.wait_for_load_state()
    assert phone.evaluate("localStorage.length") == 0
