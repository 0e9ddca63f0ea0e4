import re

import pytest
from django.core.exceptions import PermissionDenied
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from rules.access import OPERATOR
from rules.actions.books.editions import remove_edition
from rules.actions.packets.rulings import Decision, add_ruling
from rules.actions.pictures.uploads import upload_picture
from rules.actions.takedowns.deciding import lift, take_down
from rules.errors import InputError
from rules.models import ModerationLog, Picture, PictureUse, Report, Takedown
from rules.publishing.frozen import FrozenReading
from rules.tests.builders import add_book, add_sheet
from rules.tests.pictures import picture_bytes
from rules.tests.takedowns.site import (
    BOOK,
    IN_BOOK,
    IN_SHEET,
    PASSAGE,
    SHEET,
    copy_first_entry,
    publish,
)

REASON = "A <b>claim</b> was upheld."
SHOWN = "A &lt;b&gt;claim&lt;/b&gt; was upheld."


def rules_of(client, site):
    packet = client.get(f"/api/v1/packets/{site.packet.code}/").json()
    return {rule["title"]: rule for rule in packet["rules"]}


def test_a_packet_reads_as_cited_only_without_its_book(site, client):
    take_down(site.administrator, site.edition, REASON)
    flying = rules_of(client, site)["Flying"]
    assert (flying["printed"], flying["text"]) == (None, None)
    assert {change["state"] for change in flying["changes"]} == {"cited"}
    root = site.packet.get_absolute_url()
    page = client.get(f"{root}rules/flying/")
    for words in ("Change “three” to “nine”", "open Rulebook p. 2", SHOWN):
        assertContains(page, words)
    assertContains(client.get(root), "Kites may hover.")
    assertContains(client.get(f"{root}rules/the-{IN_BOOK}/"), SHOWN, status_code=451)
    picture = PictureUse.objects.get(edition=site.edition).picture
    assert client.get(picture.get_absolute_url()).status_code == 451


def test_a_rule_that_lost_a_change_says_so_and_shows_no_mixture(site, client):
    take_down(site.administrator, site.sheet, REASON)
    rules = rules_of(client, site)
    assert rules["Flying"]["text"] is None
    assert REASON in rules["Flying"]["notices"][0]
    assert IN_BOOK in rules["Flying"]["printed"]
    assert (rules["Tides"]["text"], "notices" in rules["Tides"]) == ("The sea comes in.", False)
    page = client.get(f"{site.packet.get_absolute_url()}rules/flying/")
    assertContains(page, "A change to this rule has been taken down")
    assertContains(page, "Change “three” to “nine”")
    assertContains(client.get("/games/demo/rules/flying/?sheets=hill"), SHOWN)


def test_a_book_that_lives_on_only_in_packets_can_be_taken_down(site, client, client_of):
    book = site.edition.book
    remove_edition(OPERATOR, site.edition)
    administrator, url = client_of(site.administrator), f"/takedowns/new/book/{book.pk}/"
    assertContains(administrator.get(f"/takedowns/new/packet/{site.packet.code}/"), url)
    administrator.post(url, {"reason": REASON})
    assertNotContains(client.get(f"{site.packet.get_absolute_url()}rules/flying/"), IN_BOOK)


@pytest.mark.parametrize("with_copies", [True, False])
def test_copies_go_only_if_the_administrator_says_so(site, client, client_of, with_copies):
    copy = copy_first_entry(site)
    version = publish(sheets=[copy.sheet.slug])
    administrator, url = client_of(site.administrator), f"/takedowns/new/sheet/{site.sheet.pk}/"
    assertContains(administrator.get(url), f"Slow {IN_SHEET} ({copy.sheet.title})")
    administrator.post(url, {"reason": REASON} | ({"with_copies": "on"} if with_copies else {}))
    for page in (f"{version.get_absolute_url()}changes/", copy.sheet.get_absolute_url()):
        assert (IN_SHEET in client.get(page).text) is not with_copies
    assert client.get(copy.get_absolute_url()).status_code == (451 if with_copies else 200)
    assert ("taken down" in client_of(site.organiser).get("/groups/beach/").text) is with_copies


def test_entries_that_repeat_a_books_passage_can_go_with_it(site, client):
    add_sheet(
        f"### Entry: Lost\n\np.4RB: Replace with: {PASSAGE}, alas.", slug="echo", group="hill"
    )
    root = publish(sheets=["echo", "beach"]).get_absolute_url()
    take_down(site.administrator, site.edition, REASON, with_copies=True)
    for url in (f"{root}changes/", "/games/demo/changes/?sheets=echo,beach"):
        assertNotContains(client.get(url), IN_BOOK)
        assertContains(client.get(url), "Some entries of these rules have been taken down")
        assertContains(client.get(url), "Stop anywhere.")


def test_what_is_down_cannot_be_brought_in_again(site):
    upload = upload_picture(site.owner, picture_bytes("pink"), "pink.png")
    for thing in (site.edition, site.sheet, site.packet, upload):
        take_down(site.administrator, thing, REASON)
    attempts = [
        lambda: add_book(BOOK, edition="1", group="press"),
        lambda: add_book(BOOK, "another-game", "XX"),
        lambda: add_sheet(SHEET, slug="hill", group="hill"),
        lambda: publish(site.packet.code),
        lambda: add_ruling(site.organiser, site.packet, Decision("again", "No.")),
        lambda: upload_picture(site.organiser, picture_bytes("pink"), "other.png"),
    ]
    for attempt in attempts:
        with pytest.raises(InputError, match="was upheld"):
            attempt()
    with pytest.raises(InputError):
        copy_first_entry(site)
    with pytest.raises(InputError, match="already been taken down"):
        take_down(site.administrator, site.sheet, REASON)


