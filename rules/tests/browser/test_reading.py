"""What players do, on a phone unless a test says otherwise."""

import re

import pytest
from playwright.sync_api import expect

from rules.tests.browser.conftest import PHONE
from rules.tests.browser.hands import Keyboard
from rules.tests.builders import add_book, add_sheet
from rules.tests.kites import BOOK, CLUB, add_kites, publish
from rules.tests.views.pages import GAME


def switch(page, name):
    return page.get_by_role("switch", name=name).locator("visible=true").last


def test_settling_an_argument(hands, with_book, phone):
    add_kites(with_book=with_book)
    phone.goto(f"/p/{publish().packet.code}/")
    hands.write(phone.get_by_role("searchbox"), "colision")
    best = phone.locator("[aria-live]").get_by_role("link").first
    expect(best).to_contain_text("Collisions")
    hands.press(best)
    expect(phone.get_by_role("heading", level=1)).to_have_text("Collisions")
    expect(phone.get_by_text("Only the lower kite plummets.")).to_be_visible()
    hands.press(phone.get_by_text("House · Hill").first)
    expect(phone.get_by_text("Duels ended too soon.")).to_be_visible()
    old_wording = "Both kites fall." if with_book else "Rulebook p. 9"
    expect(phone.get_by_text(old_wording).first).to_be_visible()


def test_reading_and_printing_what_is_different(hands, with_book, phone):
    add_kites(with_book=with_book)
    phone.goto(f"/p/{publish().packet.code}/")
    hands.follow(phone, "changed rules")
    headings = phone.get_by_role("main").get_by_role("heading", level=3)
    expect(headings).to_contain_text(["Launching", "Gusts", "Collisions"])
    phone.evaluate("addEventListener('beforeprint', () => (window.isPrinted = true))")
    hands.push(phone, "Print")
    assert phone.evaluate("window.isPrinted")
    phone.emulate_media(media="print")
    expect(phone.get_by_text("plummets")).to_be_visible()
    expect(phone.get_by_role("navigation", name="Reading")).to_be_hidden()


def test_trying_a_mod_and_sending_the_link(hands, with_book, phone, new_page):
    add_kites(with_book=with_book)
    phone.goto(f"{GAME}rules/launching/?sheets=club")
    hands.follow(phone, "Switches")
    panel = phone.get_by_role("complementary", name="Switches")
    hands.press(switch(panel, "Fireworks"))
    hands.push(panel, "Switch on Night flying")
    expect(phone.get_by_role("article")).to_contain_text("Light a lantern first.")
    hands.press(switch(panel, "Dim launch"))
    expect(phone).to_have_url(
        re.compile(r"\?sheets=club&on=fireworks,night-flying&off=dim-launch$")
    )
    hands.dismiss(panel.get_by_role("button", name="Done"))
    expect(phone.get_by_role("link", name="Switches")).to_be_focused()
    friend = new_page(**PHONE)
    friend.goto(phone.url)
    expect(friend.get_by_text("Sparks trail behind.")).to_be_visible()
    expect(friend.get_by_role("article")).not_to_contain_text("lantern")
    assert (
        friend.get_by_role("article").text_content() == phone.get_by_role("article").text_content()
    )


@pytest.mark.parametrize("hands", [Keyboard], indirect=True)
def test_the_focus_never_goes_under_the_open_switches(hands, phone):
    add_kites()
    phone.goto(f"{GAME}rules/launching/?sheets=club")
    hands.follow(phone, "Switches")
    hands.follow(phone, "History of this rule")
    expect(phone).to_have_url(re.compile("/history/"))


def test_a_switch_keeps_the_readers_place_and_back_undoes_it(phone):
    filler = "The wind blows on.\n\n" * 40
    add_book(
        BOOK.replace("A gust lifts", f"{filler}A gust lifts").replace("# Duels", f"{filler}# Duels")
    )
    add_sheet(CLUB, group="hill")
    phone.goto(f"{GAME}rules/gusts/?sheets=club")
    phone.get_by_text("House · Hill").tap()
    switch(phone, "Use this change").scroll_into_view_if_needed()
    place = phone.evaluate("window.samePage = true, scrollY")
    switch(phone, "Use this change").tap()
    expect(phone).to_have_url(re.compile("off=strong-gusts$"))
    expect(phone.get_by_text("a kite two spans")).to_be_in_viewport()
    assert place > 500
    assert phone.evaluate("window.samePage && scrollY") == pytest.approx(place, abs=100)
    phone.go_back()
    expect(phone).to_have_url(re.compile("sheets=club$"))
    expect(phone.get_by_text("a kite four spans")).to_be_in_viewport()


def test_switches_and_search_work_without_javascript(new_page):
    add_kites()
    page = new_page(**PHONE, java_script_enabled=False)
    page.goto(f"{GAME}rules/collisions/")
    page.get_by_role("link", name="Switches").click()
    switch(page, "Hill rules").click()
    page.get_by_role("link", name="Back to Collisions").click()
    expect(page.get_by_text("Only the lower kite plummets.")).to_be_visible()
    page.get_by_role("link", name="Search").click()
    page.get_by_role("searchbox").fill("plummets")
    page.get_by_role("searchbox").press("Enter")
    expect(page.get_by_role("link", name="Collisions")).to_be_visible()


def test_a_desktop_has_contents_text_and_switches_side_by_side(new_page):
    add_kites()
    page = new_page(viewport={"width": 1400, "height": 900})
    page.goto(f"{GAME}rules/collisions/")
    contents = page.get_by_role("navigation", name="Contents").get_by_role("link", name="Flying")
    columns = [contents, page.get_by_role("article"), switch(page, "Hill rules")]
    edges = [column.bounding_box()["x"] for column in columns]
    assert edges == sorted(set(edges))
    switch(page, "Hill rules").click()
    expect(page.get_by_text("Only the lower kite plummets.")).to_be_visible()
    expect(contents).to_have_attribute("href", re.compile("sheets=club"))
