import re
import time

import pytest
from playwright.sync_api import Locator, expect

from rules.tests.browser.conftest import PHONE
from rules.tests.kites import member_of
from rules.tests.offline_packets import HOSTILE, add_event, publish_event

WAIT = {"timeout": 15_000}
SEALED = """async () => {
  const seals = (await caches.keys()).map(cacheName => caches.match("/.offline/seal", {cacheName}));
  return (await Promise.all(seals)).filter(Boolean).length;
}"""
IS_DRAWN = "picture => picture.decode().then(() => picture.naturalWidth)"


@pytest.fixture
def reader(new_page, hall):
    return new_page(**PHONE, base_url=hall.url)


def expect_state(page, words):
    expect(page.locator(".saved-state")).to_have_text(words, use_inner_text=True, **WAIT)


def save(page, url, number=1):
    page.goto(url)
    expect_state(page, f"Version {number} · Saved offline")


def kept(page):
    return page.evaluate("caches.keys()")


def eventually(page, is_so):
    deadline = time.monotonic() + 15
    while not is_so():
        assert time.monotonic() < deadline
        page.wait_for_timeout(50)


def main_html(page, url):
    page.goto(url)
    return page.title(), " ".join(page.locator("#page").inner_html().split())


def score(page, write=Locator.fill):
    form = page.locator("form[data-scoring]").first
    write(form.locator("[name=a]"), "30")
    write(form.locator("[name=b]"), "5")
    expect(form.locator("[data-player=a] [data-points]")).to_have_text("17")


def test_a_packet_opened_once_reads_the_same_with_the_server_stopped(
    hands, with_book, reader, new_page, hall
):
    packet = add_event(with_book=with_book).packet
    home = packet.get_absolute_url()
    paths = ["changes/", "v1/rules/collisions/", "search/?q=%3Cb%3Ezzz"]
    if with_book:
        paths += ["rules/duels/?view=side", "rules/tangles/?view=changes", "rules/lost-kite/"]
        paths += ["search/?q=plumets", "whats-new/"]
    online = new_page(base_url=hall.url, service_workers="block")
    expected = [main_html(online, home + path) for path in paths]

    save(reader, f"{home}rules/collisions/")
    hall.stop()
    assert [main_html(reader, home + path) for path in paths] == expected

    save(reader, f"{home.lower()}rules/flags/")
    assert reader.locator("img.icon").evaluate(IS_DRAWN) == 40
    expect(reader.locator("main")).to_contain_text(HOSTILE)
    reader.goto(home)
    hands.write(reader.get_by_role("searchbox"), "colision")
    hands.press(reader.locator(".hits a").first)
    expect(reader.locator("h1")).to_have_text("Collisions")
    if with_book:
        hands.press(reader.locator(".tabs").get_by_text("As printed"))
        expect(reader.locator("article")).to_contain_text("Both kites fall.")
        reader.set_viewport_size({"width": 1400, "height": 900})
        expect(reader.locator("#outline-panel [aria-current]")).to_contain_text("Collisions")
        expect(reader.locator("#outline-panel")).to_contain_text("Tangles")
        reader.set_viewport_size(PHONE["viewport"])
    hands.follow(reader.locator(".dock"), "Event")
    score(reader, hands.write)
    for page in ("v1/packet.pdf", "discussion/", "feedback/"):
        reader.goto(home + page)
        expect(reader.locator("h1")).to_have_text("No signal")

    publish_event(packet.code, off=["strong-gusts"])
    hall.start()
    reader.goto(home)
    expect(reader.locator(".news")).to_contain_text("Version 2 is out.")
    hands.follow(reader, "See what changed")
    expect(reader.locator("main")).to_contain_text("Gusts")


def test_a_save_counts_only_when_whole_and_then_never_waits_for_the_network(reader, hall):
    home = add_event().packet.get_absolute_url()
    for broken in ("bundle.json", "/pictures/"):
        hall.cut = broken
        reader.goto(home)
        expect_state(reader, "Version 1 · Not saved")
    hall.cut = None
    # A picture that the site withholds, unlike one that was cut short, is done without.
    hall.statuses = {"/pictures/": "404 Not Found"}
    hall.asked.clear()
    reader.evaluate("dispatchEvent(new Event('online'))")
    expect_state(reader, "Version 1 · Saved offline")
    assert not [path for path in hall.asked if "bundle" in path]

    # The server answers nothing from here on, so whatever arrives didn't wait for it.
    hall.hang()
    save(reader, f"{home}rules/gusts/")
    expect(reader.locator("article")).to_contain_text("four spans")
    reader.goto(f"{home}search/?q=gust")
    expect(reader.locator(".hits")).to_contain_text("Gusts")


