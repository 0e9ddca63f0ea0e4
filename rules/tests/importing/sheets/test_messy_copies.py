"""A club's house rules and an event's format, clean and as they might be scraped or saved."""

import pytest

from rules.importing.sheets import read_sheet
from rules.tests.importing.sheets.messy import COPIES, meaning
from rules.tests.importing.sheets.test_documents import POST, wording
from rules.tests.importing.sheets.test_round_trip import lines_left_out
from rules.text.entries import Kind

HOUSE_RULES = """\
Towpath house rules for long winter evenings

A red barge noses out of the tunnel at first light

Part 1: Small things that keep the canal moving along nicely

This section gathers what our table has settled on over the years, in no order at all.

Kinder Locks

• Shared Chamber: Two empty barges may pass through one lock together, and each of them \
pays half of the toll (rounding up).
• Waved Through: A barge that has waited for two whole turns goes first, whatever \
flag it flies and whoever owns the lock.
• The keeper still takes a coin from it.

Mud and silt

Barges with three or more crates are affected by silt.

• Dragging: A barge in silt loses one hex of movement for each crate above the second \
that it has on board.
• Dredgers: Roll a die when a dredger stops in silt, and find the result below:
• 1, 2 - Stuck fast: It misses a turn.
• 3, 4, 5, 6 - Cleared: Take the silt away!

Heave away, and mind the ducks on the far bank!

Part 2: Bargaining on the towpath

We are still testing these, so leave them out of your first few games of the season.

Each player may strike one bargain per round.

Bargains at locks

You can offer these when a rival's barge has just entered a lock that is next to one of yours.

• Swap Places: Pay two coins to the rival, and put your barge in the lock in place of theirs.
• Lend a Hand: Take one coin from the rival, whose barge leaves the lock at once.

Author's Notes

• Kinder Locks: Queues took up half of the evening.
• Dredger: Nobody ever bought one.
• Towpath bargains and bargaining: Talking is the best part of the game.
"""

FORMAT = """\
Changed Rules

The Sprint format uses the usual rules, with these exceptions:

Fleets

Each fleet is worth forty coins, and no fleet may have more than one \
flagship or more than two tugs in it.

• A fleet must have a tug.

Scoring

Points are given as follows:

Lead\tWin\tLoss
0 - 4\t3\t2
5 - 9\t4\t1

Maps

Sprint Maps

Harbour Plan

Card Rulings

Old Mule
It may rest twice in a turn.

Fog Horn
It is heard through tunnels.

What to Bring

Bring two dice, a full set of flags and enough coins for both players to use during the final.
"""


def test_house_rules_become_sections_a_mod_and_the_rules_that_govern_its_parts():
    sheet = read_sheet(HOUSE_RULES)
    general, locks = "Bargaining on the towpath: general rule", "Bargains at locks"
    assert [(entry.title, entry.mod, entry.requires) for entry in sheet.entries] == [
        ("Shared Chamber", None, ()),
        ("Waved Through", None, ()),
        ("Mud and silt", None, ()),
        ("Dragging", None, ("Mud and silt",)),
        ("Dredgers", None, ("Mud and silt",)),
        (general, 0, ()),
        (locks, 0, (general,)),
        ("Swap Places", 0, (general, locks)),
        ("Lend a Hand", 0, (general, locks)),
    ]
    assert wording(sheet.entries[4]).endswith("Take the silt away!")
    assert [note.lines for note in sheet.notes if note.role == "caption"] == [
        ((3, 3),),
        ((24, 24),),
    ]
    assert sheet.doubts == ()


def test_reasons_in_an_appendix_go_to_what_they_name():
    sheet = read_sheet(HOUSE_RULES)
    assert sheet.sections[1].rationale == "Queues took up half of the evening."
    assert sheet.entries[4].rationale == "Nobody ever bought one."
    assert sheet.mods[0].rationale.endswith("the best part of the game.")


def test_reasons_for_nothing_above_are_kept_with_a_doubt():
    sheet = read_sheet(HOUSE_RULES + "• Otters: They were in the way.")
    assert sheet.closing == "Otters: They were in the way."
    assert [doubt.lines for doubt in sheet.doubts] == [((44, 44),)]


def test_an_event_format_keeps_its_table_and_asks_for_its_lost_pictures():
    sheet = read_sheet(FORMAT)
    assert [(entry.title, entry.kind) for entry in sheet.entries] == [
        ("Fleets", Kind.ADDITION),
        ("Scoring", Kind.ADDITION),
        ("Old Mule", Kind.CLARIFICATION),
        ("Fog Horn", Kind.CLARIFICATION),
        ("What to Bring", Kind.ADDITION),
    ]
    assert wording(sheet.entries[1]).endswith("| 5 - 9 | 4 | 1 |")
    assert [doubt.lines for doubt in sheet.doubts] == [((21, 21),), ((23, 23),)]
    assert "picture may be missing" in sheet.doubts[0].message


@pytest.mark.parametrize("how", COPIES)
@pytest.mark.parametrize("text", [HOUSE_RULES, FORMAT, POST], ids=["house", "format", "post"])
def test_a_messy_copy_reads_as_the_clean_one_does(text, how):
    copy = COPIES[how](text)
    sheet = read_sheet(copy)
    assert meaning(sheet) == meaning(read_sheet(text))
    assert lines_left_out(copy, sheet) == []
