import json

import pytest

from rules.access import OPERATOR
from rules.actions.handover import hand_over_game
from rules.actions.packets.publishing import publish_packet
from rules.models import ErrataEntry, Group, Rule, Sheet
from rules.publishing.plans import read_plan
from rules.tests.builders import add_book, add_sheet
from rules.tests.revising import reword
from rules.tests.views.managing.samples import (
    BOOK,
    GAME,
    MANAGE,
    SHEET,
    errors,
    rule,
    settle,
    states,
)
from rules.tests.views.pages import links, soup, words

SOURCE = "https://example.org/errata"
DRAFT = "\n## Section: Plans\n\n### Entry: Otters\n\nStatus: draft\n\nOtters: New rule: They steal."


def test_someone_with_no_group_names_one_and_starts_a_sheet(book, newcomer):
    assert f"{GAME}new-sheet/" in links(newcomer.get(GAME))
    typed = {"title": "Friday rules", "group_name": "Weir Folk"}
    page = newcomer.post(f"{GAME}new-sheet/", typed, follow=True)
    assert "House · Weir Folk · Public" in words(page)
    assert "No entries yet" in words(page)


def test_nobody_starts_a_sheet_for_a_group_that_they_dont_write_for(book, editor):
    editor.post(f"{GAME}new-sheet/", {"title": "Cup", "group": "press"})
    assert Sheet.objects.get().group.slug == "paddlers"


def test_a_refused_sheet_leaves_no_group_behind(book, newcomer):
    typed = {"title": "Ours", "group_name": "Weir Folk", "source": "ftp://example.org/x"}
    assert "starts with https://" in errors(newcomer.post(f"{GAME}new-sheet/", typed))
    assert not Group.objects.filter(name="Weir Folk").exists()


def test_a_private_sheet_leaves_its_plain_slug_free(book, editor, curator):
    editor.post(f"{GAME}new-sheet/", {"title": "Cup", "group": "paddlers", "private": "on"})
    reply = curator.post(f"{GAME}new-sheet/", {"title": "Cup", "group": "press"})
    assert reply.url == f"{GAME}sheets/cup/manage/"


def test_details_are_saved_and_a_stale_save_is_stopped(sheet, editor, client):
    seen = soup(editor.get(f"{MANAGE}details/")).select_one("[name=seen]")["value"]
    typed = {"title": "<b>Ours", "intro": "Hello.", "closing": "Bye.", "date": "2027-03-06"}
    editor.post(f"{MANAGE}details/", typed | {"seen": seen, "credit": "By the committee"})
    page = words(client.get(sheet.get_absolute_url()))
    assert all(text in page for text in ("<b>Ours", "Hello.", "Bye.", "6 March 2027", "committee"))
    stale = editor.post(f"{MANAGE}details/", {"title": "Theirs", "seen": seen})
    assert "saved from another page" in errors(stale)


def test_official_errata_are_public_and_name_their_source(book, curator):
    typed = {"title": "Fixes", "group": "press", "is_errata": "on"}
    assert "name their source" in errors(curator.post(f"{GAME}new-sheet/", typed))
    typed["source"] = SOURCE
    assert "are public" in errors(curator.post(f"{GAME}new-sheet/", typed | {"private": "on"}))
    curator.post(f"{GAME}new-sheet/", typed)
    assert Sheet.objects.get().is_official
    assert "are public" in errors(curator.post(f"{GAME}sheets/fixes/manage/private/"))


def enter(editor):
    editor.post(f"{MANAGE}details/", {"title": "Fixes", "is_errata": "on", "source": SOURCE})


def test_errata_that_another_group_enters_are_never_called_official(sheet, editor, client):
    enter(editor)
    plan = {"game": "rafts", "group": "paddlers", "title": "Regatta", "sheets": ["club"]}
    packet = publish_packet(OPERATOR, read_plan(json.dumps(plan))).get_absolute_url()
    paths = ["", "sheets/club/", "entries/faster/", "entries/owls/", "rules/paddling/", "changes/"]
    urls = [f"{GAME}{path}?sheets=club" for path in paths] + [packet, f"{packet}rules/paddling/"]
    for url in urls:
        page = words(client.get(url))
        assert "Errata entered by Paddlers" in page and "Official errata" not in page, url
    assert "two spaces" in rule("paddling")["official"]


