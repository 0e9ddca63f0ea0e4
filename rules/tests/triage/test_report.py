import re
from html import unescape

import pytest
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from rules.models import ErrataEntry
from rules.tests.builders import add_sheet
from rules.tests.people import add_user
from rules.tests.revising import reword
from rules.tests.triage.regatta import GAME, REPORT, add_errata, second_edition


def in_force(client, rule, edition=2):
    url = f"/api/v1{GAME}rules/{rule}/?sheets=club&edition=RB:{edition}"
    return client.get(url).json()["text"]


def link(reply, ending):
    return unescape(re.search(rf'"([^"]*/{ending}[^"]*)"', reply.text)[1])


def press(client, entry, do):
    url = link(client.get(REPORT), rf"{entry}/changes/\d+/decide/")
    return client.post(url, {"do": do}, follow=True)


def open_titles(reply):
    return [each.entry.title for each in reply.context["report"].open]


def test_the_report_puts_what_needs_a_look_first_and_folds_the_rest(
    author, client, django_assert_max_num_queries
):
    second_edition()

    with django_assert_max_num_queries(24):
        reply = client.get(REPORT)

    assert open_titles(reply) == [
        "Free climbing",
        "Worse tangles",
        "Quick repairs",
        "Cheap lanterns",
    ]
    assert [fold[:2] for fold in reply.context["folds"]] == [("Moved", 1), ("Still applies", 1)]
    for shown in ("Printed in 1", "Printed in 2", "<ins>", "as often as it likes", "Confirm all 2"):
        assertContains(reply, shown)


def test_it_is_linked_only_while_there_is_something_to_see(author, client):
    pages = [f"{GAME}sheets/club/", f"{GAME}entries/free-climbing/", "/groups/hill/queue/"]
    assert [REPORT in client.get(page).text for page in pages] == [False] * 3
    assertContains(client.get(REPORT), "Nothing left to do.")

    second_edition()

    assert [REPORT in client.get(page).text for page in pages] == [True] * 3
    assertNotContains(client.get(f"{GAME}entries/faster-kites/"), REPORT)


def test_a_reader_sees_the_report_with_no_buttons(author):
    second_edition()

    reply = Client().get(REPORT)

    assertContains(reply, "Free climbing")
    assertNotContains(reply, 'method="post"')


@pytest.mark.parametrize(("do", "words"), [("keep", "as often as"), ("take", "only once")])
def test_a_decision_settles_the_new_edition_and_leaves_the_old(author, client, do, words):
    second_edition()

    assert "Free climbing" not in open_titles(press(client, "free-climbing", do))

    assert words in in_force(client, "climbing")
    assert "as often as" in in_force(client, "climbing", edition=1)


def test_a_second_press_is_refused_in_words(author, client):
    second_edition()
    url = link(client.get(REPORT), r"free-climbing/changes/\d+/decide/")
    client.post(url, {"do": "keep"})

    assertContains(client.post(url, {"do": "take"}, follow=True), "settled or reworded")
    assert "as often as" in in_force(client, "climbing")


def test_a_decision_never_returns_to_another_site(author, client):
    second_edition()
    url = link(client.get(REPORT), r"free-climbing/changes/\d+/decide/").partition("?")[0]

    assert client.post(f"{url}?next=//example.org/", {"do": "keep"}).url == REPORT


def test_confirming_all_retires_none_if_one_was_reworded_meanwhile(author, client):
    second_edition()
    entries = ErrataEntry.objects.filter(slug__in=["worse-tangles", "quick-repairs"])

    def as_shown():
        return {"revisions": " ".join(str(each.live_revision_id) for each in entries.all())}

    stale = as_shown()
    reword(entries.first(), rationale="Second thoughts.")
    reply = client.post(f"{GAME}now-official/", stale, follow=True)
    assertContains(reply, "has changed since you opened")
    assert {each.status for each in entries.all()} == {"accepted"}

    client.post(f"{GAME}now-official/", as_shown())
    assert {each.status for each in entries.all()} == {"now-official"}


def test_a_change_is_attached_to_a_rule_found_by_typing(author, client):
    second_edition()
    url = link(client.get(REPORT), r"cheap-lanterns/changes/\d+/attach/")

    assertContains(client.get(f"{url}&q=shop"), "Try Market")
    assertContains(client.post(url, {"rule": "night"}), "no such rule")
    assertContains(client.post(url, {"rule": "scoring"}), 'role="alert"')
    assertContains(client.post(url, {"rule": "market"}), "<ins>2</ins>")
    assert "Cheap lanterns" in open_titles(client.get(REPORT))

    reply = client.post(url, {"rule": "market", "confirmed": ""}, follow=True)

    assert "Cheap lanterns" not in open_titles(reply)
    assert "ribbons are 2 coins" in in_force(client, "market")


def test_an_erratum_under_an_entry_gets_the_same_report(author, client):
    add_errata("### Entry: Slower\n\nFlying (p.2RB): Change “three” to “two”.")

    reply = client.get(REPORT)
    assert open_titles(reply) == ["Faster kites"]
    assertContains(reply, "With the erratum")

    assertContains(press(client, "faster-kites", "keep"), "Nothing left to do.")
    assert "five squares" in in_force(client, "flying", edition=1)


def test_with_no_book_on_file_an_entry_on_the_same_rule_is_flagged(db, client):
    add_sheet("### Entry: Ours\n\nRams (p.9RB): Add a paragraph: Rams cost coal.", group="hill")
    ann = add_user("ann", group="hill")
    add_errata("### Entry: Theirs\n\nRams (p.9RB): Replace the first paragraph with: Roll twice.")
    client.force_login(ann)

    reply = client.get(REPORT)
    for shown in ("Roll twice.", "Rams cost coal.", "Ours still holds"):
        assertContains(reply, shown)
    assertNotContains(reply, "Attach elsewhere")
    assert ann.notices.count() == 1
    assertContains(press(client, "ours", "dismiss"), "Nothing left to do.")


def test_a_private_editions_report_is_its_groups_alone(author, client):
    edition = second_edition(group="hill", private=True)

    assertContains(client.get(REPORT), "only once")
    assertContains(Client().get(REPORT), "Nothing left to do.")
    assert Client().get(REPORT, {"edition": str(edition)}).status_code == 404
    assertNotContains(Client().get(f"{GAME}sheets/club/"), REPORT)
