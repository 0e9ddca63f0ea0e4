import pytest

from rules.models import Binding
from rules.tests.actions.samples import BOOK, doubts, rules_of, states
from rules.tests.builders import add_book, add_sheet

pytestmark = pytest.mark.django_db

FOG = "### Entry: Fog\n\nFog: New rule:\n\nBoats see three hexes.\n\n"
THICK = "### Entry: Thick\n\nFog: Change “three” to “two”.\n\n"
OPENING = "Tacking: Add a paragraph at the start:\n\nCall out first."


def live_binding(row):
    return Binding.objects.get(change__revision=row.revision)


def test_a_house_change_binds_to_the_official_text():
    add_book(BOOK)
    add_sheet("Drifting: Change “two hexes” to “three cables”.", slug="errata", official=True)
    assert states(add_sheet("Drifting: Change “cables” to “leagues”.")) == ["applied"]


def test_a_house_change_never_binds_to_another_groups_wording():
    add_book(BOOK)
    add_sheet("Drifting: Change “two hexes” to “three cables”.", slug="other")
    result = add_sheet("Drifting: Change “cables” to “leagues”.")
    assert states(result) == ["unmatched"]
    assert result.entries[0].changes[0].reason in doubts(result)


def test_an_official_change_binds_to_print_or_else_to_earlier_errata():
    add_book(BOOK)
    add_sheet(OPENING, slug="first", official=True)
    text = "Tacking: Delete the first paragraph.\n\nTacking: Change “Call out” to “Shout”."
    result = add_sheet(text, slug="second", official=True)
    assert states(result) == ["applied", "applied"]
    deletion = Binding.objects.get(change__instruction__action="delete")
    assert deletion.placement["expected"] == "Turn the boat to port."


def test_a_new_revision_leaves_unchanged_changes_where_they_were():
    add_book(BOOK)
    text = "### Entry: Cut\n\nTacking: Delete the first paragraph.\n\n"
    before = live_binding(add_sheet(text).entries[0])
    add_sheet(OPENING, slug="errata", official=True)
    row = add_sheet(text + "Why: It was slow.").entries[0]
    assert (row.revision.number, live_binding(row).placement) == (2, before.placement)


def test_an_unmatched_change_is_tried_again_on_the_next_import():
    add_book(BOOK)
    text = "Tacking: Change “Call out” to “Shout”."
    assert states(add_sheet(text)) == ["unmatched"]
    add_sheet(OPENING, slug="errata", official=True)
    assert states(add_sheet(text)) == ["applied"]


def test_a_change_is_written_on_top_of_an_entry_that_it_requires():
    add_book(BOOK)
    result = add_sheet(
        "### Entry: Far\n\nRequires: Calm\n\nDrifting: Change “two” to “six”.\n\n"
        "### Entry: Calm\n\nDrifting: Replace the first paragraph with:\n\nBoats slide two hexes."
    )
    far, calm = (live_binding(row).placement for row in result.entries)
    assert far["needs"] == [calm["fingerprint"]]
    assert states(result) == ["applied", "applied"]


def test_a_change_to_an_added_rule_needs_no_edition():
    add_book(BOOK)
    result = add_sheet(THICK + FOG)
    assert (rules_of(result), states(result)) == (["fog", "fog"], ["applied", "applied"])
    assert live_binding(result.entries[0]).edition is None


def test_a_change_follows_the_added_rule_that_it_edits():
    add_sheet(FOG + THICK)
    reworded = add_sheet(FOG.replace("Boats see", "Crews can see") + THICK)
    assert (rules_of(reworded), states(reworded)) == (["fog", "fog"], ["applied", "applied"])
    assert states(add_sheet(THICK)) == ["unmatched"]
    assert states(add_sheet(FOG + THICK)) == ["applied", "applied"]


def test_another_groups_private_rule_cannot_be_cited():
    add_sheet(FOG, slug="secret", group="a", private=True)
    result = add_sheet(THICK)
    assert (rules_of(result), states(result)) == (["fog"], ["cited"])


def test_with_no_book_a_replaced_rule_supplies_the_text():
    add_sheet("Oars (p.3RB): Replace with:\n\nRow two hexes.", slug="errata", official=True)
    assert states(add_sheet("Oars (p.3RB): Change “two” to “four”.")) == ["applied"]


def test_a_new_rule_finds_its_place_or_raises_a_doubt():
    add_book(BOOK)
    text = "{}: New rule after {}:\n\nText.\n\n"
    places = [("Gybing", "Tacking"), ("Luffing", "Gybing"), ("Rowing", "Oars")]
    result = add_sheet("".join(text.format(*place) for place in places))
    besides = [live_binding(row).beside for row in result.entries]
    assert [rule and rule.slug for rule in besides] == ["tacking", "gybing", None]
    assert [doubt.message[:7] for doubt in result.doubts] == ["Rowing:"]


def test_a_change_under_an_officially_deleted_rule_is_blocked():
    add_book(BOOK)
    add_sheet("Combat: Delete the rule.", slug="errata", official=True)
    assert states(add_sheet("Ramming: Change “Both” to “All”.")) == ["blocked"]


def test_a_dangling_reference_raises_a_doubt():
    add_book(BOOK)
    result = add_sheet("Fog: New rule:\n\nSlow down (see Drifting). For lamps, see Lanterns.")
    assert len(result.doubts) == 1
    assert "“Lanterns”" in doubts(result)


def test_a_sheet_that_is_imported_again_into_another_layer_binds_as_that_layer_does():
    add_book(BOOK)
    add_sheet("Drifting: Change “two” to “three”.", slug="errata", official=True)
    ours = "Drifting: Change “two” to “four”."
    assert states(add_sheet(ours, official=True)) == ["applied"]
    assert states(add_sheet(ours, official=False)) == ["unmatched"]