def test_a_ruling_or_reindexing_during_a_takedown_loses_nothing(site, client):
    takedown = take_down(site.administrator, site.edition, REASON)
    add_ruling(site.organiser, site.packet, Decision("later", "No hovering.", "flying"))
    call_command("rebuild_index", verbosity=0)
    root = site.packet.get_absolute_url()
    assertNotContains(client.get(root), IN_BOOK)
    lift(site.administrator, takedown, "Withdrawn.")
    assertContains(client.get(f"{root}search/?q=lost"), f"The {IN_BOOK}")


def test_browsers_ask_again_for_a_picture_and_get_a_stand_in(site, client):
    url = f"/pictures/{site.digest}"
    first = client.get(url)
    assert first["Cache-Control"] == "max-age=0, must-revalidate"
    asked = {"If-None-Match": first["ETag"], "Accept": "image/webp,*/*"}
    assert client.get(url, headers=asked).status_code == 304
    take_down(site.administrator, Picture.objects.get(pk=site.digest), REASON)
    assertContains(client.get(url, headers=asked), "<svg", status_code=451)
    assertContains(client.get(f"{url}/small"), SHOWN, status_code=451)


def test_a_logo_and_an_icon_go_with_their_picture(site, client):
    icon = site.packet.game.icons.get().picture
    root = publish(logo=icon.get_absolute_url()).get_absolute_url()
    pages = [root, f"{root}rules/flying/", f"{root}bundle.json", "/games/demo/rules/flying/"]
    assert all(icon.pk in client.get(url).text for url in pages)
    take_down(site.administrator, icon, REASON)
    assert not any(icon.pk in client.get(url).text for url in pages)


def test_from_a_report_to_a_takedown_and_back(site, client, client_of):
    report = Report.objects.create(kind="sheet", key=site.sheet.pk, ground="copyright")
    administrator, owner = client_of(site.administrator), client_of(site.owner)
    form = re.search(r'/takedowns/new/[^"]+', administrator.get(report.get_absolute_url()).text)[0]
    assertContains(administrator.get(site.sheet.get_absolute_url()), form)
    assertNotContains(owner.get(site.sheet.get_absolute_url()), form)
    assertContains(administrator.post(form, {"reason": " "}), "required")
    administrator.post(form, {"reason": REASON})
    takedown = Takedown.objects.get()
    page = takedown.get_absolute_url()
    assertContains(owner.get(site.sheet.get_absolute_url()), page, status_code=451)
    assertContains(owner.get(page), SHOWN)
    with pytest.raises(PermissionDenied):
        lift(site.owner, takedown, "It is ours.")
    assertRedirects(administrator.post(page, {"reason": "Withdrawn."}), "/takedowns/")
    assert client.get(site.sheet.get_absolute_url()).status_code == 200
    lines = ModerationLog.objects.order_by("pk").values_list("act", "group__slug")
    assert list(lines) == [("took-down", "hill"), ("restored", "hill")]


def test_takedowns_add_no_query_to_a_rule_or_a_kept_page(site, client, client_of):
    root, reader = site.packet.get_absolute_url(), client_of(site.owner)
    visits = [
        (client, root),
        (reader, f"{root}rules/tides/"),
        (client, "/games/demo/rules/flying/"),
    ]

    def queries(who, url):
        who.get(url)
        with CaptureQueriesContext(connection) as made:
            assert who.get(url).status_code == 200
        return len(made)

    before = [queries(*visit) for visit in visits]
    take_down(site.administrator, site.sheet, REASON)
    assert [queries(*visit) for visit in visits] == before
    assert before[0] == 1


def test_saved_copies_stop_quoting_a_sheet_that_only_the_version_before_used(site, client):
    root = publish(site.packet.code).get_absolute_url()
    files = [f"{root}bundle.json", f"{root}packet.html"]
    stamp = client.get(f"{root}offline.json").json()["stamp"]
    for url in files:
        assertContains(client.get(url), f"feed the {IN_SHEET}")
    take_down(site.administrator, site.sheet, REASON)
    assert client.get(f"{root}offline.json").json()["stamp"] != stamp
    for url in files:
        assertNotContains(client.get(url), f"feed the {IN_SHEET}")


def test_republishing_during_a_takedown_carries_rulings_as_published(site, client):
    text = f"Like this: ![A square](/pictures/{site.digest})"
    add_ruling(site.organiser, site.packet, Decision("later", text))
    takedown = take_down(site.administrator, Picture.objects.get(pk=site.digest), REASON)
    version = publish(site.packet.code, venue="The dunes")
    assert FrozenReading(version).rulings[-1].text == "Like this: (Picture taken down)"
    lift(site.administrator, takedown, "Withdrawn.")
    assert FrozenReading(version).rulings[-1].text == text


def test_a_ruling_carried_off_a_book_that_is_down_does_not_bring_its_heading(site, client):
    take_down(site.administrator, site.edition, REASON)
    page = client.get(publish(site.packet.code, venue="The dunes").get_absolute_url())
    assertContains(page, "Kites may hover.")
    assertNotContains(page, IN_BOOK)


def test_a_ruling_keeps_its_rule_in_an_edition_that_replaces_one_that_is_down(site):
    add_book(f"{BOOK}\nMind the gulls.\n", title="Rulebook", edition="2", group="press")
    take_down(site.administrator, site.edition, REASON)
    reading = FrozenReading(publish(site.packet.code, editions={"RB": "2"}))
    assert reading.contents[reading.rulings[0].rule].title == f"The {IN_BOOK}"
