"""Instructions in many publishers' styles, for an invented canal game."""

from pathlib import Path

import pytest

from rules.importing.sheets import read_sheet
from rules.text.changes import Action, Citation, Unit


def summary(change):
    """A change in one line: `title@pages action address position+adds <old> text`."""
    citation, instruction = change.citation, change.instruction
    steps = [
        step.unit
        + ("" if step.index is None else str(step.index))
        + ("" if step.last is None else f"..{step.last}")
        + (f"[{step.name}]" if step.name else "")
        + ("*" if step.every else "")
        for step in instruction.address
    ]
    pages = ",".join(map(str, citation.pages))
    parts = [
        (citation.title or citation.number) + (f"@{pages}" if pages else ""),
        instruction.action,
        "/".join(steps),
        f"{instruction.position or ''}+{instruction.adds}" if instruction.adds else "",
        f"<{instruction.old}>" if instruction.old else "",
        instruction.text,
    ]
    return " ".join(filter(None, parts))


def changes_of(text):
    return [change for entry in read_sheet(text).entries for change in entry.changes]


def cases():
    lines = Path(__file__).with_name("instructions.txt").read_text("utf-8").split("\n")
    cases = [line for line in lines if line and not line.startswith("# ")]
    return [tuple(case.replace("⏎", "\n").split(" ==> ")) for case in cases]


@pytest.mark.parametrize(("text", "expected"), cases())
def test_an_instruction_is_read_as_its_author_meant(text, expected):
    sheet = read_sheet(text)
    assert len(sheet.entries) == 1
    assert " && ".join(map(summary, sheet.entries[0].changes)) == expected


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("Ice (p5RB)", Citation("Ice", book="RB", pages=(5,))),
        ("Ice (p.5WW)", Citation("Ice", book="WW", pages=(5,))),
        ("Ice (Winter Waters, p. 5)", Citation("Ice", book="Winter Waters", pages=(5,))),
        ("Ice [pg. 5]", Citation("Ice", pages=(5,))),
        ("Ice, page 5", Citation("Ice", pages=(5,))),
        ("Ice (pp. 112-13)", Citation("Ice", pages=(112, 113))),
        ("Keeper's Manual, Page 5", Citation(book="Keeper's Manual", pages=(5,))),
        ("page 5, column 2, line 9", Citation(pages=(5,))),
        ("4.10", Citation(number="4.10")),
        ("12.C.3", Citation(number="12.C.3")),
        ("Rule 4.2 Ice", Citation("Ice", number="4.2")),
        ("Step K", Citation(number="K")),
        ("Brass Horn (Base 41)", Citation("Brass Horn", number="41", book="Base")),
        ("Inside front cover", Citation("Inside front cover")),
        ("Tow (X) (p.5)", Citation("Tow (X)", pages=(5,))),
        (
            "Page 9 - Guild - Skiff - Re-fit",
            Citation("Re-fit", pages=(9,), path=("Guild", "Skiff")),
        ),
        ("Weather – Ice (p.5)", Citation("Ice", pages=(5,), path=("Weather",))),
        ("“Step 1: Wind” (p.8)", Citation("Step 1: Wind", pages=(8,))),
        ("Mud, silt and weed (p.8)", Citation("Mud, silt and weed", pages=(8,))),
    ],
)
def test_a_citation_is_read(written, expected):
    assert [c.citation for c in changes_of(f"{written}: Delete the last sentence.")] == [expected]


@pytest.mark.parametrize(
    "rule",
    [
        "Remove the barge and add 1 to Silt.",
        "Remove it from the table.",
        "Remove Otters from the table.",
        "Ignore the first point of damage.",
        "Replace the mule with a horse.",
        "Add 2 to the result.",
        "The table should be 4 feet wide.",
        "At Night, set Speed to 2.",
        "Pay as for Tolls on page 8.",
        "See Tolls (p. 8).",
        "Barges queue as in Locks, page 3.",
        "Page 8 lists the tolls.",
        "1.5 coins round up.",
        "Use the following rules at night:",
        "Each barge gains 1 Speed.",
        "Drop anchor.",
        "Remove the card.",
        "Remove this item.",
        "Reduce its Speed from 3 to 2.",
        "Each round ends with a toll.",
        "Update: 3 coins",
        "Range: 6 hexes",
    ],
)
def test_game_play_and_cross_references_stay_in_the_wording(rule):
    [change] = changes_of(f"Ice (p.5): Replace with:\n\nStop.\n\n{rule}\n\nThen go on.")
    assert change.instruction.text == f"Stop.\n\n{rule}\n\nThen go on."


@pytest.mark.parametrize(
    "text",
    [
        "The Skiff should show an anchor icon.",
        "Mention that ice blocks locks.",
        "Make Silt bold.",
        "Exchange steps 1 and 4.",
        "Rename Ice and apply it to every boat.",
        "Perhaps lose the first bullet?",
        "Change the second and fifth sentences to: Stop.",
        "Skiffs cost 12 now.",
        "Deal as usual, except that the dealer draws last.",
        "Should read: “Moor […] then pay the toll.”",
        "Replace the second paragraph with:",
    ],
)
def test_what_is_not_a_sure_edit_is_kept_as_a_note_with_a_doubt(text):
    sheet = read_sheet(f"Skiff (p.22): {text}")
    [change] = sheet.entries[0].changes
    assert change.instruction.action is Action.NOTE
    assert text in change.instruction.text
    assert [doubt.lines for doubt in sheet.doubts] == [((1, 1),)]


def test_a_name_and_text_alone_is_a_tentative_new_rule():
    [change] = changes_of("Otters: Move every otter at dawn.")
    assert change.tentative
    assert change.instruction.adds is Unit.RULE


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        (
            "Ice (p.5): Delete the last paragraph. Replace the last paragraph with: Stop.",
            "same text",
        ),
        ("Ice (p.5): Change “a” to “b”.\n\nIce (p.5): Change “a” to “c”.", "same text"),
        ("Ice (p.5): Change “a” to “b”. Treat the other boats likewise.", "wasn't understood"),
        ("Ice (p.5): Change “a” to “b” if you own Winter Waters.", "wasn't understood"),
        ("Ice (p.5): This is only a proposal. Delete the last sentence.", "take it back"),
        ("Ice (p.5): The second bullet is muddled. Replace with: Stop here.", "may narrow it"),
        ("Ice (p.5): Change to: 4 hexes", "whole rule"),
        ("Brass Horn: Its cost has been misprinted.", "may correct a printed one"),
    ],
)
def test_an_edit_that_may_not_be_what_was_meant_raises_a_doubt(text, doubt):
    [raised] = read_sheet(text).doubts
    assert doubt in raised.message


def test_changes_to_different_parts_of_a_rule_raise_no_doubt():
    text = "Ice (p.5): Cut sentence two. Change “a” to “b”. Add this after sentence two: Stop."
    assert read_sheet(text).doubts == ()


def test_a_second_name_is_doubted_unless_it_is_given_as_a_heading():
    assert read_sheet("Weather – Thin Ice: Delete the last sentence.").doubts == ()
    assert read_sheet("Weather: Delete the last sentence under Thin Ice.").doubts == ()
    [doubt] = read_sheet("Weather: Delete Thin Ice's last sentence.").doubts
    assert "“Thin Ice” is read as a rule under" in doubt.message
