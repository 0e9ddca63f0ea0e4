import pytest
from pytest_django.asserts import assertContains, assertNotContains

from rules.importing.drafts import DraftPicture
from rules.models import ErrataEntry
from rules.tests.builders import add_book, add_sheet
from rules.tests.people import add_user
from rules.tests.reusing import reused
from rules.tests.revising import reword
from rules.text.entries import Example, Kind, Question

pytestmark = pytest.mark.django_db

ENTRY = "/games/demo/entries/landings/"
HISTORY = ENTRY + "history/"
RULE = "/games/demo/rules/landing/?sheets=club"
SHEET = "### Entry: Landings\n\nStatus: {}\n\nLanding: Replace with: Stop on {} field."


@pytest.fixture
@reused
def entry():
    add_book("## Landing\n\nStop on any field.\n\n## Flying\n\nMove.")
    add_sheet(SHEET.format("accepted", "a green"), group="club")
    return ErrataEntry.objects.get()


@pytest.fixture
def editor(entry, client):
    user = add_user("wren", group="club")
    client.force_login(user)
    return user


def decide(client, revision, do):
    return client.post(f"{HISTORY}{revision.number}/", {"do": do}, follow=True)


def test_history_shows_who_changed_which_words_newest_first(client, entry):
    author = add_user("wren")
    reword(entry, text="Stop on a muddy field.", author=author)
    reword(
        entry,
        title="1. <b>*Mud*</b>",
        kind=Kind.BALANCE,
        rationale="Rain.",
        questions=(Question("Ice?", "No."),),
        examples=(Example("Puddle", "Dry.", "Wet."),),
    )
    page = client.get(HISTORY).content.decode()
    shown = ["1. &lt;b&gt;*Mud*&lt;/b&gt;", "Balance", "Rain.", "Ice?", "Wet.", "By wren"]
    places = [page.rindex(text) for text in (*shown, "<del>green</del>", "<ins>muddy</ins>")]
    assert places == sorted(places)
    assert "Restore" not in page
    author.delete()
    assertNotContains(client.get(HISTORY), "wren")


@pytest.mark.parametrize("status", ["accepted", "draft"])
def test_a_restored_wording_lands_where_it_did(client, status):
    add_book("## Landing\n\nSlow down.\n\nStop anywhere.")
    change = "Landing: Replace the first paragraph with: Dive."
    add_sheet(f"### Entry: Dives\n\nStatus: {status}\n\n{change}", group="club")
    entry = ErrataEntry.objects.get()
    first = entry.live_revision
    reword(entry, text="Glide.")
    erratum = "Landing: Insert before the first paragraph: Look around."
    add_sheet(erratum, slug="errata", official=True)
    client.force_login(add_user("wren", group="club"))
    client.post(f"{entry.get_absolute_url()}history/{first.number}/", {"do": "restore"})
    rule = client.get(f"/api/v1{RULE}&on={entry.slug}").json()
    assert rule["text"] == "Look around.\n\nDive.\n\nStop anywhere."


def test_restoring_adds_a_revision_and_changes_the_rule(client, entry, editor):
    first = entry.live_revision
    reword(entry, text="Stop on a muddy field.")
    assertContains(decide(client, first, "restore"), "Restored")
    assertContains(client.get(RULE), "green")
    assertContains(decide(client, first, "restore"), "already reads like that")
    entry.refresh_from_db()
    assert (entry.live_revision.number, entry.live_revision.author) == (3, editor)


def test_a_pending_edit_waits_for_an_editor(client, entry, editor):
    pending = reword(entry, text="Stop on a muddy field.", pending=True)
    assertContains(client.get(ENTRY), "An edit is pending")
    assertContains(client.get("/games/demo/sheets/club/"), "An edit is pending")
    assertNotContains(client.get(RULE), "muddy")
    decide(client, pending, "make-live")
    assertContains(client.get(RULE), "muddy")
    assertNotContains(client.get(ENTRY), "An edit is pending")
    assertContains(decide(client, pending, "set-aside"), "no longer pending")


def test_an_edit_that_was_set_aside_can_only_be_restored(client, entry, editor):
    pending = reword(entry, text="Stop on a muddy field.", pending=True)
    assertContains(decide(client, pending, "set-aside"), 'class="moment ', count=2)
    assertContains(client.get(RULE), "green")
    assertNotContains(client.get(ENTRY), "An edit is pending")
    assertContains(decide(client, pending, "make-live"), "no longer pending")
    decide(client, pending, "restore")
    assertContains(client.get(RULE), "muddy")


def test_outsiders_never_see_a_pending_edit_or_its_picture(client, entry):
    picture = DraftPicture("a" * 64, "image/png", 1, 1, b"png")
    url = f"/pictures/{picture.digest}"
    reword(entry, rationale=f"Secret ![Map]({url})", pending=True, pictures=[picture])
    for _ in ("while it is pending", "once a later wording has overtaken it"):
        assertNotContains(client.get(HISTORY), "Secret")
        assertNotContains(client.get(ENTRY), "pending")
        assert client.get(url).status_code == 404
        reword(entry, title="Later")
    client.force_login(add_user("member", group="club", role="member"))
    assertContains(client.get(HISTORY), "Secret")
    assert client.get(url).status_code == 200


@pytest.mark.parametrize(("status", "private"), [("draft", False), ("accepted", True)])
def test_publishing_and_rewording_at_once_keeps_the_hidden_wording_hidden(
    client, entry, status, private
):
    add_sheet(SHEET.format(status, "a secret"), group="club", private=private)
    add_sheet(SHEET.format("accepted", "a muddy"), group="club", private=False)
    page = client.get(HISTORY)
    assertNotContains(page, "secret")
    assertContains(page, "<del>green</del>")


def test_a_long_history_comes_in_pages(client, entry):
    for count in range(21):
        reword(entry, rationale=f"Reason {count}.")
    assertNotContains(client.get(HISTORY), "green")
    assertContains(client.get(HISTORY + "?page=2"), "green")