def test_adopted_errata_are_official_and_keep_their_links_and_credit(sheet, editor, curator):
    enter(editor)
    assert f"{MANAGE}adopt/" in links(curator.get(sheet.get_absolute_url()))
    curator.post(f"{MANAGE}adopt/")
    assert "five spaces" in rule("paddling", "")["official"]
    page = words(curator.get(sheet.get_absolute_url()))
    assert "Official errata · Press" in page and "Entered by Paddlers." in page
    assert (editor.get(MANAGE).status_code, curator.get(MANAGE).status_code) == (403, 200)


def test_the_api_says_who_entered_errata_until_they_are_adopted(sheet, editor, curator):
    enter(editor)
    assert {change["entered_by"] for change in rule("paddling")["changes"]} == {"Paddlers"}
    curator.post(f"{MANAGE}adopt/")
    assert {change["entered_by"] for change in rule("paddling")["changes"]} == {None}


def test_adopted_changes_bind_to_the_printed_text(book, editor, curator):
    first = "Paddling (p.2RB): Insert before the first paragraph: Put on a helmet."
    add_sheet(first, "rafts", "errata", group="press", official=True)
    add_sheet("Paddling (p.2RB): Delete the second paragraph.", "rafts", group="paddlers")
    assert "Rapids" in rule("paddling")["text"]
    enter(editor)
    curator.post(f"{MANAGE}adopt/")
    assert rule("paddling", "")["text"] == "Put on a helmet.\n\nMove two spaces. Then rest."


def test_adopting_leaves_drafts_with_the_group_that_wrote_them(book, editor, curator):
    add_sheet(SHEET + DRAFT, "rafts", group="paddlers")
    enter(editor)
    curator.post(f"{MANAGE}adopt/")
    assert "Otters" not in words(curator.get(MANAGE)) and "Plans" not in words(curator.get(MANAGE))
    assert curator.get(f"{GAME}entries/club-otters/").status_code == 404
    assert "Drafts from Fixes" in words(editor.get(f"{GAME}entries/club-otters/"))


@pytest.mark.parametrize("how", ["adoption", "handover"])
def test_a_new_owner_reads_no_wording_that_was_never_public(book, editor, curator, how):
    game, is_handover = book.edition.book.game, how == "handover"
    if is_handover:
        hand_over_game(OPERATOR, game, Group.objects.get(slug="paddlers"))
    add_sheet(DRAFT, "rafts", group="paddlers")
    entry = ErrataEntry.objects.get()
    reword(entry, text="They swim.")
    settle(editor, entry.slug)
    reword(entry, text="They dive.")
    reword(entry, text="They bite.", pending=True)
    enter(editor)
    if is_handover:
        hand_over_game(OPERATOR, game, Group.objects.get(slug="press"))
    else:
        curator.post(f"{MANAGE}adopt/")
    url = entry.get_absolute_url()
    for page in ("history/", "edit/", *(f"edit/?revision={number}" for number in range(1, 7))):
        seen = curator.get(url + page).text
        assert "They" in seen and "steal" not in seen and "bite" not in seen
    assert curator.post(f"{url}history/1/", {"do": "restore"}).status_code == 404
    assert "swim" in curator.get(f"{url}history/").text
    assert all(word in editor.get(f"{url}history/").text for word in ("steal", "bite"))
    assert rule("otters", "")["text"] == "They dive."


def test_house_rules_cannot_be_adopted(sheet, curator):
    assert "can be adopted" in errors(curator.post(f"{MANAGE}adopt/", {"source": SOURCE}))


