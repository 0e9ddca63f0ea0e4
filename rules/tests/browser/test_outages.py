"""What a phone shows while the site has lost its database."""

from contextlib import contextmanager
from unittest.mock import patch

from django.db import OperationalError
from django.db.backends.utils import CursorWrapper
from playwright.sync_api import expect

from rules.tests.browser.conftest import PHONE
from rules.tests.browser.test_offline import save
from rules.tests.builders import add_book
from rules.tests.following.club import BOOK
from rules.tests.offline_packets import add_event

LOST = "The site can't reach its database"


@contextmanager
def no_database():
    lost = OperationalError("unable to open database file")
    with patch.object(CursorWrapper, "execute", side_effect=lost):
        yield


def test_a_page_stays_and_says_why_its_panel_didnt_load(new_page):
    add_book(BOOK, "kites")
    page = new_page(**PHONE)
    page.goto("/games/kites/rules/flying/")
    with no_database():
        page.evaluate("htmx.ajax('GET', location.pathname, '#page')")
        expect(page.locator("#trouble")).to_contain_text(LOST)
        expect(page.locator("main")).to_contain_text("Move three squares.")
        page.reload()
        expect(page.locator("h1")).to_have_text(LOST)
    page.get_by_role("link", name="Try again").tap()
    expect(page.locator("main")).to_contain_text("Move three squares.")


def test_a_saved_packet_answers_in_the_sites_place(new_page, hall):
    home = add_event().packet.get_absolute_url()
    page = new_page(**PHONE, base_url=hall.url)
    save(page, home)
    with no_database():
        assert page.goto(home).status == 200
        page.goto(f"{home}feedback/")
        page.get_by_role("link", name="Read version 1").tap()
        expect(page.locator(".saved-state")).to_contain_text("Saved offline")
