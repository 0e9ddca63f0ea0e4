import pytest

from rules.access import OPERATOR
from rules.actions.packets.drafts import save_plan
from rules.actions.sheets.deleting import delete
from rules.models import ErrataEntry, Game, PacketVersion, Sheet
from rules.tests.builders import add_book, add_sheet
from rules.tests.kites import BOOK
from rules.tests.views.pages import HTMX, links, soup, words


def test_editors_switches_add_up_and_sheets_can_be_reordered(editor, colleague, home, plan):
    url = f"{home}rules/"
    editor.post(url, {"turn": "on:rivals"})
    colleague.post(url, {"turn": "on:night-flying"})
    page = editor.post(url, {"turn": "off:strong-gusts"}, headers=HTMX)
    assert (plan()["on"], plan()["off"]) == (["night-flying"], ["strong-gusts"])
    editor.post(url, {"turn": soup(page).select_one("#down-club")["value"]})
    assert plan()["sheets"] == ["rivals", "club"]


def test_a_mod_takes_a_usual_label_or_own_words(editor, home, plan):
    url, mod = f"{home}rules/", {"mod": "night-flying"}
    editor.post(url, {"turn": "on:night-flying"})
    editor.post(url, mod | {"words": "Ignored", "usual": "Round 2 only"})
    assert plan()["labels"] == {"night-flying": "Round 2 only"}
    refused = editor.post(url, mod | {"words": "long " * 20})
    assert soup(refused).select_one("[name=words]")["value"] == "long " * 20
    editor.post(url, mod | {"words": "After <dusk>"})
    assert "After <dusk>" in words(editor.get(home))
    editor.post(url, mod | {"words": "After <dusk>", "usual": ""})
    assert plan()["labels"] == {}


def test_an_edition_is_chosen_and_can_go_back_to_the_usual_one(editor, home, plan):
    add_book(BOOK.replace("are cut", "are knotted"), edition="2")
    for name, ending in [("1", "are cut"), ("2", "are knotted")]:
        editor.post(f"{home}rules/", {"turn": f"edition:RB:{name}"})
        assert ending in words(editor.get(f"{home}preview/rules/tangles/"))
    editor.post(f"{home}rules/", {"turn": "edition:RB:"})
    assert plan()["editions"] == {}


def test_a_deleted_sheet_is_pointed_out_and_left_out_in_one_tap(editor, home, plan):
    delete(OPERATOR, Sheet.objects.get(slug="club"))
    assert "has since been deleted" in words(editor.get(f"{home}rules/"))
    editor.post(f"{home}rules/", {"turn": "tidy:"})
    assert plan()["sheets"] == []


def test_a_mod_that_was_withdrawn_can_be_left_out_though_it_has_no_switch(editor, home, plan):
    editor.post(f"{home}rules/", {"turn": "on:night-flying"})
    ErrataEntry.objects.filter(mod__slug="night-flying").update(status="withdrawn")
    Game.objects.get().raise_counter()
    assert "No preview yet" in words(editor.get(f"{home}preview/"))
    assert "Leave it out" in words(editor.get(f"{home}rules/"))
    editor.post(f"{home}rules/", {"turn": "tidy:"})
    assert plan()["on"] == []


def test_the_preview_shows_unsaved_words_and_publishes_nothing(editor, home, plan):
    page = editor.post(f"{home}preview/", {"venue": "The <b>hill</b>", "date": "soon"})
    assert "The <b>hill</b>" in words(page)
    assert not plan().get("venue")
    assert "frame-ancestors 'self'" in page["Content-Security-Policy"]
    assert f"{home}preview/rules/collisions/" in links(page)
    assert not [link for link in links(page) if link.startswith("/p/")]
    assert "lower kite plummets" in words(editor.get(f"{home}preview/changes/"))
    assert not PacketVersion.objects.exists()


def test_the_preview_shows_a_private_book_only_if_the_packet_is_for_members(editor, draft, home):
    add_book("## Storms (p. 5)\n\nA storm has an eye.", code="XP", group="hill", private=True)
    add_sheet("Storms (p.5XP): Add a paragraph: It howls.", slug="storms", group="hill")
    editor.post(f"{home}rules/", {"turn": "on:storms"})
    search = f"{home}preview/search/?q=storm"
    assert "howls" in words(editor.get(search))
    assert "an eye" not in words(editor.get(search))
    save_plan(OPERATOR, draft, visibility="members")
    assert "an eye" in words(editor.get(search))


@pytest.mark.parametrize("path", ["", "rules/", "details/", "preview/"])
def test_a_page_takes_few_queries(editor, home, path, django_assert_max_num_queries):
    editor.get(home + path)
    with django_assert_max_num_queries(10):
        assert editor.get(home + path).status_code == 200
