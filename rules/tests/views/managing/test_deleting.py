import pytest

from rules.errors import InputError
from rules.models import Binding, Picture
from rules.tests.builders import add_book, add_sheet
from rules.tests.routes.world import picture
from rules.tests.views.managing.samples import (
    BOOK,
    GAME,
    MANAGE,
    SHEET,
    errors,
    order,
    rule,
    settle,
    states,
)
from rules.tests.views.pages import links, soup, words

pytestmark = pytest.mark.usefixtures("sheet")


def delete(editor, slug):
    return editor.post(f"{MANAGE}delete/{'' if slug == 'club' else f'{slug}/'}", follow=True)


def restore(editor, slug):
    return editor.post(f"{GAME}deleted/", {"restore": slug}, follow=True)


@pytest.mark.parametrize(
    ("slug", "gone"),
    [("club", "sandwich"), ("picnic", "sandwich"), ("water", "river"), ("night", "guard")],
)
def test_what_is_deleted_is_nowhere_until_that_is_undone(editor, slug, gone):
    paths = ["", "changes/", "sheets/club/", "rules/picnics/", "rules/mooring/", "switches/"]
    urls = [f"{GAME}{path}?sheets=club&on=night" for path in paths]
    urls += [f"{GAME}search/?q={gone[:4]}&sheets=club&on=night", f"{MANAGE}download/"]

    def everything():
        return [reply.text if url.endswith("/") else words(reply) for url, reply in replies()]

    def replies():
        return ((url, editor.get(url)) for url in urls)

    before = everything()
    assert gone in str(before)
    undo = soup(delete(editor, slug)).select_one("[name=restore]")
    assert gone not in str(everything())
    restore(editor, undo["value"])
    assert everything() == before


def test_a_deleted_section_leaves_its_entries(editor):
    delete(editor, "water")
    assert order() == "faster calmer land picnic night torches owls"


def test_a_mod_comes_back_with_only_the_parts_that_went_with_it(editor):
    delete(editor, "torches")
    delete(editor, "night")
    assert f"{GAME}deleted/" in links(editor.get(GAME))
    listed = soup(editor.get(f"{GAME}deleted/")).select("[name=restore]")
    assert [each["value"] for each in listed] == ["night", "torches"]
    restore(editor, "night")
    assert order().endswith("night owls")


def test_a_restored_part_brings_back_its_mod(editor):
    delete(editor, "owls")
    delete(editor, "night")
    restore(editor, "owls")
    assert states("mooring") == {} and order().endswith("night torches owls")


def test_nothing_is_written_on_top_of_a_deleted_entry(editor):
    delete(editor, "picnic")
    add_sheet("Picnics: Change “sandwich” to “pear”.", "rafts", "cup", group="paddlers")
    cited = Binding.objects.filter(change__revision__entry__sheet__slug="cup")
    assert [(each.rule, each.placement) for each in cited] == [(None, None)]


def test_a_restored_entry_is_bound_in_an_edition_added_meanwhile(editor):
    delete(editor, "calmer")
    add_book(BOOK.replace("any post", "a post"), "rafts", group="press", edition="2")
    restore(editor, "calmer")
    assert rule("paddling")["text"].endswith("Rapids are harmless.")


def test_an_entry_restored_after_its_sheet_went_public_gets_a_plain_slug(editor):
    add_sheet("Voles: New rule: They dig.", "rafts", "den", group="paddlers", private=True)
    editor.post(f"{GAME}sheets/den/manage/delete/den-voles/")
    editor.post(f"{GAME}sheets/den/manage/public/")
    restore(editor, "den-voles")
    assert rule("voles", "sheets=den")["text"] == "They dig."


def test_what_needs_a_deleted_entry_is_blocked_and_flagged(editor):
    settle(editor, "faster", also_requires="picnic")
    assert "needs something that is deleted" in words(delete(editor, "picnic"), "#tools-faster")
    assert states("paddling")["faster"] == "blocked"
    assert not errors(settle(editor, "faster", requires="picnic"))
    restore(editor, "picnic")
    assert states("paddling")["faster"] == "applied"


def test_readers_are_told_whether_what_is_needed_is_elsewhere_or_gone(editor):
    add_sheet("### Entry: Tolls\n\nTolls: New rule: Pay.", "rafts", "locks", group="paddlers")
    settle(editor, "faster", also_requires="tolls")
    settle(editor, "calmer", also_requires="picnic")
    delete(editor, "picnic")
    reasons = {change["entry"]: change["reason"] for change in rule("paddling")["changes"]}
    assert "“Tolls”, from" in reasons["faster"]
    assert reasons["calmer"] == "This needs something that has been deleted, or isn't public."


def test_a_restore_that_would_close_a_circle_is_refused(editor):
    settle(editor, "faster", also_requires="picnic")
    settle(editor, "picnic", also_requires="calmer")
    delete(editor, "picnic")
    assert not errors(settle(editor, "calmer", also_requires="faster"))
    assert "in a circle" in restore(editor, "picnic").text
    assert "picnic" not in order()


def test_an_import_cannot_require_a_deleted_mod(editor):
    delete(editor, "night")
    with pytest.raises(InputError, match="no other entry or mod"):
        add_sheet("### Entry: Bats\n\nRequires: night\n\nBats: New rule: Duck.", "rafts", "cup")


def test_importing_again_leaves_deleted_things_deleted_and_says_so(editor):
    for slug in ("picnic", "night", "water"):
        delete(editor, slug)
    doubts = add_sheet(SHEET, "rafts", group="paddlers").doubts
    assert order() == "faster calmer land"
    assert sum("stays deleted" in doubt.message for doubt in doubts) == 5


def test_importing_a_download_leaves_deleted_things_restorable(editor):
    for slug in ("picnic", "night"):
        delete(editor, slug)
    add_sheet(editor.get(f"{MANAGE}download/").text, "rafts", group="paddlers")
    for slug in ("picnic", "night"):
        restore(editor, slug)
    assert order() == "water faster calmer land picnic night torches owls"
    assert states("picnics") == {"picnic": "applied"}


def test_a_deleted_sheet_is_not_imported_over(editor):
    delete(editor, "club")
    with pytest.raises(InputError, match="was deleted"):
        add_sheet(SHEET, "rafts", group="paddlers")


@pytest.mark.parametrize(
    ("slug", "text"), [("club", "dull."), ("water", "dull."), ("picnic", "ashore.")]
)
def test_pictures_go_and_come_back_with_their_text(editor, client, slug, text):
    add_sheet(SHEET.replace(text, f"{text} {picture('teal')}"), "rafts", group="paddlers")
    url = f"/pictures/{Picture.objects.get().digest}"
    delete(editor, slug)
    editor.post(f"{MANAGE}details/", {"title": "Saved meanwhile"})
    assert client.get(url).status_code == 404
    restore(editor, slug)
    assert client.get(url).status_code == 200