def test_a_newer_version_is_announced_and_never_gives_way_to_an_older(reader, hall):
    packet = add_event().packet
    home = packet.get_absolute_url()
    save(reader, home)
    publish_event(packet.code, off=["strong-gusts"])
    hall.cut = "bundle.json"
    save(reader, f"{home}rules/gusts/")
    expect(reader.locator(".news")).to_contain_text("Version 2 is out.")
    reader.get_by_role("link", name="See what changed").click()
    expect(reader.locator("main")).to_contain_text("Gusts")
    expect_state(reader, "Version 2 · Not saved")

    hall.stop()
    reader.goto(f"{home}rules/gusts/")
    expect(reader.locator("main")).to_contain_text("You have already seen a newer version")
    hall.cut = None
    hall.start()
    save(reader, home, 2)

    publish_event(packet.code, off=["strong-gusts"], venue="The far field")
    reader.goto(f"{home}rules/gusts/")
    expect(reader.locator(".news")).to_contain_text("Version 3 is out.")
    eventually(reader, lambda: reader.evaluate(SEALED) == 3)
    reader.locator(".tabs").get_by_text("As printed").click()
    expect_state(reader, "Version 3 · Saved offline")
    hall.stop()
    save(reader, f"{home}rules/gusts/", 3)
    expect(reader.locator("article")).to_contain_text("two spans")
    expect(reader.locator(".news")).to_contain_text("This is now version 3.")
    save(reader, f"{home}v1/rules/gusts/")
    expect(reader.locator("article")).to_contain_text("four spans")
    expect(reader.locator(".news")).to_contain_text("Version 3 is out.")


def test_a_reader_who_missed_a_version_is_told_what_changed_in_both(reader, hall):
    packet = add_event().packet
    save(reader, packet.get_absolute_url())
    publish_event(packet.code, venue="The far field")
    publish_event(packet.code, venue="The far field", contact="The flag tent")
    reader.reload()
    eventually(reader, lambda: reader.evaluate(SEALED) == 2)
    reader.get_by_role("link", name="See what changed").click()
    expect(reader.locator("main")).to_contain_text(re.compile("Since version 1.*far field", re.S))
    hall.stop()
    reader.reload()
    expect(reader.locator("main")).to_contain_text(re.compile("Since version 2.*flag tent", re.S))


def test_a_new_release_replaces_a_copy_and_only_a_refusal_drops_it(reader, hall, monkeypatch):
    home = add_event().packet.get_absolute_url()
    save(reader, home)
    before = set(kept(reader))
    monkeypatch.setattr("rules.views.offline.stamps.release", lambda: "next")
    reader.reload()
    eventually(reader, lambda: before - set(kept(reader)))
    hall.statuses = {"/p/": "502 Bad Gateway"}
    save(reader, home)
    hall.statuses = {"/p/": "451 Unavailable For Legal Reasons"}
    reader.reload()
    expect(reader.locator(".message")).to_contain_text("its saved copy has been removed")
    assert kept(reader) == []


def test_signing_out_clears_what_is_for_members_and_leaves_the_rest(reader, hall, sign_in):
    public = add_event().packet
    closed = publish_event(title="Members' Fly", visibility="members").packet
    editor = member_of("hill")
    editor.memberships.update(role="editor")
    sign_in(reader, editor)
    save(reader, public.get_absolute_url())
    save(reader, closed.get_absolute_url())
    reader.goto(f"/packets/{public.code}/ruling/")
    reader.wait_for_selector("html[data-kept]")
    hall.stop()
    reader.reload()
    expect(reader.locator("textarea").first).to_be_visible()
    save(reader, f"{closed.get_absolute_url()}rules/flags/")

    hall.start()
    reader.goto("/accounts/logout/")
    reader.locator("main").get_by_role("button", name="Sign out").click()
    reader.wait_for_selector(".message.signed-out")
    eventually(reader, lambda: all(name.startswith("errata/public/") for name in kept(reader)))
    assert reader.goto(closed.get_absolute_url()).status == 404
    hall.stop()
    save(reader, public.get_absolute_url())


@pytest.mark.parametrize("with_book", [True, False])
def test_plain_http_offers_one_file_that_works_from_disk(new_page, hall, tmp_path, with_book):
    version = add_event(with_book=with_book)
    page = new_page(**PHONE)

    def relay(route):
        there = re.sub("^http://[^/]+", hall.url, route.request.url)
        route.fulfill(response=route.fetch(url=there))

    page.route("http://laptop.test/**", relay)
    page.goto(f"http://laptop.test{version.get_absolute_url()}")
    expect_state(page, "Version 1 · Not saved")
    expect(page.get_by_text("the site isn't served over HTTPS")).to_be_visible()
    link = page.get_by_role("link", name="Download as one file").get_attribute("href")
    file = tmp_path / "packet.html"
    file.write_bytes(page.request.get(hall.url + link).body())
    hall.stop()

    page, asked = new_page(**PHONE), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(file.as_uri())
    page.locator(".dock").get_by_text("Search").click()
    page.keyboard.type("flgas")
    page.locator(".hits a").first.click()
    rule = page.locator("article:target")
    expect(rule).to_be_in_viewport()
    expect(rule).to_contain_text(HOSTILE)
    assert rule.locator("img").evaluate(IS_DRAWN) == 40
    score(page)
    assert page.title() == "Spring Fly · Errata"
    assert [url for url in asked if not url.startswith("data:")] == [file.as_uri()]

    plain = new_page(java_script_enabled=False)
    plain.goto(file.as_uri())
    plain.locator("#contents").get_by_role("link", name="Collisions").click()
    expect(plain.locator("article:target")).to_contain_text("Only the lower kite plummets.")
