from dataclasses import replace

import pytest

from rules.models import EntryRevision, ErrataEntry, Group
from rules.queries.wordings import draft_wording
from rules.tests.builders import add_demo, add_sheet
from rules.tests.editor.pages import Page

EDIT = "entries/tacking/edit/"
SHEET = """
    Tacking: Change “2 points” to “3 points”. Replace the last paragraph with:

    Any boat may tack.
"""


@pytest.fixture
def entry(book):
    return add_sheet(SHEET, group="club").entries[0].entry


def live(entry):
    return draft_wording(ErrataEntry.objects.get(pk=entry.pk).live_revision)


def test_every_demo_entry_opens_and_keeps_all_that_was_not_touched(client, author):
    add_demo()
    for group in Group.objects.exclude(slug="club"):
        author.memberships.create(group=group, role="editor")
    entries = list(ErrataEntry.objects.exclude(sheet__group=None).order_by("pk"))
    assert len(entries) > 30
    for entry in entries[::3]:
        before = live(entry)
        page = Page(client, f"{entry.get_absolute_url()}edit/")
        page.type(title="Retitled").save(warned=True)
        assert replace(live(entry), title=before.title) == before


def test_a_save_with_no_difference_makes_no_revision(entry, open_page):
    open_page(EDIT).save()
    assert entry.revisions.count() == 1


def test_a_change_that_was_left_alone_keeps_its_authors_words(entry, open_page, in_force):
    before, page = live(entry), open_page(EDIT)
    typed = "A boat turns up to 4 points. It then loses 1 speed.\n\nAny boat may tack."
    page.type(text=typed).save()
    assert in_force("tacking")["text"] == typed
    assert before.changes[1] in live(entry).changes


def test_an_unmatched_change_can_be_mended(book, open_page, in_force):
    add_sheet("Tacking: Change “9 points” to “3 points”.", group="club")
    page = open_page(EDIT)
    assert page.press().soup.select("[name=anyway]")
    page.type(old="2 points").save()
    assert "up to 3 points" in in_force("tacking")["text"]


def test_changes_are_added_and_removed(entry, open_page, in_force):
    page = open_page(EDIT).type(another="drifting").press(add="text")
    assert page.fields["r1-text"] == "A boat with no wind moves 1 hex."
    page.type(r1_text="A boat with no wind stays put.", r0_remove="on").save()
    assert in_force("drifting")["text"] == "A boat with no wind stays put."
    assert not in_force("tacking")["changes"]
    assert "no change" in open_page(EDIT).type(r0_remove="on").press().text


def test_a_pending_edit_leaves_readers_the_old_wording_until_it_is_made_live(
    entry, open_page, in_force
):
    url = open_page(EDIT).type(text="Turn freely.", pending="on").save()
    assert "/entries/tacking/" in url
    assert "3 points" in in_force("tacking")["text"]
    page = open_page(EDIT)
    assert page.fields["r0-text"] == "Turn freely."
    del page.fields["pending"]
    page.save()
    assert in_force("tacking")["text"] == "Turn freely."


def test_a_stale_save_shows_both_texts_and_goes_through_the_second_time(entry, open_page, in_force):
    first, second = open_page(EDIT), open_page(EDIT)
    first.type(text="Turn freely.").save()
    stopped = second.type(text="Never turn.").press()
    assert [each.text for each in stopped.soup.select(".typed")] == ["Turn freely.", "Never turn."]
    assert in_force("tacking")["text"] == "Turn freely."
    stopped.save()
    assert in_force("tacking")["text"] == "Never turn."


def test_a_double_click_makes_one_revision(entry, open_page):
    page = open_page(EDIT).type(text="Turn freely.")
    assert page.save() == page.save()
    assert EntryRevision.objects.count() == 2


def test_a_new_rule_keeps_its_link_when_it_is_renamed(book, open_page, in_force):
    open_page("write/?do=new").type(r0_title="Gybing", text="Roll a die.").save()
    open_page("entries/gybing/edit/").type(r0_title="Jibing", text="Roll two.").save()
    assert (in_force("gybing")["title"], in_force("gybing")["text"]) == ("Jibing", "Roll two.")


@pytest.mark.parametrize("junk", ["", "\0", "9" * 5000, "text", "../"])
def test_a_tampered_form_gets_a_page_and_no_error(entry, open_page, junk):
    page = open_page(EDIT).type(text="Turn freely.")
    for name in ("r0-mode", "r0-origin", "r0-rule", "opened", "seen", "kind", "add"):
        assert page.press(**{name: junk}).response.status_code in (200, 302)
