"""The stats and parts that an item names are kept, and guessed names are doubted."""

import pytest

from rules.importing.sheets import read_sheet
from rules.tests.importing.sheets.test_instructions import changes_of, summary
from rules.text.binding.binder import bind
from rules.text.placement import ActiveChange, Miss
from rules.text.resolver import merge


@pytest.mark.parametrize(
    "printed",
    [
        "| Speed | Armour |\n| --- | --- |\n| 4 | @ |",
        "**Speed:** 4\n\n**Armour:** @",
        "A barge moves 4 hexes. Its armour is @.",
    ],
)
@pytest.mark.parametrize(
    "written",
    ["Armour should be 6, not 4.", "Armour changed from 4 to 6.", "Raise its armour from 4 to 6."],
)
def test_a_stat_change_lands_on_its_stat_though_the_number_repeats(written, printed):
    [change] = changes_of(f"Page 9, Barge: {written}")
    before = printed.replace("@", "4")
    placement = bind(change.instruction, before)
    merged = merge(before, [ActiveChange(1, "Errata", change.instruction, placement=placement)])
    assert merged.text == printed.replace("@", "6")


def test_a_stat_that_the_rule_lacks_changes_no_other_number():
    [change] = changes_of("Page 9, Barge: Armour should be 6, not 4.")
    assert isinstance(bind(change.instruction, "A barge moves 4 hexes."), Miss)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("## Barge\n\n### Options\n\nDelete the table.", "Barge delete subentry[Options]/table"),
        ("Page 9 - Barge\nOptions\nDelete the table.", "Barge@9 delete subentry[Options]/table"),
        ("Page 9 - Barge\nRemove the Slow special rule.", "Barge@9 delete subentry[Slow]"),
        ("Page 9: Change the Barge’s Move from 6 to 7.", "Barge@9 replace cell[Move]/words <6> 7"),
    ],
)
def test_a_part_is_never_taken_for_its_rule(text, expected):
    assert [summary(change) for change in changes_of(text)] == [expected]
    assert not read_sheet(text).doubts


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("Page 9: Change the Cost of Iron Will to “Two actions.”", "read as one name"),
        ("Page 9: Change Barge’s Ram to read: “Roll two dice.”", "read as one name"),
        ("Barge (p. 9): Change the second sentence to: “… roll two dice …”", "fragment"),
        ("Page 9 - Barge\nAppend to the flavour bit: ‘It is big.’", "kept as a note"),
    ],
)
def test_a_guess_is_doubted(text, doubt):
    [raised] = read_sheet(text).doubts
    assert doubt in raised.message
