import base64
import datetime

import pytest
from django.core.exceptions import PermissionDenied

from rules.access import OPERATOR, Viewer
from rules.actions.binding.shelf import Shelf
from rules.actions.entries.revisions import add_revision
from rules.actions.games import get_or_create_group
from rules.actions.pictures.storing import Album
from rules.errors import InputError
from rules.importing.sheets import read_sheet
from rules.models import Book, EntryRevision, ErrataEntry, Picture, PictureUse, Sheet
from rules.tests.actions.samples import BOOK, doubts, png, rules_of, slugs, states
from rules.tests.builders import add_book, add_sheet

pytestmark = pytest.mark.django_db

TURN = "### Entry: Turn\n\nTacking: Change “port” to “starboard”.\n\n"
SLOW = "### Entry: Slow\n\nTacking: Replace the second paragraph with:\n\nLose two speed.\n\n"


def entry(title, marker):
    return f"### Entry: {title}\n\n{marker}\n\n{title}: New rule:\n\nText.\n\n"


def test_an_unchanged_import_stores_no_revision_and_keeps_the_details():
    day = datetime.date(2025, 3, 1)
    add_sheet(TURN + SLOW, title="Ours", date=day, group="club", private=True)
    sheet = add_sheet(TURN + SLOW).sheet
    assert EntryRevision.objects.count() == 2
    assert (sheet.title, sheet.date, sheet.is_private) == ("Ours", day, True)


def test_entries_survive_reordering_retitling_and_rewording():
    add_sheet(TURN + SLOW)
    again = add_sheet(SLOW.replace("Slow", "Halt").replace("two speed", "it all") + TURN)
    assert slugs(again) == ["slow", "turn"]
    assert [row.revision.number for row in again.entries] == [2, 1]


def test_another_change_to_the_same_rule_is_another_entry():
    add_sheet(TURN)
    assert slugs(add_sheet(SLOW)) == ["slow"]


def test_a_missing_entry_is_withdrawn_until_it_comes_back():
    add_sheet(TURN + SLOW)
    add_sheet(TURN)
    assert ErrataEntry.objects.get(slug="slow").status == "withdrawn"
    assert add_sheet(TURN + SLOW).entries[1].entry.status == "accepted"


@pytest.mark.parametrize("status", ["draft", "playtesting", "withdrawn"])
def test_a_status_is_kept_unless_stated(status):
    add_sheet(entry("Fog", f"Status: {status}"))
    assert add_sheet(entry("Fog", "")).entries[0].entry.status == status


def test_a_missing_draft_stays_hidden():
    add_sheet(TURN + entry("Fog", "Status: draft"))
    add_sheet(TURN)
    assert ErrataEntry.objects.get(slug="club-fog").status == "draft"


def test_wording_edited_on_the_site_stays_live():
    row = add_sheet(SLOW).entries[0]
    edit = read_sheet(SLOW.replace("two", "three")).entries[0]
    rules, shelf = [row.revision.changes.get().rule], Shelf(row.entry.sheet.game)
    edited = add_revision(row.entry, edit, rules, shelf, Album(OPERATOR))
    assert not add_sheet(SLOW).doubts
    for _ in range(2):
        again = add_sheet(SLOW.replace("two", "four"))
        assert again.entries[0].entry.live_revision == edited
        assert (again.entries[0].revision.number, "pending" in doubts(again)) == (3, True)


def test_a_retitled_section_or_mod_keeps_its_slug():
    text = "## Section: Moves\n\n### Mod: Gales\n\n#" + TURN
    add_sheet(text)
    again = add_sheet(text.replace("Moves", "Sailing").replace("Gales", "Storms"))
    assert [(p.slug, p.title) for p in (*again.sections, *again.mods)] == [
        ("moves", "Sailing"),
        ("gales", "Storms"),
    ]


def test_slugs_are_shared_by_every_switch_of_a_game():
    assert slugs(add_sheet(TURN, slug="secret", group="a", private=True)) == ["secret-turn"]
    first = add_sheet("## Section: Turn\n\n" + TURN)
    assert (slugs(first), first.sections[0].slug) == (["turn"], "club-turn")
    assert slugs(add_sheet(TURN + TURN, slug="other")) == ["other-turn", "other-turn-2"]


def test_another_groups_slug_is_refused():
    add_sheet(TURN, group="a")
    with pytest.raises(InputError, match="is taken"):
        add_sheet(SLOW, group="b")
    with pytest.raises(PermissionDenied):
        add_sheet(SLOW, actor=Viewer.member_of(get_or_create_group("a").pk))


def test_books_are_found_by_any_name_and_made_when_unknown():
    add_book(BOOK, title="Rulebook")
    result = add_sheet(
        "Tacking (rulebook, p. 2): Delete the rule.\n\nOars (p.3SA): Delete the rule."
    )
    assert states(result) == ["applied", "cited"]
    assert sorted(Book.objects.values_list("code", flat=True)) == ["RB", "SA"]
    assert "“SA” is a new book" in doubts(result)


def test_citations_of_one_name_share_a_rule_but_new_rules_do_not():
    text = "Tacking (p.2RB): Delete the last sentence.\n\nSetup: New rule:\n\nDeal."
    assert rules_of(add_sheet(text)) == ["tacking", "setup"]
    assert rules_of(add_sheet(text, slug="other")) == ["tacking", "other-setup"]