def test_going_public_says_what_it_publishes_and_gives_rules_plain_slugs(book, editor):
    quoting = "### Entry: Tweak\n\nWeirs (p.9XP): Change “high” to “low”.\n"
    add_sheet(quoting + SHEET + DRAFT, "rafts", group="paddlers", private=True)
    page = words(editor.get(f"{MANAGE}public/"))
    assert "its 6 entries" in page and "quote: Tweak" in page and "your 1 draft" in page
    editor.post(f"{MANAGE}public/")
    assert rule("picnics")["text"] == "Eat a sandwich ashore."
    assert states("weirs") == {"club-tweak": "cited"}
    assert not Rule.objects.filter(slug="otters").exists()
    old = editor.get(f"{GAME}rules/picnics--paddlers/?sheets=club")
    assert old.url == f"{GAME}rules/picnics/?sheets=club"


def test_a_revealed_citation_meets_the_public_rule_of_its_name(book, editor):
    change = "Weirs (p.9XP): Add a paragraph: Duck."
    add_sheet(change, "rafts", "first", group="others", private=True)
    add_sheet(change, "rafts", group="paddlers", private=True)
    add_sheet(change.replace("Duck", "Jump"), "rafts", "third", group="others")
    editor.post(f"{MANAGE}public/")
    assert len(states("weirs", "sheets=club,third")) == 2


def test_leaving_draft_gives_a_rule_its_plain_slug(book, editor):
    add_sheet(DRAFT, "rafts", group="paddlers")
    settle(editor, "club-otters")
    assert rule("otters")["text"] == "They steal."


def test_leaving_draft_shows_nothing_of_a_draft_beneath(book, editor):
    drafts = (
        "### Entry: One\n\nStatus: draft\n\nMooring (p.3RB): Add a paragraph: Bribe the heron.\n\n"
        "### Entry: Two\n\nStatus: draft\n\nMooring (p.3RB): Replace the second paragraph with: No."
    )
    add_sheet(drafts, "rafts", group="paddlers")
    settle(editor, "club-two")
    assert states("mooring") == {"club-two": "unmatched"}
    assert "heron" not in str(rule("mooring"))


def test_going_private_hides_the_sheet(sheet, editor, client):
    assert client.get(sheet.get_absolute_url()).status_code == 200
    editor.post(f"{MANAGE}private/")
    assert client.get(sheet.get_absolute_url()).status_code == 404


@pytest.mark.parametrize("private", [False, True])
@pytest.mark.parametrize(("view", "path"), [("", "sheets/club/"), ("changes", "changes/")])
def test_the_preview_is_what_a_visitor_will_read(editor, client, private, view, path):
    add_book(BOOK, "rafts", group="paddlers", private=True)
    add_sheet(SHEET + DRAFT, "rafts", group="paddlers", private=private)
    assert "Then rest" in words(editor.get(f"{GAME}changes/?sheets=club"))
    preview = editor.get(f"{MANAGE}preview/?view={view}")
    assert Sheet.objects.get().is_private == private
    assert client.get(f"{GAME}sheets/club/").status_code == (404 if private else 200)
    assert not soup(preview).select("#as-visitor [href]")
    editor.post(f"{MANAGE}public/")
    shown = words(preview, "#as-visitor")
    assert shown == words(client.get(f"{GAME}{path}?sheets=club"))
    assert "five spaces" in shown and "Then rest" not in shown and "Otters" not in shown


def test_the_download_imports_as_the_same_sheet(sheet, editor):
    enter(editor)
    reply = editor.get(f"{MANAGE}download/")
    assert reply["Content-Disposition"] == 'attachment; filename="club.md"'
    copy = add_sheet(reply.text, "canoes", group="paddlers")
    assert copy.sheet.is_entered
    assert editor.get("/games/canoes/sheets/club/manage/download/").text == reply.text


def test_only_its_editors_are_offered_the_tools(sheet, editor, curator, client):
    settings = f"{GAME}entries/faster/settings/"
    for url, tool in ((sheet.get_absolute_url(), MANAGE), (f"{GAME}entries/faster/", settings)):
        assert [tool in links(who.get(url)) for who in (editor, curator, client)] == [1, 0, 0]
