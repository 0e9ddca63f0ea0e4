import pytest

from rules.models import Dependency, ErrataEntry
from rules.tests.builders import add_sheet
from rules.tests.views.managing.samples import GAME, MANAGE, errors, order, rule, settle, states
from rules.tests.views.pages import soup, words

pytestmark = pytest.mark.usefixtures("sheet")


@pytest.mark.parametrize(
    ("way", "slug", "expected"),
    [
        ("down", "faster", "water calmer faster land picnic night torches owls"),
        ("down", "calmer", "water faster land calmer picnic night torches owls"),
        ("up", "picnic", "water faster calmer picnic land night torches owls"),
        ("up", "faster", "faster water calmer land picnic night torches owls"),
        ("up", "night", "water faster calmer land night torches owls picnic"),
        ("up", "owls", "water faster calmer land picnic night owls torches"),
        ("down", "owls", "water faster calmer land picnic night torches owls"),
        ("up", "land", "land picnic night torches owls water faster calmer"),
    ],
)
def test_an_arrow_moves_a_row_one_step_and_keeps_the_focus(editor, way, slug, expected):
    page = editor.post(MANAGE, {way: slug}, follow=True)
    assert order() == expected
    assert [each["id"] for each in soup(page).select("[autofocus]")] == [f"{way}-{slug}"]


def test_a_mod_moves_to_another_section_with_its_parts(editor):
    editor.post(f"{MANAGE}move/night/", {"to": "water:faster"})
    assert order() == "water faster night torches owls calmer land picnic"


def test_moving_what_has_gone_says_so(editor):
    assert "no longer in this sheet" in editor.post(MANAGE, {"up": "gone"}, follow=True).text


def test_a_section_is_added_and_renamed_with_its_examples(editor, client):
    typed = {"title": "Air", "rationale": "For kites.", "before1": "It falls."}
    assert "how it plays" in errors(editor.post(f"{MANAGE}new-section/", typed))
    editor.post(f"{MANAGE}new-section/", typed | {"after1": "It soars."})
    editor.post(f"{MANAGE}sections/air/", typed | {"title": "Sky", "after1": "It glides."})
    page = client.get(f"{GAME}sheets/club/")
    assert words(page, "#air") == "Sky"
    assert all(text in words(page) for text in ("For kites.", "It falls.", "It glides."))


def test_a_mods_parts_are_off_until_it_is_chosen(editor):
    editor.post(f"{MANAGE}new-mod/", {"title": "Sprint", "parts": ["faster", "calmer"]})
    assert order() == "water sprint faster calmer land picnic night torches owls"
    assert states("paddling") == {}
    assert set(states("paddling", "sheets=club&on=sprint")) == {"faster", "calmer"}
    editor.post(f"{MANAGE}mods/sprint/", {"title": "Dash", "parts": "faster", "section": "water"})
    assert set(states("paddling")) == {"calmer"}


def test_an_entry_is_given_a_status_a_section_or_a_mod(editor):
    settle(editor, "faster", status="playtesting", section="land")
    settle(editor, "calmer", mod="night")
    assert order() == "water land picnic night torches owls calmer faster"
    assert states("paddling") == {}


def test_now_official_names_what_absorbed_it(editor):
    errata = "### Entry: Fix\n\nPaddling (p.2RB): Replace the second paragraph with: No rapids."
    add_sheet(errata, "rafts", "errata", group="press", official=True)
    assert "Say which edition" in errors(settle(editor, "calmer", status="now-official"))
    settle(editor, "calmer", status="now-official", absorbed_by="fix")
    assert "calmer" not in states("paddling")
    assert "calmer" in states("paddling", "sheets=club&off=fix")
    settle(editor, "calmer", status="now-official", absorbed_by="RB:1")
    assert str(ErrataEntry.objects.get(slug="calmer").absorbed_by_edition) == "RB:1"


def test_an_entry_is_blocked_without_what_it_needs_or_beside_what_rules_it_out(editor):
    settle(editor, "faster", also_requires="night")
    assert states("paddling")["faster"] == "blocked"
    assert states("paddling", "sheets=club&on=night")["faster"] == "applied"
    settle(editor, "faster", also_excludes="calmer")
    assert states("paddling") == {"faster": "applied", "calmer": "blocked"}


def test_a_circle_is_refused_by_name(editor):
    settle(editor, "faster", also_requires="calmer")
    settle(editor, "calmer", also_requires="picnic")
    refusal = errors(settle(editor, "picnic", also_requires="faster"))
    assert "“Faster” → “Calmer”" in refusal and "“Picnic” → “Faster”" in refusal
    assert Dependency.objects.count() == 2


def test_a_contradiction_is_refused_with_its_chain(editor):
    both = settle(editor, "faster", also_requires="calmer", also_excludes="calmer")
    assert "both need and rule out “Calmer”" in errors(both)
    settle(editor, "faster", also_requires="calmer")
    settle(editor, "calmer", also_requires="owls")
    typed = {"title": "Night", "parts": ["owls"], "also_excludes": "faster"}
    refusal = errors(editor.post(f"{MANAGE}mods/night/", typed))
    assert "“Faster” → “Calmer” → “Owls” → “Night”" in refusal
    assert "“Night” rules out “Faster”" in refusal


def test_another_groups_private_entry_cannot_be_named(editor):
    add_sheet("Voles: New rule: They dig.", "rafts", "den", group="others", private=True)
    assert "Voles" not in editor.get(f"{GAME}entries/faster/settings/").text
    assert errors(settle(editor, "faster", also_requires="den-voles"))


def test_an_entry_is_written_on_top_of_what_it_comes_to_require(editor):
    later = "### Entry: Fastest\n\nPaddling (p.2RB): Replace the first paragraph with: Move nine."
    add_sheet(later, "rafts", "cup", group="paddlers")
    both = "sheets=club,cup"
    assert states("paddling", both)["faster"] == "overridden"
    settle(editor, "fastest", also_requires="faster")
    assert states("paddling", both)["faster"] == "applied"
    assert rule("paddling", both)["text"].startswith("Move nine.")
    settle(editor, "fastest")
    assert states("paddling", both)["faster"] == "overridden"


def test_a_pending_edit_is_flagged(editor):
    entry = ErrataEntry.objects.get(slug="calmer")
    entry.revisions.create(number=2, title="Calmest", kind="balance")
    page = editor.get(MANAGE)
    assert words(page, "#tools-calmer .flag") == words(page, ".flag:-soup-contains(pending)") != ""


def test_an_entry_moved_above_what_it_was_written_on_still_applies(editor):
    stacked = (
        "### Entry: Herons\n\nMooring (p.3RB): Add a paragraph: Feed one heron.\n\n"
        "### Entry: More herons\n\nMooring (p.3RB): Change “one heron” to “both herons”."
    )
    add_sheet(stacked, "rafts", "cup", group="paddlers")
    editor.post(f"{GAME}sheets/cup/manage/", {"up": "more-herons"})
    assert rule("mooring", "sheets=cup")["text"].endswith("Feed both herons.")