def test_a_nameless_citation_is_titled_by_section_and_page():
    result = add_sheet("## Section: Melee\n\nPage 17: Delete the last sentence.")
    change = result.entries[0].changes[0]
    assert (change.rule, change.rule_title) == ("melee-p-17", "Melee, p. 17")


def test_a_bare_name_is_a_note_if_the_book_has_it():
    add_book(BOOK)
    text = "{}: New rule, or a note if it exists:\n\nGo slowly.\n\n"
    result = add_sheet(text.format("Tacking") + text.format("Rowing"))
    assert [row.changes[0].instruction.action for row in result.entries] == ["note", "insert"]
    assert "“Tacking” is already a rule" in doubts(result)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (entry("A", "Requires: B") + entry("B", "Requires: A"), "in a circle"),
        (entry("A", "Requires: Nothing"), "no other entry or mod"),
        (entry("A", "Requires: secret-turn"), "no other entry or mod"),
        (entry("A", "Requires: B\nExcludes: B") + entry("B", ""), "both requires and excludes"),
        (entry("A", "Slug: x") + entry("B", "Slug: x"), "given twice"),
        (entry("A", "Status: now-official"), "say what absorbed it"),
        (TURN.replace("Turn", "Long " * 70), "too long"),
    ],
)
def test_a_sheet_that_makes_no_sense_is_refused_whole(text, message):
    add_sheet(TURN, slug="secret", group="a", private=True)
    with pytest.raises(InputError, match=message):
        add_sheet(text)
    assert not Sheet.objects.filter(slug="club").exists()


def test_an_entry_names_what_absorbed_it():
    edition = add_book(BOOK).edition
    result = add_sheet(entry("A", "Status: now-official\nAbsorbed by: RB:1"))
    assert result.entries[0].entry.absorbed_by_edition == edition


def test_knowing_a_private_pictures_digest_does_not_publish_it():
    data = base64.b64encode(png()).decode()
    add_sheet(f"{TURN}Why: ![Map](data:image/png;base64,{data})", group="a", private=True)
    borrowed = f"{TURN}Why: ![Map](/pictures/{Picture.objects.get().digest})"
    for slug, uses in (("b", 1), ("a", 2)):
        editor = Viewer(roles={get_or_create_group(slug).pk: "editor"})
        add_sheet(borrowed, slug=f"by-{slug}", group=slug, actor=editor)
        assert PictureUse.objects.count() == uses


def test_an_entry_that_comes_back_has_the_status_it_had():
    add_sheet(TURN + entry("Fog", "Status: playtesting"))
    add_sheet(TURN)
    add_sheet(TURN + entry("Fog", "Status: withdrawn"))
    assert add_sheet(TURN + entry("Fog", "")).entries[1].entry.status == "playtesting"


def test_hidden_rules_take_no_slug_that_a_public_one_may_want():
    text = TURN + entry("Fog", "")
    for group in "ab":
        hidden = add_sheet(text, slug=f"secret-{group}", group=group, private=True)
        assert rules_of(hidden) == [f"tacking--{group}", f"fog--{group}"]
    assert rules_of(add_sheet(text)) == ["tacking", "fog"]


def test_rules_made_public_get_plain_slugs_and_the_old_ones_redirect():
    text = TURN + entry("Fog", "")
    add_sheet(text, group="a", private=True)
    result = add_sheet(text, private=False)
    assert rules_of(result) == ["tacking", "fog"]
    moved = result.sheet.game.rules.exclude(merged_into=None)
    assert dict(moved.values_list("slug", "merged_into__slug")) == {
        "tacking--a": "tacking",
        "fog--a": "fog",
    }


BESTIARY = """
## Kraken

**_Bite._** Reach 2 hexes.

**_Lash._** Reach 2 hexes.

## Soaked [Condition]

**Cure Time:** A rest
**Range:** 2 hexes

You are slow.

## Boats

| Boat | Hull cost |
| --- | --- |
| Sloop | 2 GP |

## Crew

**Crew Pay**

| Rank | Wage |
| --- | --- |
| 1 | 5 |
| 2 | 7 |

## Sails

### Canvas

**Sails**

| Sail | Pull |
| --- | --- |
| Jib | 1 |

# Relics

## Sails

Some glow.
"""


@pytest.mark.parametrize(
    ("line", "rule", "names"),
    [
        ("Kraken: change the Lash attack's “2 hexes” to “3 hexes”.", "kraken", ["Lash"]),
        ("Kraken. In the “Lash” section, “2” has been changed to “3”.", "kraken", ["Lash"]),
        ("Soaked condition: Change “slow” to “cold”.", "soaked-condition", []),
        ("Boats table: Change the Sloop's hull cost to 3 GP.", "boats", ["Sloop", "hull cost"]),
        ("Crew Pay table: In the rank 2 row, change Wage to 8.", "crew", ["rank 2", "Wage"]),
        ("Sails table, Jib, Pull column: should be 2.", "canvas", ["Jib", "Pull"]),
        ("Soaked: Change Cure Time to Sunshine.", "soaked-condition", ["Cure Time"]),
        ("Boats table: In the Sloop row, change Hull Cost to 3.", "boats", ["Sloop", "Hull Cost"]),
    ],
)
def test_a_change_lands_however_its_place_is_named(line, rule, names):
    add_book(BESTIARY + BOOK)
    result = add_sheet(f"Tacking: Delete the last sentence.\n\n{line}")
    (change,) = result.entries[1].changes
    assert (change.rule, change.state) == (rule, "applied")
    assert [step.name for step in change.instruction.address if step.name] == names
